"""Amounts are integers, in hundredths of a chip."""

import re

from bot.engine._refusal import Refusal
from rulesets import ratio

CHIP = 100


class Chips(int):
    """An amount among a refusal's facts, so that it is worded as chips and not as a count."""


def share(amount: int, of: str) -> tuple[int, bool]:
    """`amount` times a ratio such as `"3:2"`, rounded down, and whether anything was rounded off."""
    fraction = ratio(of)
    whole, rest = divmod(amount * fraction.numerator, fraction.denominator)
    return whole, rest > 0


def to_decimal(amount: int) -> str:
    """An amount in chips, as records and JSON write it: 2250 is `"22.5"`."""
    whole, hundredths = divmod(abs(amount), CHIP)
    return f"{'-' if amount < 0 else ''}{whole}.{hundredths:02}".rstrip("0").rstrip(".")


def from_decimal(text: str) -> int:
    """The amount that `to_decimal` wrote as `text`."""
    match = re.fullmatch(r"(-?)([0-9]{1,18})(?:\.([0-9]{1,2}))?", text)
    if not match:
        raise Refusal("amount_unreadable", text=text)
    amount = int(match[2]) * CHIP + int((match[3] or "").ljust(2, "0"))
    return -amount if match[1] else amount
