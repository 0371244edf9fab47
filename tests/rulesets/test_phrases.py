"""Model-labelled phrasings, each against the plain `key=value` for what it says."""

import random

import pytest

from rulesets import CLASSIC, RulesError, Ruleset, read_rules

# Phrases under one meaning are divided by " ; " or a new line.
PHRASES = {
    "decks=1": "1D ; single deck ; one deck ; 1-deck ; 單副牌 ; 一副牌 ; 单副",
    "decks=2": "2 decks ; double deck ; Double-Deck ; two decks ; 雙副牌 ; 兩副牌 ; 两副扑克牌",
    "decks=8": """8D ; 8 deck shoe ; eight decks ; Decks: 8 ; number of decks: 8 ; dealt from 8 decks
        8副牌 ; 使用八副牌 ; 八副啤牌 ; 牌副數：8 ; decks = 8""",
    "shuffle=csm": """CSM ; continuous shuffling machine ; continuous shuffler ; 連續洗牌機
        使用连续洗牌机 ; 每局洗牌""",
    "shuffle=cut-card": "no CSM ; hand shuffled ; cut card ; shuffle=cut_card ; 不使用連續洗牌機 ; 人手洗牌",
    "penetration=60": """60% penetration ; penetration 60 ; pen: 60% ; penetration=60% ; 滲透率60%
        发到60%洗牌""",
    "blackjack_pays=6:5": """6:5 ; 6 : 5 ; 6/5 ; 6 to 5 ; 6-to-5 ; BJ pays 6:5
        Blackjack pays six to five ; pays 6 to 5 ; BJ 6:5 ; naturals pay 1.2 to 1 ; 6:5 payout
        blackjack_pays=12:10 ; 5賠6 ; 1賠1.2 ; 黑傑克賠6:5 ; 黑杰克6比5 ; 五賠六 ; BJ 5賠6 ; 賠率6比5
        Blackjack 派彩 6:5""",
    "blackjack_pays=3:2": """3:2 ; Blackjack pays 3 to 2 ; 3/2 ; 3:2 on blackjack ; 2賠3 ; 1賠1.5 ; 3比2
        二賠三 ; 一賠一點五 ; 黑傑克賠1.5倍 ; 21點賠率1:1.5 ; 3賠2""",
    "blackjack_pays=1:1": "blackjack pays even money ; BJ pays 1 to 1 ; 黑傑克1賠1",
    "blackjack_pays=2:1": "Blackjack pays 2 to 1 ; 黑傑克1賠2",
    "dealer_hits_soft_17=true": """H17 ; Dealer hits soft 17 ; dealer must hit soft 17 ; hit on soft 17s
        Dealer Hits on Soft 17 ; dealer draws to soft 17 ; soft 17: hit
        dealer does not stand on soft 17 ; Dealer must draw to 16 and hit soft 17
        dealer stands on hard 17 and soft 18 ; dealer-hits-soft-17=yes
        dealer stands on 17, hits soft 17 ; 軟17補牌 ; 莊家軟17點要牌 ; 庄家软十七必须补牌 ; 軟17不停牌
        莊軟17要博 ; 莊家在軟17時必須補牌""",
    "dealer_hits_soft_17=false": """S17 ; dealer must draw to 16 and stand on all 17s
        Dealer stands on soft 17 ; Dealer must stand on 17 and must draw to 16
        DEALER MUST STAND ON ALL 17'S ; dealer doesn't hit soft 17 ; hit soft 17: no ; H17=false
        dealer stays on all 17s ; 軟17停牌 ; 莊家軟17不補牌 ; 軟17唔使博 ; 庄家软17不要牌
        莊家17點或以上停牌 ; 莊家所有17點停牌 ; 軟17唔要""",
    "hole_card=none": """ENHC ; no hole card ; European no hole card ; no-hole-card ; hole card: none
        dealer does not take a hole card ; dealer takes no hole card ; 無底牌 ; 歐式無底牌 ; 庄家没有暗牌
        冇底牌 ; 莊家不拿底牌""",
    "hole_card=peek": """peek ; dealer peeks ; dealer checks for blackjack ; dealer peeks on ace or ten
        American hole card ; 美式底牌 ; 莊家先看底牌 ; 庄家检查黑杰克""",
    "hole_card=no-peek": """no peek ; dealer does not peek ; no dealer peek ; hole_card=no_peek
        dealer doesn't check for blackjack ; 莊家不看底牌 ; 唔睇底牌""",
    "hole_card=peek-ace": "peek-ace ; dealer peeks on aces only ; peek under ace only ; 只在明牌A時檢查底牌",
    "hole_card=none dealer_blackjack_takes=original": """OBO ; original bets only
        lose original bet only ; dealer blackjack takes original bet only ; 只輸原注 ; 莊家黑傑克只輸原注
        淨係輸原注""",
    "dealer_blackjack_takes=all": "all bets lost ; dealer blackjack takes all ; no OBO ; 莊家黑傑克通殺",
    "double_on=any": """DA2 ; DOA ; double on any two cards ; Double any 2 ; 任意兩張牌可加倍
        任何两张可以加倍""",
    "double_on=9-11": """D9 ; double 9-11 ; double on 9, 10 or 11 only ; double down on hard 9 to 11
        double 9/10/11 ; double_on=9–11 ; 9至11點可加倍 ; 只限9-11點加倍 ; 加倍只限9、10、11點""",
    "double_on=10-11": """D10 ; double on 10 or 11 only ; double only on ten and eleven ; double 10/11
        no doubling except on 10 or 11 ; 只可在10或11點加倍 ; 10、11點先可以加倍""",
    "double_on=11": "D11 ; double on 11 only ; 只限11點加倍",
    "double_on=none": """no doubling ; no double down ; doubling not allowed ; 不可加倍 ; 唔可以加倍
        禁止双倍下注""",
    "double_for_less=false": "no double for less ; double for less not allowed ; 不可少額加倍 ; 加倍必須足額",
    "double_for_less=true": "double for less ; you may double for less ; 可少額加倍",
    "double_after_split=true": """DAS ; double after split ; Double after split allowed ; DAS: yes
        may double down after splitting ; 分牌後可加倍 ; 分牌后可以加倍 ; 分咗牌之後可以加倍
        允許分牌後加倍""",
    "double_after_split=false": """NDAS ; no DAS ; noDAS ; no-DAS ; No double after split
        DAS not allowed ; DAS: no ; DAS=off ; w/o DAS ; can't double after splitting
        no doubling after splits allowed ; doubling is not allowed after splitting ; 分牌後不可加倍
        分牌后不能加倍 ; 分牌後唔可以加倍 ; 不可分牌後加倍 ; 分牌後加倍：不可 ; 冇DAS ; 分牌後不可double""",
    "split_by=rank": "split by rank ; split same rank only ; 相同牌面才可分牌 ; 只限同牌面分牌",
    "split_by=value": "split by value ; same value ; split unlike tens ; 同點數可分牌 ; 点数相同即可分牌",
    "split_by=identical": "split identical cards only ; split same rank and suit ; 完全相同才可分牌",
    "max_hands=1": "SP1 ; no splitting ; splitting not allowed ; 不可分牌 ; 唔俾分牌",
    "max_hands=2": """SP2 ; no resplitting ; split once only ; one split ; 不可再分牌 ; 只可分牌一次
        最多兩手""",
    "max_hands=3": """SP3 ; split up to 3 hands ; resplit to three hands ; max 3 hands ; Max Split: 3
        split twice ; max hands 3 ; maxHands=3 ; 最多分3手 ; 最多可分成三手 ; 分牌最多三門 ; 最多分牌兩次""",
    "max_hands=4": "split up to 3 times ; re-split up to 4 hands ; 最多分成四手",
    "resplit_aces=true": """RSA ; resplit aces ; re-split aces allowed ; aces may be resplit
        resplitting of aces ; 可重分A ; A可再分 ; 分A後可再分 ; 可以再分煙""",
    "resplit_aces=false": """NRSA ; no RSA ; no resplit aces ; no re-splitting of aces
        aces cannot be resplit ; split aces only once ; 不可重分A ; 分A後不可再分 ; A不能再分""",
    "hit_split_aces=true": "HSA ; hit split aces ; may draw to split aces ; 分A後可補牌 ; 分A可以要牌",
    "hit_split_aces=false": """NHSA ; no hitting split aces ; split aces receive one card only
        one card on split aces ; split aces cannot be hit ; 分A只發一張牌 ; 分A後不可補牌""",
    "double_split_aces=true": "DSA ; double split aces ; double after splitting aces ; 分A後可加倍",
    "double_split_aces=false": "no DSA ; no doubling on split aces ; 分A後不可加倍",
    "split_blackjack=true": """21 after a split counts as blackjack ; blackjack after split
        分牌後21點算黑傑克""",
    "split_blackjack=false": """21 after split is not a blackjack ; no blackjack after splitting
        blackjack on split aces counts as 21 ; 分牌後21點不算黑傑克 ; 分A後21點只算普通21點""",
    "surrender=late": """LS ; late surrender ; Surrender: late ; late surrender offered ; 晚投降 ; 遲降
        可迟投降""",
    "surrender=none": """NS ; no surrender ; Surrender not allowed ; surrender: none
        no surrender offered ; players may not surrender ; surrender=false ; 不可投降 ; 不設投降
        冇得投降 ; 唔可以投降 ; 不支持投降 ; 投降：無 ; 禁止認輸""",
    "surrender=early": "ES ; early surrender ; surrender (early) ; 早降 ; 早投降 ; 可提前投降",
    "surrender=early-not-ace": """ES10 ; early surrender vs 10 ; early surrender except against an ace
        early surrender, not vs ace ; surrender=early_not_ace ; 早降（對A除外） ; 可投降，莊家A除外
        莊家明牌為A時不可投降""",
    "surrender_after_split=true": "surrender after split ; 分牌後可投降",
    "surrender_after_split=false": "no surrender after splitting ; 分牌後不可投降",
    "surrender_refund=1:4": """surrender refunds 25% ; surrender returns a quarter of the bet
        投降退回四分之一""",
    "insurance=false": """no insurance ; insurance not offered ; insurance: no ; 不設保險 ; 不能买保险
        冇保險""",
    "insurance=true": "insurance offered ; with insurance ; 可買保險 ; 有保险",
    "insurance_max=1:1": "insurance up to the full bet ; insurance max 100% ; 保險上限全額",
    "insurance_max=1:2": "insurance up to half your bet ; 保險最多為原注的一半",
    "insurance_pays=2:1": """insurance pays 2 to 1 ; Insurance 2:1 ; PAYS 2 TO 1 INSURANCE
        insurance, pays 2:1 ; 保險1賠2 ; 保險賠率2:1 ; 保险2赔1 ; 保險賠2倍 ; 保險，1賠2""",
    "insurance_pays=3:2": "insurance pays 3 to 2 ; insurance: 3:2 ; 保險賠率2賠3",
    "even_money=false": "no even money ; even money not offered ; 不設等額賠付 ; 不提供 Even Money",
    "even_money=true": "even money offered ; 可先收一倍",
}


