import msgspec
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from rulesets import CLASSIC, read_rules
from rulesets._mentions import LONGEST_PROSE, Conflict, find_rules

# What is in «» is a mention, and the placard is what the mentions add up to.
RULES = [
    ("under «H17» does the dealer hit A 6", "H17"),
    ("does «h17» change 11 vs A?", "H17"),
    ("«H17» no idea what to do", "H17"),
    ("what does blackjack pay on 35 at «6:5»?", "6:5"),
    ("«6:5» table, bet $25, AK vs 10 9", "6:5"),
    ("me blackjack «6 to 5», dealer 20", "6:5"),
    ("I got blackjack, «pays 6:5»", "6:5"),
    ("me A K, dealer 20, «blackjack pays 2 to 1»", "2:1"),
    ("«no hole card», «original bets only»", "OBO"),
    ("«no hole card» game, i doubled and dealer got bj after, do i lose both bets", "ENHC"),
    ("«ENHC», doubled 6 5 got 9, dealer 10 then A", "ENHC"),
    ("«OBO», double on 11, dealer blackjack", "OBO"),
    ("can I surrender in «Macau»?", "macau"),
    ("«single deck», me A♠ 9♥, dealer A♠ 8♦", "1D"),
    ("«6 decks» 8 8 vs 10", "6D"),
    ("16 vs 10 «with 2 decks»", "2D"),
    ("«8D» «H17», me 8H 8D, dealer 10S 9C", "8D H17"),
    ("me 10S 8D, «H17»", "H17"),
    ("«8D», me 10 8, dealer 10 9", "8D"),
    ("edge of an «8D» shoe", "8D"),
    ("«H17» «NS» 16 v 10", "H17 NS"),
    ("me 10 8 «decks=2»", "2D"),
    ("table «doesn't allow surrender»", "NS"),
    ("16 vs 10, «no surrender»", "NS"),
    ("«no surrender» what do I do with 16", "NS"),
    ("«no surrender» «or insurance», me 10 6", "NS no insurance"),
    ("this table has «no insurance»", "no insurance"),
    ("4 4 vs 5 if «double after split is not allowed»?", "NDAS"),
    ("«double on 10 or 11 only», I have 9", "D10"),
    ("what if «the dealer hits soft 17»?", "H17"),
    ("«dealer hits soft 17». me 10 8, dealer A 6 4", "H17"),
    ("«dealer stands on soft 17», should I double 11 vs A", "S17"),
    ("«两副牌» 8 8要不要分", "2D"),
    ("me 10 8, dealer A 6 4, «dealer hits soft 17»", "H17"),
    ("下注HK$300，我A K，莊家9 8，«6:5»", "6:5"),
    ("我21點 «６：５»", "6:5"),
    ("«二賠三»即係落一百贏幾多", "3:2"),
    ("呢張枱«莊家軟17要補»", "H17"),
    ("«軟17補牌»，我10 8，莊家A 6 4", "H17"),
    ("張枱寫住«H17»即係點", "H17"),
    ("«沒底牌»的桌 我分牌後莊家才開出BJ 多押的會被吃嗎", "ENHC"),
    ("«八副牌» «不能投降» 16对10怎么打", "8D NS"),
    ("如果«不可以投降»的話16點怎麼打", "NS"),
    ("blackjack on 50 at «6/5»", "6:5"),
    ("can i double A 7 «D9»", "D9"),
    ("硬12可以加倍吗 «D10»", "D10"),
    ("can I split K Q «if the table only splits same rank»", "split_by=rank"),
    ("does the dealer hit A 6 «if she hits soft 17»", "H17"),
    ("«如果只看牌面» K Q 可以分嗎", "split_by=rank"),
    ("should I hit 16 vs 10 «NS»", "NS"),
    ("16 vs 10, «ns»?", "NS"),
    ("«NS» 16 vs 10", "NS"),
    ("16對10 «NS»", "NS"),
    ("should I hit 14 vs A under «ES»", "ES"),
    ("should I hit 14 vs A «with early surrender»?", "ES"),
    ("should I hit 16 vs 10 «no surrender»", "NS"),
    ("best play for 16 vs 10 «without surrender»", "NS"),
    ("should I split 4 4 vs 5 with «no double after split»", "NDAS"),
    ("在«澳门»可以投降吗", "macau"),
]
NOT_RULES = [
    "I surrendered",
    "what is ES",
    "me 18, dealer 19, so many Ls",
    "I got out of 10 6 with early surrender, dealer A K",
    "me 10 6, surrender, dealer 10",
    "me 10 6, late surrender, dealer 10",
    "I doubled on 11",
    "double on 11, got a 9",
    "dealer hit soft 17 and got a 4",
    "dealer hits soft 17 and gets a 4",
    "I have 18, dealer stands on soft 17",
    "me 18, dealer stands on 17",
    "does the dealer hit soft 17",
    "dealer must hit soft 17?",
    "can I double after a split?",
    "can you double after split",
    "is surrender allowed",
    "does this table allow surrender",
    "split aces, got A K and A 6, dealer 10 9",
    "me 10 9, no insurance, dealer A K",
    "10 J, can't split, why",
    "took even money with A K, dealer A Q",
    "me 8D 9H, dealer 10S 7C",
    "8D 8H vs 10",
    "16 vs 8D",
    "dealer 8D",
    "me D9 D10, dealer S10 H7",
    "I had S17, dealer 19",
    "doubled 6 5 and got D9",
    "double H5 S6 vs D10",
    "can the dealer hit on 17",
    "me AC KD",
    "doubled 6-5, dealer 3/2",
    "I won 20:19",
    "lost 18:12 at 3:20 pm",
    "bet 50 euro, standard stuff",
    "10 decks",
    "the cut card came out",
    "dealer has hole card 10",
    "dealer stands on 17, I have 18",
    "me 10 6, don't surrender, dealer 10 9",
    "the dealer can't hit soft 17 can he",
    "莊家軟17停牌，我18點",
    "我10 6，不投降，莊家10 9",
    "分成兩副 一副18 一副19 莊家17",
    "我一副牌是10 8，另一副牌是8 9，莊家10 7",
    "我投降",
    "我10 6，投降，莊家10",
    "可以投降嗎",
    "可不可以投降",
    "這桌有沒有保險",
    "分牌後可以加倍？",
    "莊家軟17要補牌嗎",
    "莊家軟17補牌，拿到4",
    "我18點，莊家軟17停牌",
    "下注澳門幣100",
    "有BJ話可以先收一賠一 同保險係咪一樣",
]
ONLY_ASKED = [
    "is this table «H17»?",
    "it isn't a «6:5» table",
    "«not 6:5»",
    "shouldn't it be «6:5»",
    "does «blackjack pay 6 to 5»",
    "my blackjack «paid 6:5», is that right",
    "係咪«6:5»",
    "是«八副牌»嗎",
]


