"""Cards as people write them: `10♠`, `th`, `Ａ`."""

import re

from bot._referee.typed.text import excerpt, plain
from bot.engine import Card, Refusal

_SYMBOLS = str.maketrans("♠♤♥♡❤♦♢♣♧", "SSHHHDDCC")
_CARD = re.compile("(10|[A2-9TJQK])([SHDC]?)", re.ASCII | re.IGNORECASE)


def read_card(text: str) -> Card:
    """One card: a rank, then a suit as a letter or a symbol if it is known."""
    match = _CARD.fullmatch(plain(text).translate(_SYMBOLS))
    if not match:
        raise Refusal("card_unreadable", text=excerpt(text))
    return card_named(match[1], match[2])


def card_named(rank: str | int, suit: str = "") -> Card:
    """The rank is a letter in either case, or a number from 2 to 10."""
    return Card(str(rank).upper().replace("10", "T"), suit.upper())


def read_cards(text: str) -> tuple[Card, ...]:
    """Cards separated by spaces or commas."""
    return tuple(map(read_card, re.findall("[^ ,;、]+", plain(text))))
