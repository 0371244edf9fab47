"""A player's hand and the seat that holds it. Both are values: play replaces them."""

from typing import Literal

import msgspec

from bot.engine._cards import Card, Total, total
from rulesets import Ruleset

Ending = Literal["stood", "doubled", "early_surrender", "late_surrender", "even_money"]


class Hand(msgspec.Struct, frozen=True):
    """Cards and the chips on them. `ended` is None until the hand has been played; a bust counts as stood."""

    cards: tuple[Card, ...]
    stake: int
    split: bool = False
    ended: Ending | None = None

    @property
    def total(self) -> Total:
        return total(self.cards)

    @property
    def split_ace(self) -> bool:
        return self.split and self.cards[0].rank == "A"

    def is_blackjack(self, rules: Ruleset) -> bool:
        return is_natural(self.cards) and (not self.split or rules.split_blackjack)


class Seat(msgspec.Struct, frozen=True):
    """One player's part in a round: the opening bet, the hands that came of it, and any insurance."""

    bet: int
    hands: tuple[Hand, ...]
    insurance: int = 0

    @property
    def staked(self) -> int:
        return sum(hand.stake for hand in self.hands) + self.insurance


def is_natural(cards: tuple[Card, ...]) -> bool:
    """Whether these are two cards that make 21."""
    return len(cards) == 2 and total(cards).points == 21
