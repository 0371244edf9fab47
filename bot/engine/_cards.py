"""Cards, and what a set of them counts."""

from collections.abc import Iterable
from functools import cache
from typing import NamedTuple

from bot.engine._refusal import Refusal

RANKS = "A23456789TJQK"
SUITS = "SHDC"
_VALUES = {rank: min(place, 10) for place, rank in enumerate(RANKS, 1)}


class Card(NamedTuple):
    """A rank of `A23456789TJQK` and a suit of `SHDC`, or `""` where nobody said which."""

    rank: str
    suit: str = ""

    @property
    def value(self) -> int:
        """What the card counts, with an ace as 1."""
        return _VALUES[self.rank]

    def __str__(self) -> str:
        return self.rank + self.suit


DECK = tuple(Card(rank, suit) for suit in SUITS for rank in RANKS)
_BY_NAME = {str(card): card for card in (*DECK, *map(Card, RANKS))}


class Total(NamedTuple):
    """A hand's count. It is soft while an ace counts 11."""

    points: int
    soft: bool

    @property
    def bust(self) -> bool:
        return self.points > 21


# Hands are counted all the time, and to find a total is quicker than to make one.
_total = cache(Total)


def total(cards: Iterable[Card]) -> Total:
    """The best count of the cards: one ace is 11 unless that would bust them."""
    points, ace = 0, False
    for card in cards:
        value = _VALUES[card.rank]
        points += value
        ace = ace or value == 1
    return _total(points + 10, True) if ace and points <= 11 else _total(points, False)


def parse_cards(text: str) -> tuple[Card, ...]:
    """The cards of `"8S TH A"`, the notation of records."""
    try:
        return tuple(_BY_NAME[name] for name in text.split())
    except KeyError as unknown:
        raise Refusal("card_unreadable", text=unknown.args[0]) from None
