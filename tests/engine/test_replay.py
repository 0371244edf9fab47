"""Records that leave things unsaid, as a person's do."""

import msgspec
import pytest

from bot.engine import RoundRecord, SeatRecord, replay, to_decimal
from rulesets import Ruleset
from tests.support.stacked_deck import deal


def nets(cards, *seats, **settings):
    records = tuple(SeatRecord("100", tuple(actions.split())) for actions in seats)
    round_ = replay(RoundRecord(rules=Ruleset(**settings), cards=cards, seats=records))
    return [to_decimal(result.net) for result in round_.view().results]


def test_an_offer_is_declined_when_the_next_action_does_not_answer_it():
    assert nets("T T A 9 9 7", "stand", "insurance stand") == ["100", "50"]


def test_an_offer_is_declined_when_no_action_is_left():
    assert nets("A A K 7", "") == ["150"]


def test_a_first_surrender_takes_the_early_offer():
    assert nets("T A 6 K", "surrender", surrender="early") == ["-50"]


def test_insuring_first_declines_early_surrender():
    assert nets("T A 6 7", "insurance surrender", surrender="early") == ["-100"]


def test_spare_cards_are_ignored():
    assert nets("T T 9 8 2 3 4", "stand") == ["100"]


def test_a_record_of_another_version_does_not_load():
    stored = msgspec.to_builtins(deal("T 9", dealer="T 8").round.record())
    with pytest.raises(msgspec.ValidationError, match="version"):
        msgspec.convert(stored | {"version": 2}, RoundRecord)


def test_a_logged_record_does_not_show_the_hole_card():
    record = deal("TS 9S", dealer="TD 8H").round.record()
    assert "8H" in record.cards
    assert "8H" not in repr(record)
