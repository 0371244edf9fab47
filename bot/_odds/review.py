"""A seat's decisions in a finished round, beside the best ones."""

from collections.abc import Iterator

from bot._odds import spot_odds
from bot._odds.facts import Reviewed, Spot
from bot.engine import Decision, Round, RoundRecord, from_decimal, parse_cards, replay

# Two values this close are the same but for the rounding of floats.
_EQUAL = 1e-11


def review(record: RoundRecord, seat: int) -> tuple[Reviewed, ...]:
    """Every decision of a seat, counted from 0, judged by what it could see at the time."""
    return tuple(_review(replay(record).record(), seat))


def _review(record: RoundRecord, seat: int) -> Iterator[Reviewed]:
    """`record` spells out every decision, declined offers too."""
    round_ = Round(record.rules, [from_decimal(one.bet) for one in record.seats], parse_cards(record.cards))
    scripts = [enumerate(one.actions) for one in record.seats]
    while round_.waiting:
        acting = round_.waiting[0]
        place, text = next(scripts[acting])
        decision = Decision.parse(text)
        if acting == seat:
            yield _judged(round_, seat, decision, timed_out=place in record.seats[seat].timeouts)
        round_.act(acting, *decision)


def _judged(round_: Round, seat: int, decision: Decision, *, timed_out: bool) -> Reviewed:
    spot, (action, amount) = Spot.at(round_.view(), seat), decision
    advice, full = spot_odds(spot)[round_.phase], round_.cost(seat, action)
    if amount == full:
        amount = None
    # The smallest amount is as near to nothing as a player can get.
    share = 1 if amount is None else 0 if amount == 1 else amount / full
    lost = advice.best.value - advice.value_of(action, share)
    cost = lost * round_.seats[seat].bet if lost > _EQUAL else 0
    return Reviewed(spot, round_.phase, action, amount, timed_out, advice.best, cost)
