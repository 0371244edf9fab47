"""How the home rules rank against everything else at the table."""

import msgspec
import pytest

from bot.engine import RoundRecord
from rulesets import CLASSIC, Ruleset, presets, read_rules
from tests.support.stacked_deck import deal

HOME = msgspec.structs.asdict(presets()["home-game"].rules)
BONUS_HANDS = [
    ("2 3", "2 3 4", "hit hit hit", "200"),
    ("7S 7H", "7D", "hit", "300"),
    ("8H 6H", "7H", "hit", "300"),
]


@pytest.mark.parametrize(("player", "then", "actions", "net"), BONUS_HANDS)
def test_a_bonus_hand_ends_at_once_and_the_dealer_does_not_draw_for_it(player, then, actions, net):
    table = deal(player, dealer="T 6", then=f"{then} 5", **HOME).play(actions)
    assert (table.dealer, table.outcomes, table.net) == ("T 6", ["win"], net)


@pytest.mark.parametrize(("player", "then", "actions", "net"), BONUS_HANDS)
def test_a_bonus_hand_beats_the_21_that_the_dealer_draws_for_another_seat(player, then, actions, net):
    table = deal(player, "T 9", dealer="T 6", then=f"{then} 5", **HOME).play(f"{actions} stand")
    assert table.nets == [net, "-100"]


@pytest.mark.parametrize(("player", "then", "actions", "_"), BONUS_HANDS)
def test_a_dealer_blackjack_beats_a_bonus_hand_whenever_it_is_found(player, then, actions, _):
    peeked = deal(player, dealer="T A", **HOME)
    unseen = deal(player, dealer="T A", then=then, **HOME | {"hole_card": "no-peek"}).play(actions)
    drawn = deal(player, dealer="T", then=f"{then} A", **HOME | {"hole_card": "none"}).play(actions)
    assert [table.net for table in (peeked, unseen, drawn)] == ["-100"] * 3


def test_original_bets_only_caps_what_a_doubled_bonus_hand_loses():
    rules = HOME | {"hole_card": "none", "dealer_blackjack_takes": "original"}
    assert deal("7 7", dealer="T", then="7 A", **rules).play("double").net == "-100"


@pytest.mark.parametrize(("action", "net"), [("double", "600"), ("double:50", "450")])
def test_a_doubled_bonus_is_paid_on_the_whole_stake(action, net):
    assert deal("6S 7S", dealer="T 9", then="8S", **HOME).play(action).net == net


def test_each_split_hand_counts_its_own_cards():
    table = deal("7S 7H", dealer="T 9", then="6S 8S 2 2 2 3", **HOME).play("split hit hit hit hit")
    assert (table.hands, table.net) == (["7S 6S 8S", "7H 2 2 2 3"], "500")


@pytest.mark.parametrize(("player", "then"), [("6S 7S", "8H"), ("6 7", "8"), ("6S 7S", "8")])
def test_a_678_that_is_not_known_to_be_suited_is_an_ordinary_21(player, then):
    assert deal(player, dealer="T 9", then=then, **HOME).play("hit").net == "100"


def test_a_fifth_card_that_busts_is_no_charlie():
    assert deal("2 3", dealer="T 9", then="4 5 K", **HOME).play("hit hit hit").outcomes == ["bust"]


def test_the_dealer_has_no_charlie():
    assert deal("T 9", dealer="2 3", then="2 4 6", **HOME).play("stand").net == "100"


def test_two_blackjacks_push_where_the_dealer_wins_ties():
    assert deal("A K", dealer="K A", **HOME).net == "0"


def test_only_the_home_rules_that_favour_the_player_are_generous():
    placards = ("7CC", "777=1:1", "678s=1:1", "DWT", "charlie_pays=2:1")
    assert [read_rules(text).generous for text in placards] == [True, True, True, False, False]


def test_a_record_names_no_home_rule_that_is_off():
    stored = (
        b'{"decks":6,"shuffle":"cut-card","penetration":75,"blackjack_pays":"3:2","dealer_hits_soft_17":false,'
        b'"hole_card":"peek","dealer_blackjack_takes":"all","double_on":"any","double_for_less":true,'
        b'"double_after_split":true,"split_by":"value","max_hands":4,"resplit_aces":false,'
        b'"hit_split_aces":false,"double_split_aces":false,"split_blackjack":false,"surrender":"late",'
        b'"surrender_after_split":false,"surrender_refund":"1:2","insurance":true,"insurance_max":"1:2",'
        b'"insurance_pays":"2:1","even_money":true}'
    )
    same = (CLASSIC, msgspec.json.decode(stored, type=Ruleset), Ruleset(charlie_pays="2:2", charlie_cards=0))
    assert {msgspec.json.encode(rules) for rules in same} == {stored}
    assert stored in msgspec.json.encode(RoundRecord(rules=CLASSIC, cards="", seats=()))
