"""A view of a round, turned into things with positions. Nothing is drawn yet."""

from collections.abc import Iterator, Sequence
from functools import reduce
from itertools import groupby
from typing import NamedTuple

from bot._ui.picture import _marks
from bot._ui.picture._badges import LaidBadge, lay_row
from bot._ui.picture._box import Box
from bot._ui.picture._cards import INDEX_WIDTH, LaidCard
from bot._ui.picture._layout import Place, Table, fan, places, table
from bot.engine import Card, RoundView


class LaidHand(NamedTuple):
    """`seat` is None for the dealer."""

    box: Box
    seat: int | None
    active: bool
    cards: list[LaidCard]
    badges: list[LaidBadge]


class Scene(NamedTuple):
    table: Table
    dealer: LaidHand
    hands: list[LaidHand]

    def seat_boxes(self) -> Iterator[Box]:
        """A box around each seat's hands, or one in each row that they reach."""
        for _, hands in groupby(self.hands, lambda hand: (hand.seat, hand.box.top)):
            yield reduce(Box.joined, (hand.box for hand in hands))


def compose(view: RoundView) -> Scene:
    counts = tuple(len(seat.hands) for seat in view.seats)
    held = [(seat, index) for seat, count in enumerate(counts) for index in range(count)]
    areas = table(len(counts))
    hands = [
        _hand(view, seat, index, place) for (seat, index), place in zip(held, places(counts), strict=True)
    ]
    return Scene(areas, _dealer(view, areas.dealer), hands)


def _dealer(view: RoundView, box: Box) -> LaidHand:
    """The cards are centred, unless there are so many that they need the room across from the total."""
    shown = (*view.dealer, None) if view.face_down else view.dealer
    side, gap, height = 196, 18, 78
    area = Box(
        box.left + side + gap, box.top, box.width - (side + gap) * (2 if len(shown) <= 4 else 1), box.height
    )
    cards = _cards(area, shown, faded=False)
    badge = _marks.dealer_total(view)
    width = min(side, badge.width(height))
    beside = Box(cards[0].box.left - gap - width, box.top + (box.height - height) // 2, width, height)
    return LaidHand(box, None, False, cards, lay_row(beside, [[badge]]))


def _hand(view: RoundView, seat: int, index: int, place: Place) -> LaidHand:
    hand = view.seats[seat].hands[index]
    active = seat in view.waiting and index == view.hand
    cards = _cards(place.cards, hand.cards, faded=hand.total.bust or _marks.surrendered(hand))
    badges = [
        *lay_row(
            place.head,
            [[_marks.label(view, seat, index, active=active), _marks.hand_total(view, seat, index)]],
        ),
        *lay_row(place.foot, _marks.money(view, seat, index)),
    ]
    if hand.ended == "doubled":
        # On the foot of the card that the double bought, clear of its index.
        last = cards[-1].box
        height = round(last.width * 0.42)
        foot = Box(last.left, last.bottom - height - last.width // 30, last.width, height)
        badges += lay_row(foot, [[_marks.doubled(hand, view.seats[seat].bet)]])
        cards[-1] = cards[-1]._replace(covered=True)
    return LaidHand(place.box, seat, active, cards, badges)


def _cards(area: Box, cards: Sequence[Card | None], *, faded: bool) -> list[LaidCard]:
    boxes = fan(area, len(cards))
    return [
        LaidCard(box, card, any(_hides_face(later, box) for later in boxes[n + 1 :]), faded)
        for n, (box, card) in enumerate(zip(boxes, cards, strict=True))
    ]


def _hides_face(later: Box, box: Box) -> bool:
    return (
        later.top < box.bottom and later.left < box.right and later.right > box.left + box.width * INDEX_WIDTH
    )
