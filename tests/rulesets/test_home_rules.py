import pytest

from rulesets import CLASSIC, RulesError, Ruleset, placard, presets, read_rules
from rulesets._mentions import find_rules

HOME = presets()["home-game"].rules
READINGS = {
    "5CC=2:1": [
        "5-card Charlie pays 2:1",
        "Five Card Charlie pays 2 to 1",
        "five card trick pays double",
        "charlie pays 2:1",
        "5cc 2:1",
        "5 card charlie (2:1)",
        "5 cards without busting pays 2:1",
        "5 card charlie wins 2:1",
        "charlie_cards=5 charlie_pays=2:1",
        "五龍賠2倍",
        "五龍 2:1",
        "過五關 1賠2",
        "过五关赔两倍",
        "五張不爆賠雙倍",
        "五龙翻倍",
        "五小賠2",
        "five cards no bust pays 2:1",
    ],
    "5CC=1:1": [
        "五龍",
        "過五關",
        "五小龙",
        "5CC",
        "charlie",
        "五張牌沒爆直接贏",
        "5 cards auto win",
        "有五龍",
    ],
    "6CC=1:1": ["six card charlie", "6-card Charlie wins automatically", "過六關"],
    "5CC=1:1 6:5": ["5 card charlie, 6:5", "5 card charlie blackjack pays 6:5"],
    "777=3:1": [
        "777 pays 3:1",
        "7-7-7 pays 3 to 1",
        "triple sevens 3:1",
        "777 bonus",
        "三條七賠三倍",
        "777 1賠3",
    ],
    "678s=2:1": ["suited 6-7-8 pays 2:1", "678 suited 2:1", "同花678賠2倍", "同花顺六七八 1赔2"],
    "777=2:1 678s=2:1": ["777 and suited 678 pay 2:1", "777和同花678都賠2倍"],
    "DWT": [
        "dealer wins ties",
        "ties go to the dealer",
        "ties lose",
        "食夾棍",
        "莊家食夾棍",
        "平手算莊贏",
        "平局庄家赢",
        "點數一樣莊家贏",
    ],
    "home-game": ["home game", "家庭局", "五龍賠2倍，777賠3倍，同花678賠3倍，食夾棍，不可投降"],
    "NS": [
        "home-game, no charlie, no 777 bonus, no suited 678 bonus, ties push, charlie_pays=1:1",
        "home-game 冇五龍 唔食夾棍 bonus_777=none bonus_678_suited=off charlie_pays=1:1",
    ],
}


@pytest.mark.parametrize("sign", READINGS)
def test_home_rules_as_people_type_them(sign):
    assert {text: read_rules(text) for text in READINGS[sign]} == dict.fromkeys(
        READINGS[sign], read_rules(sign)
    )


def test_the_abbreviations_give_the_settings_that_they_print():
    rules = Ruleset(
        charlie_cards=6, charlie_pays="3:2", bonus_777="5:1", bonus_678_suited="2:1", dealer_wins_ties=True
    )
    assert placard(rules) == "6D 3:2 S17 DAS LS DWT 6CC=3:2 777=5:1 678s=2:1"
    assert read_rules(placard(rules)) == rules


def test_a_charlies_payout_keeps_the_number_of_cards_in_force():
    assert read_rules("charlie pays 2:1", read_rules("7CC")) == read_rules("7CC=2:1")


@pytest.mark.parametrize("off", [None, False, 0, "none", "off"])
def test_an_object_of_settings_turns_a_home_rule_off(off):
    rules = read_rules(dict.fromkeys(("charlie_cards", "bonus_777", "bonus_678_suited"), off), HOME)
    assert not rules.has_bonuses


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("4 card charlie pays 2:1", "out_of_range"),
        ("charlie_cards=8", "out_of_range"),
        ("777 pays 50:1", "ratio_out_of_range"),
        ("5CC 6CC", "contradiction"),
        ("dealer wins ties, ties push", "contradiction"),
        ("5 card charlie 3:2", "unclear"),
        ("五龍加倍", "unclear"),
    ],
)
def test_a_home_rule_that_cannot_be_dealt(text, code):
    with pytest.raises(RulesError) as error:
        read_rules(text)
    assert error.value.code == code


@pytest.mark.parametrize(
    ("text", "sign"),
    [
        ("5 card charlie pays 2:1. I had 2 3 2 4 5, dealer 20", "5CC=2:1"),
        ("dealer wins ties, I had 18 and the dealer 18", "DWT"),
        ("I had 18, dealer 18, house rule is dealer wins ties", "DWT"),
        ("we play five card charlie, I had 2 3 2 4 5", "5CC"),
        ("777 pays 3:1, I had 7 7 7", "777=3:1"),
        ("五龍賠2倍，我 2 3 2 4 5", "5CC=2:1"),
        ("我哋玩食夾棍，我18莊18", "DWT"),
        ("home game, I had 18", ""),
        ("朋友局，我18", ""),
        ("home-game, I had 18", "home-game"),
        ("I had 2 3 2 4 5, five card charlie", ""),
        ("do we play five card charlie", ""),
        ("I had 7 7 7, dealer 20", ""),
        ("does the dealer win ties?", ""),
        ("does 777 pay 3:1?", ""),
        ("what is a five card charlie", ""),
        ("五龍算唔算贏", ""),
        ("有冇食夾棍", ""),
        ("有五龍嗎", ""),
    ],
)
def test_a_home_rule_named_in_passing(text, sign):
    assert find_rules(text, CLASSIC).rules == read_rules(sign)
