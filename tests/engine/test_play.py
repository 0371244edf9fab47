"""The order of a round, and what a hand may do in it."""

import pytest

from bot.engine import Action, Phase, Round, parse_cards, total
from rulesets import CLASSIC
from tests.support.stacked_deck import deal, written


@pytest.mark.parametrize(
    ("cards", "points", "soft"),
    [
        ("7 9", 16, False),
        ("J Q", 20, False),
        ("K 6", 16, False),
        ("A 6", 17, True),
        ("A 6 T", 17, False),
        ("A A", 12, True),
        ("A A 8", 20, True),
        ("A A T", 12, False),
        ("A 5 5", 21, True),
        ("A K Q A", 22, False),
    ],
)
def test_an_ace_counts_eleven_unless_that_would_bust(cards, points, soft):
    assert total(parse_cards(cards)) == (points, soft)


def test_cards_go_round_the_seats_then_to_the_dealer_twice():
    round_ = Round(CLASSIC, [100] * 3, parse_cards("2 3 4 5 6 7 8 9"))
    view = round_.view()
    assert [written(seat.hands[0].cards) for seat in view.seats] == ["2 6", "3 7", "4 8"]
    assert (written(view.dealer), view.face_down) == ("5", True)
    assert [event.seat for event in view.events] == [0, 1, 2, None, 0, 1, 2, None]


def test_with_no_hole_card_the_dealers_second_card_comes_after_the_players():
    table = deal("T 2", dealer="9", then="7 K", hole_card="none")
    assert not table.view.face_down
    table.play("hit stand")
    assert (table.hands, table.dealer) == (["T 2 7"], "9 K")


def test_seats_play_in_order_and_a_blackjack_is_passed_over():
    table = deal("T 2", "A K", "T 3", dealer="9 9", then="5 6")
    assert table.view.waiting == (0,)
    assert table.play("hit stand").view.waiting == (2,)
    assert table.play("hit stand").nets == ["-100", "150", "100"]


def test_a_player_may_hit_again_and_again_even_on_twenty():
    table = deal("2 3", dealer="9 9", then="4 5 6").play("hit hit hit")
    assert table.hands == ["2 3 4 5 6"]
    assert table.legal == {"hit", "stand"}


@pytest.mark.parametrize(("player", "card"), [("T 6", "5"), ("A 5", "5")])
def test_a_hand_stands_by_itself_on_hard_or_soft_twenty_one(player, card):
    assert deal(player, dealer="9 9", then=card).play("hit").outcomes == ["win"]


def test_a_double_takes_one_card_however_low():
    table = deal("2 3", dealer="9 9", then="2").play("double")
    assert (table.hands, table.net) == (["2 3 2"], "-200")


def test_a_double_for_less_wins_what_was_staked():
    assert deal("5 6", dealer="9 9", then="9").play("double:0.01").net == "100.01"


def test_naming_the_whole_bet_is_not_doubling_for_less():
    assert deal("5 6", dealer="9 9", double_for_less=False).allows("double:100")


@pytest.mark.parametrize("player", ["A 8", "A 9"])
def test_double_ranges_are_hard_totals(player):
    assert not deal(player, dealer="6 9", double_on="9-11").allows("double")


def test_the_first_split_hand_is_played_out_before_the_second_gets_a_card():
    table = deal("8S 8H", dealer="9 9", then="2 9 T").play("split")
    assert table.hands == ["8S 2", "8H"]
    assert table.play("hit").hands == ["8S 2 9", "8H"]
    assert table.play("stand").hands == ["8S 2 9", "8H T"]
    assert table.view.hand == 1


def test_a_resplit_hand_comes_right_after_its_parent():
    table = deal("8S 8H", dealer="9 9", then="8D T 9 7").play("split split stand stand")
    assert table.hands == ["8S T", "8D 9", "8H 7"]


def test_a_split_costs_the_original_bet_even_after_a_double():
    table = deal("8 8", dealer="9 9", then="3 T 8 2").play("split double:30 split")
    assert [hand.stake for hand in table.view.seats[0].hands] == [13_000, 10_000, 10_000]


