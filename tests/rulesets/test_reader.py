import json
from pathlib import Path

import msgspec
import pytest

from rulesets import CLASSIC, RulesError, Ruleset, presets, read_rules

CASES = [
    json.loads(line)
    for line in (Path(__file__).parents[1] / "cases/placards.jsonl").read_text("utf-8").splitlines()
]


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["rules"])
def test_case(case):
    if "error" in case["expect"]:
        with pytest.raises(RulesError):
            read_rules(case["rules"])
    else:
        assert msgspec.structs.asdict(read_rules(case["rules"])).items() >= case["expect"].items()


@pytest.mark.parametrize(
    "text",
    [
        "6:5 ndas h17 8d",
        "8DH17NDAS6:5",
        "8DNDASH176:5",
        "8D/H17/NDAS/6/5",
        "8D、H17，NDAS；6：5",
        "8D · H17 | NDAS + 6 : 5",
        "- 8 decks\r\n- H17\r\n- no DAS\r\n- pays 6 to 5\r\n",
        "\ufeff8\u200bD H\u200d17\tNDAS\u00a06:5",
        "decks = 8, Dealer-Hits-Soft-17 = yes, double_after_split=0, blackjack_pays=1.2",
        "八副牌軟17補牌分牌後不可加倍五賠六",
        "五赔六八副牌庄家軟十七要牌分牌后不可加倍",
        "Rules: 8 decks and no DAS. BLACKJACK PAYS\n6 TO 5\nINSURANCE\nPAYS 2 TO 1\nDealer hits soft 17",
        "8D 8 decks H17 軟17補牌 NDAS NDAS 6:5 12:10",
    ],
)
def test_spelling_does_not_matter(text):
    expected = Ruleset(decks=8, dealer_hits_soft_17=True, double_after_split=False, blackjack_pays="6:5")
    assert read_rules(text) == expected


@pytest.mark.parametrize("nothing", ["", "  \n", "\u200b", {}])
def test_nothing_gives_the_base(nothing):
    assert read_rules(nothing, Ruleset(decks=2)) == Ruleset(decks=2)


def test_a_placard_changes_the_base_and_a_preset_replaces_it():
    base = Ruleset(decks=2, insurance=False)
    assert read_rules("H17", base) == Ruleset(decks=2, insurance=False, dealer_hits_soft_17=True)
    assert read_rules("H17 atlantic-city", base) == Ruleset(decks=8, dealer_hits_soft_17=True)


@pytest.mark.parametrize(
    ("text", "hole_card"),
    [("OBO", "none"), ("OBO hole_card=peek", "peek"), ("no peek, OBO", "no-peek"), ("OBO ENHC", "none")],
)
def test_obo_implies_no_hole_card_unless_the_placard_says_otherwise(text, hole_card):
    assert read_rules(text) == Ruleset(hole_card=hole_card, dealer_blackjack_takes="original")


@pytest.mark.parametrize("rules", ["dealer_blackjack_takes=original", {"dealer_blackjack_takes": "original"}])
def test_a_plain_setting_implies_nothing(rules):
    assert read_rules(rules).hole_card == "peek"


@pytest.mark.parametrize(
    ("text", "same_as"),
    [
        ("macau, surrender allowed", "macau"),
        ("uk, surrender allowed", "uk LS"),
        ("surrender allowed, early surrender", "ES"),
        ("ENHC, no peek", "ENHC"),
        ("european, resplit allowed", "european SP4"),
        ("european, doubling allowed", "european"),
    ],
)
def test_a_loose_phrase_keeps_a_value_that_fits_it(text, same_as):
    assert read_rules(text) == read_rules(same_as)


@pytest.mark.parametrize(
    ("text", "same_as"),
    [
        ("DAS no surrender", "NS"),
        ("DAS no, surrender yes", "NDAS"),
        ("DAS no RSA yes", "NDAS RSA"),
        ("DAS: no RSA: yes", "NDAS RSA"),
        ("DAS not allowed RSA allowed", "NDAS RSA"),
        ("player may double after split: no", "NDAS"),
        ("no DAS, RSA", "NDAS RSA"),
        ("8D/no surrender/RSA", "8D NS RSA"),
        ("8D/no surrender/double after split", "8D NS"),
        ("no DAS or surrender", "NDAS NS"),
        ("no DAS, insurance or surrender", "NDAS NS insurance=false"),
        ("DAS and surrender not allowed", "NDAS NS"),
        ("no surrender and dealer hits soft 17", "NS H17"),
        ("no double or surrender after split", "NDAS"),
        ("no resplitting or hitting split aces", "classic"),
        ("no insurance 6:5", "6:5 insurance=false"),
        ("with insurance 6:5", "6:5"),
        ("分牌後可加倍不可投降", "NS"),
        ("不可投降分牌後可加倍", "NS"),
        ("投降不可 保險可", "NS"),
        ("軟17補牌no DAS", "H17 NDAS"),
        ("只輸原注冇DAS", "OBO NDAS"),
        ("peek-ace分牌後不可加倍", "hole_card=peek-ace NDAS"),
        ("double ten or eleven五賠六", "D10 6:5"),
        ("不設保險及投降", "NS insurance=false"),
        ("不可加倍、分牌或投降", "double_on=none SP1 NS"),
    ],
)
def test_a_denial_covers_what_it_should(text, same_as):
    assert read_rules(text) == read_rules(same_as)


@pytest.mark.parametrize(
    ("setting", "clean", "written"),
    [
        ("decks", 8, ["8", 8.0, " ８ ", "eight", "八", "8.0"]),
        ("penetration", 60, ["60%", 60.0]),
        ("dealer_hits_soft_17", True, ["true", "TRUE", "yes", "on", 1, "是"]),
        ("insurance", False, ["false", "No", "off", 0, "否"]),
        ("blackjack_pays", "6:5", ["6 to 5", "6/5", "6 : 5", "12:10", 1.2, "5賠6", "６：５"]),
        ("surrender_refund", "1:4", ["1/4", "25%", 0.25]),
        ("hole_card", "no-peek", ["No Peek", "no_peek"]),
        ("double_on", "11", [11, 11.0]),
        ("surrender", "none", ["NONE", False, "no"]),
    ],
)
def test_an_object_takes_values_as_people_write_them(setting, clean, written):
    for value in (clean, *written):
        assert read_rules({setting: value}) == Ruleset(**{setting: clean}), value


def test_an_object_takes_keys_as_people_write_them():
    assert read_rules({"Max-Hands": 2, "max hands": "2"}) == Ruleset(max_hands=2)


def test_every_preset_reads_back_from_its_own_settings():
    for preset in presets().values():
        assert read_rules(msgspec.structs.asdict(preset.rules), CLASSIC) == preset.rules
