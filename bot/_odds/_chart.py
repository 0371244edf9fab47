"""Basic strategy: one play for each total, from all the hands that make it, as often as they come up."""

import numpy as np

from bot._odds._deal import Deal
from bot._odds._hands import FACES, Floats, face
from bot._odds._terms import Move
from bot._odds.facts import CHART_UPCARDS, Cell, Chart, Row
from bot.engine import Action, Total, total

_HARD, _SOFT = range(5, 21), range(13, 21)


def chart_of(deal: Deal) -> Chart:
    hands = deal.game.hands
    # One card short of a Charlie, a hand is played quite unlike the others of its total.
    charlie = deal.game.rules.charlie_cards or np.inf
    reached = deal.reached.table(len(FACES)) * ((hands.sizes > 2) & (hands.sizes < charlie - 1))[:, None]
    totals = [total(cards) for cards in hands.examples]

    def by_total(wanted: Total) -> tuple[Cell, ...]:
        making = np.array([found == wanted for found in totals])[hands.kinds]
        dealt = deal.ways * making[deal.hands, None] * ~deal.is_split
        # Where every way to be dealt a total is split, the row is for those cards once they cannot be.
        dealt = np.where(dealt.any(axis=0), dealt, deal.ways * making[deal.hands, None])
        return _cells(deal, dealt, reached * making[:, None], may_split=False)

    def by_pair(hand: int) -> tuple[Cell, ...]:
        held = deal.hands == hand
        splittable = held & np.isfinite(deal.splits).any(axis=1)
        dealt = deal.ways * (splittable if splittable.any() else held)[:, None]
        return _cells(deal, dealt, 0 * reached, may_split=True)

    return (
        *(Row("hard", points, by_total(Total(points, soft=False))) for points in _HARD),
        *(Row("soft", points, by_total(Total(points, soft=True))) for points in _SOFT),
        *(Row("pair", card.value, by_pair(hands.number((card, card)))) for card in FACES),
    )


def _cells(deal: Deal, dealt: Floats, drawn: Floats, *, may_split: bool) -> tuple[Cell, ...]:
    """One row, from the ways that it is `dealt`, by opening, and that it is `drawn` to, by hand."""

    def summed(worths: Floats) -> Floats:
        found: Floats = (np.where(dealt > 0, worths, 0) * dealt).sum(axis=0)
        return found

    first = {move.action: summed(deal.moves[move]) for move in Move if move is not Move.LEAST_DOUBLE}
    early = summed(deal.offers[Action.SURRENDER] - deal.peeked)
    first[Action.SURRENDER] = np.maximum(first[Action.SURRENDER], early)
    if may_split:
        first[Action.SPLIT] = summed(deal.splits)
    worths = deal.game.worths("dealt")
    later = {move.action: (worths[move] * drawn).sum(axis=0) for move in (Move.STAND, Move.HIT)}
    return tuple(
        _cell(*({action: row[face(upcard)] for action, row in rows.items()} for rows in (first, later)))
        for upcard in CHART_UPCARDS
    )


def _cell(first: dict[Action, float], later: dict[Action, float]) -> Cell:
    """A hit or a stand goes for hands of every length. Otherwise the longer hands choose their own."""
    deciding = later if any(later.values()) else first
    otherwise = max(later, key=deciding.__getitem__)
    best = max(first, key=lambda action: first[action] + later.get(action, later[otherwise]))
    return Cell(best, otherwise if best in (Action.DOUBLE, Action.SURRENDER) else None)
