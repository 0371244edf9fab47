"""A line chart of a player's balance."""

from collections.abc import Sequence

from PIL import Image, ImageDraw

from bot._ui.picture._lettering import write
from bot._ui.picture._marks import figure
from bot._ui.picture._palette import FELT_DARK, GOLD, PAPER, PRINT, encode

_WIDTH, _HEIGHT, _MARGIN, _FIGURES = 810, 480, 30, 34
# Drawn larger and scaled down, since Pillow does not smooth lines.
_SCALE = 2


def draw_balances(balances: Sequence[int]) -> bytes:
    """At least two balances, oldest first. The highest and lowest are marked."""
    low, high = min(balances), max(balances)
    top, bottom = 2 * _MARGIN + _FIGURES, _HEIGHT - 2 * _MARGIN - _FIGURES
    step = (_WIDTH - 2 * _MARGIN) / (len(balances) - 1)

    def height(balance: int) -> float:
        return bottom - (bottom - top) * ((balance - low) / (high - low) if high > low else 0.5)

    large = Image.new("RGB", (_WIDTH * _SCALE, _HEIGHT * _SCALE), FELT_DARK)
    pen = ImageDraw.Draw(large)
    for level in (low, high):
        pen.line(
            [(edge * _SCALE, height(level) * _SCALE) for edge in (_MARGIN, _WIDTH - _MARGIN)],
            PRINT,
            2 * _SCALE,
        )
    points = [
        ((_MARGIN + at * step) * _SCALE, height(balance) * _SCALE) for at, balance in enumerate(balances)
    ]
    pen.line(points, GOLD, 6 * _SCALE, joint="curve")
    pen.circle(points[-1], 12 * _SCALE, PAPER)
    image = large.reduce(_SCALE)
    write(image, figure(high), _MARGIN, round(height(high)) - _FIGURES - _MARGIN // 2, _FIGURES, PAPER)
    if high > low:
        write(image, figure(low), _MARGIN, bottom + _MARGIN // 2, _FIGURES, PAPER)
    return encode(image)
