"""Playing a round again from its record."""

from collections import deque
from collections.abc import Iterable

from bot.engine._actions import Action
from bot.engine._cards import Card, parse_cards
from bot.engine._chips import from_decimal
from bot.engine._record import Decision, RoundRecord
from bot.engine._refusal import Refusal
from bot.engine._round import OPEN_TO, Round
from bot.engine._view import Phase


def replay(record: RoundRecord) -> Round:
    """Play a whole round. An offer is declined when the seat's next action does not answer it."""
    script = _Script(record, parse_cards(record.cards))
    round_ = script.round
    while round_.waiting:
        seat = round_.waiting[0]
        upcoming = script.upcoming(seat)
        if round_.phase is not Phase.PLAYING and upcoming not in OPEN_TO[round_.phase]:
            round_.act(seat, Action.DECLINE)
        elif upcoming is None:
            raise Refusal(
                "missing_action", seat=seat + 1, cards=round_.seats[seat].hands[round_.view().hand].cards
            )
        else:
            script.play(seat)
    return script.finished()


def resume(record: RoundRecord, cards: Iterable[Card]) -> Round:
    """Bring a round back to where its record stops. `cards` is the shoe from the round's first card on."""
    script = _Script(record, cards)
    while ready := [seat for seat in script.round.waiting if script.upcoming(seat)]:
        script.play(ready[0])
    round_ = script.finished()
    if round_.record() != record:
        raise Refusal("record_mismatch")
    return round_


class _Script:
    """A fresh round and the recorded decisions that it has yet to be given."""

    def __init__(self, record: RoundRecord, cards: Iterable[Card]) -> None:
        self._left = [
            deque((Decision.parse(text), place in seat.timeouts) for place, text in enumerate(seat.actions))
            for seat in record.seats
        ]
        self.round = Round(record.rules, [from_decimal(seat.bet) for seat in record.seats], cards)

    def upcoming(self, seat: int) -> Action | None:
        return self._left[seat][0][0].action if self._left[seat] else None

    def play(self, seat: int) -> None:
        decision, timed_out = self._left[seat].popleft()
        if refusal := self.round.check(seat, *decision):
            raise Refusal("illegal_action", seat=seat + 1, text=str(decision), reason=refusal)
        self.round.act(seat, *decision, timed_out=timed_out)

    def finished(self) -> Round:
        for seat, left in enumerate(self._left):
            if left:
                raise Refusal("left_over_action", seat=seat + 1, text=str(left[0][0]))
        return self.round
