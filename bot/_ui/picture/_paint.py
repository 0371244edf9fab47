"""Paints a scene on the empty table."""

from PIL import Image

from bot._ui.picture._box import Box
from bot._ui.picture._cache import sprite
from bot._ui.picture._felt import empty_table
from bot._ui.picture._layout import Table
from bot._ui.picture._palette import FELT, FELT_DARK, GOLD, PRINT, encode
from bot._ui.picture._scene import compose
from bot._ui.picture._shapes import rounded
from bot.engine import RoundView


def draw_table(view: RoundView) -> bytes:
    """The table as a PNG. The same view always gives the same bytes, and any thread may ask."""
    scene = compose(view)
    seats, active = tuple(scene.seat_boxes()), tuple(hand.box for hand in scene.hands if hand.active)
    radius = min(32, scene.hands[0].box.height // 9)
    # A lone hand has few places. Those of a crowd are too many to keep.
    if len(scene.hands) == 1:
        image = _kept_places(scene.table, seats, active, radius).copy()
    else:
        image = _places(scene.table, seats, active, radius)
    for hand in (scene.dealer, *scene.hands):
        for card in hand.cards:
            card.paint(image)
        for badge in hand.badges:
            badge.paint(image)
    return encode(image)


def _places(table: Table, seats: tuple[Box, ...], active: tuple[Box, ...], radius: int) -> Image.Image:
    """The table with a box for each seat, and those hands lit that are to act."""
    image = empty_table(table).copy()
    for box in seats:
        rounded(image, box, radius, FELT)
        rounded(image, box, radius, PRINT, 2)
    for box in active:
        rounded(image, box, radius, FELT_DARK)
        rounded(image, box.inset(-2), radius + 2, GOLD, 6)
    return image


_kept_places = sprite(_places)
