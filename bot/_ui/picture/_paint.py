"""Paints a scene on the empty table."""

from PIL import Image

from bot._ui.picture._box import Box
from bot._ui.picture._felt import empty_table
from bot._ui.picture._palette import FELT, FELT_DARK, GOLD, PRINT, encode
from bot._ui.picture._scene import compose
from bot._ui.picture._shapes import rounded
from bot.engine import RoundView


def draw_table(view: RoundView) -> bytes:
    """The table as a PNG. The same view always gives the same bytes, and any thread may ask."""
    scene = compose(view)
    image = empty_table(scene.table).copy()
    radius = min(32, scene.hands[0].box.height // 9)
    for box in scene.seat_boxes():
        rounded(image, box, radius, FELT)
        rounded(image, box, radius, PRINT, 2)
    for hand in (scene.dealer, *scene.hands):
        if hand.active:
            _highlight(image, hand.box, radius)
        for card in hand.cards:
            card.paint(image)
        for badge in hand.badges:
            badge.paint(image)
    return encode(image)


def _highlight(image: Image.Image, box: Box, radius: int) -> None:
    rounded(image, box, radius, FELT_DARK)
    rounded(image, box.inset(-2), radius + 2, GOLD, 6)