def samples(meaning):
    settings = dict(pair.split("=") for pair in meaning.split())
    return [(phrase.strip(), settings) for phrase in PHRASES[meaning].replace("\n", " ; ").split(" ; ")]


SAMPLES = [sample for meaning in PHRASES for sample in samples(meaning)]
UNLIKE_CLASSIC = Ruleset(
    decks=5,
    shuffle="csm",
    penetration=80,
    blackjack_pays="7:5",
    dealer_hits_soft_17=True,
    hole_card="peek-ace",
    dealer_blackjack_takes="original",
    double_on="11",
    double_for_less=False,
    double_after_split=False,
    split_by="identical",
    max_hands=7,
    resplit_aces=True,
    hit_split_aces=True,
    double_split_aces=True,
    split_blackjack=True,
    surrender="early",
    surrender_after_split=True,
    surrender_refund="1:3",
    insurance=False,
    insurance_max="1:3",
    insurance_pays="3:1",
    even_money=False,
)


@pytest.mark.parametrize("meaning", PHRASES)
def test_a_phrase_sets_what_it_says_and_nothing_else(meaning):
    for phrase, settings in samples(meaning):
        for base in (CLASSIC, UNLIKE_CLASSIC):
            assert read_rules(phrase, base) == read_rules(settings, base), phrase


@pytest.mark.parametrize("separator", [" ", ", ", "\n", " / ", "，", " | ", ". "])
def test_neighbours_do_not_change_a_phrase(separator):
    """Only a placard without punctuation may be refused, and none may be misread."""
    shuffler = random.Random(separator)
    for _ in range(120):
        (first, ours), (second, theirs) = shuffler.sample(SAMPLES, 2)
        if ours.keys() & theirs.keys():
            continue
        text = first + separator + second
        try:
            rules = read_rules(text)
        except RulesError:
            assert separator == " ", text
        else:
            assert rules == read_rules(ours | theirs), text