def test_the_limit_on_hands_is_for_each_seat():
    table = deal("8 8", "7 7", dealer="9 9", then="T T", max_hands=2).play("split stand stand")
    assert table.allows("split", seat=1)


def test_split_aces_get_one_card_each_and_stand():
    table = deal("A A", dealer="9 9", then="2 9").play("split")
    assert (table.hands, table.outcomes) == (["A 2", "A 9"], ["lose", "win"])


def test_a_split_ace_that_may_resplit_may_do_nothing_else_but_stand():
    table = deal("A A", dealer="9 9", then="A", resplit_aces=True, surrender_after_split=True)
    assert table.play("split").legal == {"stand", "split"}


def test_a_split_ace_at_the_limit_on_hands_stands_by_itself():
    table = deal("A A", dealer="9 9", then="A A", resplit_aces=True, max_hands=2).play("split")
    assert table.outcomes == ["lose", "lose"]


@pytest.mark.parametrize("setting", [{"double_after_split": False}, {"double_on": "9-11"}])
def test_doubling_a_split_ace_also_needs_the_other_doubling_rules(setting):
    table = deal("A A", dealer="9 9", then="8 9", double_split_aces=True, **setting).play("split")
    assert table.view.phase is Phase.SETTLED


def test_hitting_split_aces_does_not_allow_doubling_or_resplitting_them():
    assert deal("A A", dealer="9 9", then="A", hit_split_aces=True).play("split").legal == {"hit", "stand"}


def test_an_ace_drawn_to_a_split_card_is_not_a_split_ace():
    assert deal("5 5", dealer="9 9", then="A").play("split").legal == {"hit", "stand", "double"}


def test_identical_cards_are_presumed_when_a_suit_was_not_named():
    assert deal("8S 8", dealer="9 9", split_by="identical").allows("split")


def test_the_dealer_draws_to_sixteen_even_when_already_ahead():
    assert deal("T 2", dealer="T 6", then="T").play("stand").dealer == "T 6 T"


@pytest.mark.parametrize("dealer", ["T 7", "7 A"])
def test_the_dealer_stands_on_hard_seventeen_and_soft_eighteen_even_when_behind(dealer):
    assert deal("T T", dealer=dealer, then="3", dealer_hits_soft_17=True).play("stand").dealer == dealer


def test_a_dealer_who_hits_soft_seventeen_stands_once_it_is_hard():
    table = deal("T T", dealer="2 A", then="4 K 3", dealer_hits_soft_17=True).play("stand")
    assert table.dealer == "2 A 4 K"


def test_the_dealer_shows_a_second_card_but_draws_no_more_when_no_hand_waits():
    table = deal("T 6", "T 6", "A K", dealer="2 3", then="K 9").play("hit surrender")
    assert (table.dealer, table.outcomes) == ("2 3", ["bust", "surrender", "blackjack"])


def test_with_no_hole_card_the_dealer_draws_a_second_even_when_no_hand_waits():
    assert deal("T 6", dealer="2", then="K 3 9", hole_card="none").play("hit").dealer == "2 3"


def test_one_waiting_hand_makes_the_dealer_draw():
    assert deal("T 6", "T 2", dealer="T 3", then="K 4").play("hit stand").dealer == "T 3 4"


def test_an_absent_player_declines_and_stands_and_the_record_says_so():
    round_ = deal("T 9", dealer="A 7").round
    while round_.waiting:
        round_.act(0, round_.default_action, timed_out=True)
    (seat,) = round_.record().seats
    assert (seat.actions, seat.timeouts) == (("decline", "stand"), (0, 1))
    assert [event.kind for event in round_.view().events if event.timed_out] == ["decline", "stand"]


def test_the_step_goes_up_with_each_new_question():
    table = deal("2 3", dealer="9 9", then="2 2")
    first, second, third = table.view.step, table.play("hit").view.step, table.play("hit").view.step
    assert first < second < third


def test_cost_is_what_an_action_adds_to_the_table():
    round_ = deal("8 8", dealer="A 9").round
    costs = {action: cost for action in Action if (cost := round_.cost(0, action))}
    assert costs == {"double": 10_000, "split": 10_000, "insurance": 5_000}
