"""The dealer's fixed procedure."""

from bot.engine._cards import Card, Total
from rulesets import Ruleset


def dealer_draws(rules: Ruleset, total: Total) -> bool:
    """Whether the dealer must take another card on this total."""
    return total.points < 17 or (total.points == 17 and total.soft and rules.dealer_hits_soft_17)


def dealer_peeks(rules: Ruleset, upcard: Card) -> bool:
    """Whether the dealer checks for a blackjack under this card before anyone plays."""
    if upcard.rank == "A":
        return rules.hole_card in ("peek", "peek-ace")
    return upcard.value == 10 and rules.hole_card == "peek"
