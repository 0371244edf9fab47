"""The one reader of amounts, for every place where somebody can type one."""

import re
from decimal import ROUND_DOWN, Context, Decimal
from fractions import Fraction
from functools import cache, lru_cache
from typing import NamedTuple

from bot._referee.typed.numerals import read_numeral
from bot._referee.typed.text import excerpt, plain
from bot._referee.typed.word_lists import listed, synonyms
from bot.engine import CHIP, Chips, Refusal

MAX_AMOUNT = 1_000_000_000 * CHIP
MAX_LENGTH = 40

# A Chinese keyboard's full stop key gives 。, and phones turn hyphens into dashes.
_PUNCTUATION = str.maketrans({"。": "."} | dict.fromkeys("‐‑‒–—−➖", "-"))


class Amount(NamedTuple):
    """`rounded` says that part of a hundredth was dropped."""

    hundredths: int
    rounded: bool


class Keywords(NamedTuple):
    """What each word is worth where it is typed, in hundredths."""

    all: int
    half: int
    min: int
    max: int


def read_amount(text: str, keywords: Keywords | None = None) -> Amount:
    """Read `1,000`, `1.5k`, `$50`, `兩百五` or `all in`, or raise a Refusal. It never guesses.

    A keyword's value comes back unchecked, since only the caller can say why it is, say, zero.
    """
    if len(text) > MAX_LENGTH:
        raise Refusal("amount_too_long", high=MAX_LENGTH)
    words = re.sub(r" ?[.!]$", "", plain(text).lower().translate(_PUNCTUATION))
    keyword = synonyms().get(re.sub(r"(?<=\w)[ _-]+(?=\w)", "", words))
    if keyword and keywords is not None:
        return Amount(getattr(keywords, keyword), False)
    chips = _signed_number(words)
    if chips is None:
        raise Refusal("amount_unreadable", text=excerpt(text))
    hundredths, rest = divmod(chips * CHIP, 1)
    return _in_range(Amount(hundredths, rest > 0))


def amount_of(chips: int | float | Decimal) -> Amount:
    """The amount for a number that JSON has already parsed, within the same bounds as a typed one."""
    # A float stands for the digits that were written, not for its binary value: 0.29 is 29 hundredths.
    exact = Decimal(repr(chips) if isinstance(chips, float) else chips)
    if not exact.is_finite():
        raise Refusal("amount_unreadable", text=excerpt(str(exact)))
    # Clamped first, so that an exponent in the millions costs nothing.
    exact = max(Decimal(0), min(exact, Decimal(MAX_AMOUNT)))
    kept = exact.quantize(Decimal("0.01"), context=Context(prec=28, rounding=ROUND_DOWN))
    return _in_range(Amount(int(Fraction(kept) * CHIP), kept != exact))


def _in_range(amount: Amount) -> Amount:
    if amount.hundredths <= 0:
        raise Refusal("amount_not_positive")
    if amount.hundredths > MAX_AMOUNT:
        raise Refusal("amount_too_large", limit=Chips(MAX_AMOUNT))
    return amount


@lru_cache(maxsize=256)
def _signed_number(words: str) -> Fraction | None:
    match = _signs_and_currencies().fullmatch(words)
    if not match or (match["before"] and match["after"]):
        return None
    number = read_numeral(match["number"])
    is_negative = (match["before"] or match["after"]) not in (None, "+")
    return -number if number and is_negative else number


@cache
def _signs_and_currencies() -> re.Pattern[str]:
    """A number with what may surround it. The sign goes on either side of a currency: -$5, $-5."""
    sign = "|".join(map(re.escape, ("+", "-", *listed("negatives"))))
    currency = "|".join(map(re.escape, listed("currencies")))
    return re.compile(
        rf"(?P<before>{sign})? ?(?:{currency})? ?(?P<after>{sign})? ?(?P<number>.+?) ?(?:{currency})?"
    )
