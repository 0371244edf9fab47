"""The worth of a split, when its hands follow the plan for dealt hands and resplit whenever they may.

With play fixed, the cards that other hands draw are as good as unseen. All that matters to a hand is which
of the second cards before it were pair cards. Write x for "a pair card was drawn", and 1 − x for "some other
card was": a whole split is then a polynomial in x, whose terms are single hands with more pair cards gone.
"""

from collections.abc import Iterator
from math import perm
from typing import NamedTuple

import numpy as np

from bot._odds._dealer import BLACKJACK
from bot._odds._game import Game
from bot._odds._hands import FACES, Flags, Floats, Indexes, Ways, face
from bot._odds._suits import Suits
from bot._odds._terms import BET, origin_of, profits
from bot.engine import Card, Hand
from bot.engine._actions import check_split
from rulesets import Ruleset


class Pair(NamedTuple):
    """Of the `alike` cards of this face left in the shoe, `matching` could be split from it again."""

    card: Card
    matching: int
    alike: int

    def share(self, drawn: int) -> float:
        """The chance that so many cards of this face all match."""
        if self.matching == self.alike:
            return 1
        return perm(self.matching, drawn) / perm(self.alike, drawn) if drawn <= self.matching else 0


class Place(NamedTuple):
    """Where the pair lies in its seat."""

    hands: int = 1
    waiting: int = 0
    """Later hands, which have yet to get their second cards."""
    only_blackjacks: bool = True
    """Whether every earlier hand is a blackjack."""


FIRST = Place()


class Split(NamedTuple):
    """By upcard. `square`, for the deviation, takes the hands as independent given the dealer's finish."""

    worth: Floats
    square: Floats


def are_pair(rules: Ruleset, first: Card, second: Card) -> bool:
    return check_split(rules, Hand((first, second), BET), 1) is None


def split(game: Game, suits: Suits, pair: Pair, upcards: Flags, place: Place = FIRST) -> Split:
    """What splitting adds up to under `upcards`, less what the waiting hands would have made anyway."""
    hands, tree = game.hands, _Tree(game.rules, pair.card)
    single = hands.number((pair.card,))
    both = hands.number((pair.card, pair.card))
    any_second, pair_second = tree.terms(place.waiting + 2, place.hands + 1) - tree.terms(
        place.waiting, place.hands
    )
    shares = np.array([pair.share(drawn) for drawn in range(len(any_second) + 1)])
    sums = _one_hand(game, pair.card, np.array([both]), upcards, pair_second * shares[1:])
    for chance, played in suits.games((pair.card,)):
        sums += chance * _one_hand(played, pair.card, hands.more[single], upcards, any_second * shares[:-1])

    dealt = game.weights[both] * game.played
    first, second = sums * game.played
    crossed = np.divide(first**2, dealt, out=np.zeros_like(dealt), where=dealt > 0)
    second += tree.crossing(pair.matching / sum(game.shoe)) * crossed
    lost = Hand((pair.card, pair.card), BET, split=True, ended="stood")
    loss = profits(game.rules, lost)[BLACKJACK]
    if loss == profits(game.rules, lost, lost)[BLACKJACK]:
        # A dealer blackjack takes no more from many hands than from one.
        losing = dealt[:, BLACKJACK] - _all_blackjacks(game, tree, pair, place) * game.played[:, BLACKJACK]
        first[:, BLACKJACK], second[:, BLACKJACK] = loss * losing, loss**2 * losing
    return Split(first.sum(axis=1), second.sum(axis=1))


def _one_hand(game: Game, card: Card, starts: Indexes, upcards: Flags, mix: Floats) -> Floats:
    """The moments of a split hand that starts as any of `starts`, times `mix[n]` with n pair cards gone."""
    if not mix.any():
        return np.zeros((2, *game.played.shape))
    start = Ways.of(starts, np.outer(np.ones(len(starts)), upcards))
    endings = game.endings(origin_of(card), game.reach(origin_of(card), start))
    hands, rows = np.unique(endings.ways.hands, return_inverse=True)
    # The other card of the pair is always gone.
    return endings.moments(game.dealer.weights(hands, face(card), [0, *np.trim_zeros(mix, "b")]), rows)


def _all_blackjacks(game: Game, tree: "_Tree", pair: Pair, place: Place) -> Floats:
    """By upcard, the weight of the dealer and every hand of the seat having a blackjack."""
    found = np.zeros(len(game.upcards))
    partners = [card for card in FACES if Hand((pair.card, card), BET, True).is_blackjack(game.rules)]
    if not (partners and place.only_blackjacks):
        return found
    blackjack = (face(pair.card), face(partners[0]))
    for resplits, _ in tree.paths(place.waiting + 2, place.hands + 1):
        counts = [0] * len(FACES)
        counts[blackjack[0]], counts[blackjack[1]] = resplits + 3, resplits + place.waiting + 3
        found += pair.share(resplits) * game.dealer.chance(counts)
    return found * np.isin([face(upcard) for upcard in game.upcards], blackjack)


class _Tree:
    """The ways that second cards can fall, while `waiting` of a seat's `hands` still need one."""

    def __init__(self, rules: Ruleset, card: Card) -> None:
        again = Hand((card, card), BET, split=True)
        self._resplits = {hands for hands in range(rules.max_hands) if not check_split(rules, again, hands)}
        self._degree = 2 * rules.max_hands
        self._terms: dict[tuple[int, int], Floats] = {}

    def terms(self, waiting: int, hands: int) -> Floats:
        """Two polynomials: one for a hand with any second card, and one for a pair played as it is."""
        if (waiting, hands) not in self._terms:
            terms = np.zeros((2, self._degree))
            if waiting and hands in self._resplits:
                resplit, played = self.terms(waiting + 1, hands + 1), self.terms(waiting - 1, hands)
                terms += played
                terms[:, 0] += (1, -1)
                terms[:, 1:] += (resplit - played)[:, :-1]
            else:
                terms[0, 0] = waiting
            self._terms[waiting, hands] = terms
        return self._terms[waiting, hands]

    def paths(self, waiting: int, hands: int) -> Iterator[tuple[int, int]]:
        """For each way, how many second cards were resplit, and how many could have been but did not pair."""
        if not waiting or hands not in self._resplits:
            yield 0, 0
            return
        yield from ((resplits + 1, others) for resplits, others in self.paths(waiting + 1, hands + 1))
        yield from ((resplits, others + 1) for resplits, others in self.paths(waiting - 1, hands))

    def crossing(self, pairing: float) -> float:
        """The mean number of ordered pairs of hands, over the square of the mean number of hands."""
        resplits, others = np.array(list(self.paths(2, 2))).T
        chances, hands = pairing**resplits * (1 - pairing) ** others, resplits + 2
        return float(chances @ (hands * (hands - 1)) / (chances @ hands) ** 2)
