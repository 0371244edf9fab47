"""Suits, which count only towards a suited 6-7-8. Everything else in this package goes by faces.

Which suit a card has is independent of every face that is drawn. So a hand is played in one of two games:
that in which its 6-7-8 can still be suited, and that in which it cannot.
"""

from collections.abc import Mapping, Sequence

from bot._odds._game import Game
from bot._odds.facts import Spot
from bot._odds.settings import lacking
from bot.engine import Card

Pack = Mapping[Card, int]
"""How many of each card a shoe holds."""


class Suits:
    """For a pack that has as many sixes, sevens and eights in each of its suits."""

    def __init__(self, game: Game, pack: Pack) -> None:
        self._plain = game
        suits = {card.suit for card in pack if card.suit and lacking(game.rules, (card,))}
        self._match = 1 / len(suits) if suits else 0
        self._suited = game.suited(self._match)

    def games(self, cards: Sequence[Card]) -> list[tuple[float, Game]]:
        """The games that a hand which starts with these faces is played in, each with its chance."""
        if not lacking(self._plain.rules, cards):
            return [(1, self._plain)]
        return [(1 - self._match, self._plain), (self._match, self._suited)]


def chance_suited(spot: Spot, pack: Pack) -> float:
    """The chance that the hand is of one suit if it ends as 6-7-8. It is none unless its suits are named."""
    ranks, (suit, *others) = lacking(spot.rules, spot.cards), {card.suit for card in spot.cards}
    if ranks is None or others or not suit:
        return 0
    if not ranks:
        return 1
    wanted = Card(ranks[0], suit)
    seen = [card for card in spot.seen if card.suit and card.rank == wanted.rank]
    left = sum(count for card, count in pack.items() if card.rank == wanted.rank) - len(seen)
    return max(0, pack.get(wanted, 0) - seen.count(wanted)) / left if left > 0 else 0
