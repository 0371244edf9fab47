"""The empty table: lit felt, the line printed before the dealer, and a wooden rail on three sides."""

from PIL import Image, ImageChops, ImageDraw, ImageFilter, ImageOps

from bot._ui.picture._box import Box
from bot._ui.picture._cache import sprite
from bot._ui.picture._layout import RAIL, WIDTH, Table
from bot._ui.picture._palette import BLACK, BRASS, FELT_DARK, FELT_LIGHT, PRINT, WOOD, WOOD_DARK, mix
from bot._ui.picture._shapes import OVERSAMPLE, rounded, shape

_CORNER = 44
# An ordered dither hides the steps between shades, and unlike noise it compresses well.
_WEAVE = (0, 12, 8, 4)


@sprite
def empty_table(table: Table) -> Image.Image:
    image = _cloth(table.height)
    _print_line(image, table.dealer.bottom + 23)
    _fit_rail(image)
    return image


def _cloth(height: int) -> Image.Image:
    shade = Image.radial_gradient("L").resize((WIDTH, height), Image.Resampling.BILINEAR, (28, 58, 228, 236))
    shade = shade.point([min(240, round(level**2 / 150)) for level in range(256)])
    rows = bytes(_WEAVE[:2]) * (WIDTH // 2) + bytes(_WEAVE[2:]) * (WIDTH // 2)
    weave = Image.frombytes("L", shade.size, rows * (height // 2))
    return ImageOps.colorize(ImageChops.add(shade, weave), FELT_LIGHT, FELT_DARK)


def _print_line(image: Image.Image, lowest: int) -> None:
    """A double curve that sweeps under the dealer's cards, broken by the four suits."""
    rise, pip = 42, 18
    mask = Image.new("L", (WIDTH * OVERSAMPLE, (rise + 12) * OVERSAMPLE))
    pen = ImageDraw.Draw(mask)
    for offset, line in ((0, 3), (8, 1.5)):
        for side in (-1, 1):
            curve = [
                (WIDTH / 2 + side * x, offset + rise * (1 - (2 * x / WIDTH) ** 2))
                for x in range(70, WIDTH // 2, 10)
            ]
            pen.line([(x * OVERSAMPLE, y * OVERSAMPLE) for x, y in curve], 255, round(line * OVERSAMPLE))
    image.paste(PRINT, (0, lowest - rise - 4), mask.reduce(OVERSAMPLE))
    for n, suit in enumerate("SHCD"):
        image.paste(PRINT, (WIDTH // 2 - 54 + 30 * n, lowest - pip // 2), shape(suit, pip))


def _fit_rail(image: Image.Image) -> None:
    # The rail's top edge lies off the picture, leaving the dealer's side open.
    felt = Box(RAIL, -4 * _CORNER, WIDTH - 2 * RAIL, image.height - RAIL - 8 + 4 * _CORNER)
    outside = Image.new("L", image.size, 255)
    rounded(outside, felt, _CORNER, 0)
    shadow = (
        outside.reduce(4).filter(ImageFilter.GaussianBlur(2.5)).resize(image.size, Image.Resampling.BILINEAR)
    )
    image.paste(BLACK, mask=shadow)
    image.paste(WOOD_DARK, mask=outside)
    # Rings of changing shade round the rail off.
    for depth in range(3, 34):
        light = max(0.0, 1 - ((depth - 10) / (8 if depth < 10 else 22)) ** 2)
        rounded(image, felt.inset(-depth), _CORNER + depth, mix(WOOD_DARK, WOOD, light), 2)
    rounded(image, felt.inset(-2), _CORNER + 2, BRASS, 3)
