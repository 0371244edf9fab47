"""Early surrender, insurance, even money and the dealer's peek."""

import pytest

from bot.engine import Phase
from tests.support.stacked_deck import deal


def test_early_surrender_comes_before_insurance_which_comes_before_the_peek():
    table = deal("T 6", dealer="A K", surrender="early")
    assert table.legal == {"surrender", "decline"}
    assert table.play("decline").legal == {"insurance", "decline"}
    assert table.play("decline").net == "-100"


def test_early_surrender_is_not_offered_to_a_blackjack():
    assert deal("T 6", "A K", "9 9", dealer="T 7", surrender="early").view.waiting == (0, 2)


def test_under_a_low_card_early_surrender_is_simply_a_first_decision():
    table = deal("T 6", dealer="9 9", surrender="early")
    assert table.view.phase is Phase.PLAYING
    assert table.play("surrender").net == "-50"


@pytest.mark.parametrize("hole_card", ["peek", "no-peek"])
def test_early_surrender_stands_against_a_blackjack(hole_card):
    assert deal("T 6", dealer="K A", surrender="early", hole_card=hole_card).play("surrender").net == "-50"


def test_surrender_after_declining_the_early_offer_counts_as_late():
    rules = {"surrender": "early", "hole_card": "no-peek"}
    assert deal("T 6", dealer="K 9", **rules).play("decline surrender").net == "-50"
    assert deal("T 6", dealer="K A", **rules).play("decline surrender").net == "-100"


def test_a_seat_that_surrendered_is_not_offered_insurance():
    table = deal("T 6", "T 9", dealer="A 7", surrender="early").play("surrender decline")
    assert (table.view.phase, table.view.waiting) == (Phase.INSURANCE, (1,))


def test_seats_answer_an_offer_in_any_order_and_the_dealer_waits_for_all():
    table = deal("T 9", "A K", "T 8", dealer="A K")
    step = table.view.step
    table.play("insurance", seat=2).play("even_money", seat=1)
    assert (table.view.waiting, table.view.step, table.dealer) == ((0,), step, "A")
    assert table.play("decline").nets == ["-100", "100", "0"]


def test_only_a_blackjack_is_offered_even_money():
    round_ = deal("T 9", "A K", dealer="A 7").round
    assert set(round_.legal(0)) == {"insurance", "decline"}
    assert set(round_.legal(1)) == {"insurance", "even_money", "decline"}


def test_without_insurance_a_blackjack_is_still_offered_even_money():
    table = deal("T 9", "A K", dealer="A 7", insurance=False)
    assert (table.view.waiting, table.legal) == ((1,), {"even_money", "decline"})


def test_there_is_no_insurance_under_a_ten():
    assert deal("T 9", dealer="K 7").view.phase is Phase.PLAYING


@pytest.mark.parametrize("dealer", ["A K", "A 5"])
@pytest.mark.parametrize("answer", ["even_money", "insurance"])
def test_even_money_and_a_fully_insured_blackjack_win_one_bet_either_way(answer, dealer):
    assert deal("A K", dealer=dealer).play(answer).net == "100"


def test_even_money_pays_one_bet_whatever_a_blackjack_pays():
    table = deal("A K", dealer="A 5", blackjack_pays="6:5").play("even_money")
    assert (table.outcomes, table.net) == (["even_money"], "100")


def test_insurance_wins_while_the_hand_loses():
    (result,) = deal("T 9", dealer="A K").play("insurance:20").view.results
    assert (result.insurance, result.hands[0].net, result.net) == (4_000, -10_000, -6_000)


def test_lost_insurance_leaves_the_hand_to_be_played():
    assert deal("T 9", dealer="A 7").play("insurance stand").net == "50"


def test_insurance_loses_to_a_three_card_twenty_one():
    assert deal("T 9", dealer="A 5", then="5").play("insurance stand").net == "-150"


def test_insurance_is_paid_even_if_the_hand_bust():
    table = deal("T 6", dealer="A", then="K Q", hole_card="none").play("insurance hit")
    assert (table.outcomes, table.net) == (["bust"], "0")


def test_an_insured_hand_may_still_surrender_late():
    assert deal("T 6", dealer="A 7").play("insurance surrender").net == "-100"


def test_a_peeked_blackjack_ends_the_round_before_anyone_plays():
    table = deal("5 6", "A J", dealer="Q A")
    assert (table.dealer, table.nets) == ("Q A", ["-100", "0"])


def test_a_peek_that_finds_nothing_shows_nothing():
    view = deal("T 9", dealer="K 7").view
    assert (view.events[-1].kind, len(view.events[-1].cards), view.face_down) == ("peek", 1, True)