def plain(marked):
    return marked.replace("«", "").replace("»", "")


def marked(text, found):
    for mention in reversed(found.mentions):
        assert found.rest[mention.start : mention.end].isspace()
        text = f"{text[: mention.start]}«{mention.words}»{text[mention.end :]}"
    return text


@pytest.mark.parametrize(("text", "rules"), RULES)
def test_rules_are_found_and_blanked(text, rules):
    base = read_rules("5D 7:5 H17" if rules == "S17" else "5D 7:5")
    found = find_rules(plain(text), base)
    assert marked(plain(text), found) == text
    assert found.rules == read_rules(rules, base)


@pytest.mark.parametrize("text", NOT_RULES)
def test_narration_and_questions_are_left_alone(text):
    found = find_rules(text)
    assert (found.rules, found.rest, found.mentions) == (CLASSIC, text, ())


@pytest.mark.parametrize("text", ONLY_ASKED)
def test_a_sign_in_doubt_is_blanked_but_not_applied(text):
    found = find_rules(plain(text))
    assert marked(plain(text), found) == text
    assert found.rules == CLASSIC
    assert not found.mentions[0].stated


def test_a_conflict_leaves_only_its_own_setting_as_it_was():
    base = read_rules("7:5")
    found = find_rules("3:2 or 6:5 with 2 decks", base)
    assert found.rules == msgspec.structs.replace(base, decks=2)
    assert found.conflicts == (Conflict("blackjack_pays", "3:2", "6:5"),)
    assert found.rest.split() == ["or"]


def test_a_preset_does_not_settle_a_conflict():
    assert find_rules("S17 vs H17 in Macau", read_rules("H17")).rules == read_rules("macau H17")


def test_two_presets_are_a_conflict():
    found = find_rules("Macau or Atlantic City?")
    assert (found.rules, found.conflicts) == (CLASSIC, (Conflict("preset", "Macau", "Atlantic City"),))


def test_text_past_the_limit_is_kept_but_not_read():
    text = "." * LONGEST_PROSE + " H17"
    assert (find_rules(text).rules, find_rules(text).rest) == (CLASSIC, text)


WORDS = sorted({word for text, _ in RULES for word in plain(text).split()} | {"0:0", "½", "㈥", "9" * 40})


@settings(max_examples=60, derandomize=True, database=None, deadline=None)
@given(st.lists(st.sampled_from(WORDS) | st.text(max_size=3), max_size=12).map(" ".join))
@example("⑳" * 2500 + " decks")
def test_any_text_comes_back_with_nothing_changed_but_blanks(text):
    rest = find_rules(text).rest
    assert all(left in (typed, " ") for left, typed in zip(rest, text, strict=True))
