"""A quiz question's cards, with none of the totals and marks that would give its answer away."""

from collections.abc import Sequence
from functools import lru_cache

from bot._ui.picture._box import Box
from bot._ui.picture._felt import empty_table
from bot._ui.picture._layout import WIDTH, Table
from bot._ui.picture._palette import encode
from bot._ui.picture._scene import _cards
from bot.engine import Card

# Lower than a table, so that the question and its buttons fit on a phone with it.
_TABLE = Table(470, Box(40, 18, WIDTH - 80, 166), Box(40, 240, WIDTH - 80, 186))
_BETWEEN_HANDS = 60


# Every answer redraws the message, and the cards stay the same.
@lru_cache(maxsize=64)
def draw_cards(dealer: tuple[Card | None, ...], hands: tuple[tuple[Card, ...], ...]) -> bytes:
    """A PNG. None is a card face down."""
    image = empty_table(_TABLE).copy()
    area = _TABLE.players
    width = (area.width + _BETWEEN_HANDS) // len(hands)
    rows: list[tuple[Box, Sequence[Card | None]]] = [(_TABLE.dealer, dealer)] if dealer else []
    for place, hand in enumerate(hands):
        rows.append((area._replace(left=area.left + place * width, width=width - _BETWEEN_HANDS), hand))
    for box, cards in rows:
        for card in _cards(box, cards, faded=False):
            card.paint(image)
    return encode(image)
