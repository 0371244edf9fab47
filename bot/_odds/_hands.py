"""Every set of cards that is not bust, linked by adding a card. Players and the dealer share it."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from bot.engine import Card, Total, parse_cards
from rulesets import Ruleset

Floats = NDArray[np.float64]
Indexes = NDArray[np.intp]
Flags = NDArray[np.bool_]

# One card of each value. A card's place here, its value less one, is its `face` in this package.
FACES = tuple(map(Card, "A23456789T"))
_VALUES = np.array([card.value for card in FACES])
# A set of cards as one number, with five bits for the count of each face.
_BITS = 5 * np.arange(len(FACES))


def face(card: Card) -> int:
    return card.value - 1


@dataclass(frozen=True)
class Ways:
    """In how many orders some hands come about, each under one of a game's upcards."""

    hands: Indexes
    upcards: Indexes
    counts: Floats

    @classmethod
    def of(cls, hands: Indexes, counts: Floats) -> "Ways":
        """From a row of counts by upcard for each of `hands`."""
        rows, upcards = np.nonzero(counts)
        return cls(hands[rows], upcards, counts[rows, upcards])

    @classmethod
    def joined(cls, parts: Sequence["Ways"]) -> "Ways":
        hands, upcards, counts = zip(*((one.hands, one.upcards, one.counts) for one in parts), strict=True)
        return cls(np.concatenate(hands), np.concatenate(upcards), np.concatenate(counts))

    def __len__(self) -> int:
        return len(self.hands)

    def __mul__(self, factor: float) -> "Ways":
        return Ways(self.hands, self.upcards, factor * self.counts)

    @property
    def places(self) -> tuple[Indexes, Indexes]:
        """Their places in an array that goes by hand and upcard."""
        return self.hands, self.upcards

    def where(self, wanted: Flags) -> "Ways":
        return Ways(self.hands[wanted], self.upcards[wanted], self.counts[wanted])

    def table(self, upcards: int) -> Floats:
        """The counts by hand and upcard."""
        table = np.zeros((all_hands().bust, upcards))
        np.add.at(table, self.places, self.counts)
        return table


class Kinds(NamedTuple):
    """Hands of one kind are alike to the engine."""

    of: Indexes
    """By hand, its kind."""
    examples: list[tuple[Card, ...]]
    """A hand of each kind, to put to the engine."""


class Hands:
    """Hands are numbered by size, from the empty one. The last number, `bust`, stands for all the rest."""

    def __init__(self) -> None:
        keys = np.concatenate(levels := _keys_by_size())
        self.bust = len(keys)
        self.counts: Indexes = _counts(keys)
        self.sizes: Indexes = self.counts.sum(axis=1)
        self.levels = [slice(*ends) for ends in pairwise(np.cumsum([0, *map(len, levels)]))]
        self.more: Indexes = self._find(keys, keys[:, None] + (1 << _BITS))
        """For each hand and face, the hand that holds that card as well."""
        self.kinds, self.examples = self._plain = self._sorted_by()
        """Where no hand earns a bonus, and for the dealer."""

    def kinds_under(self, rules: Ruleset) -> Kinds:
        """A rule that tells more hands apart adds its trait here."""
        traits = []
        if rules.charlie_cards:
            traits.append(self.sizes >= rules.charlie_cards)
        for cards, pays in (("7 7 7", rules.bonus_777), ("6 7 8", rules.bonus_678_suited)):
            if pays:
                traits.append(np.arange(self.bust) == self.number(parse_cards(cards)))
        return self._sorted_by(*traits) if traits else self._plain

    def cards(self, hand: int) -> tuple[Card, ...]:
        """The cards of a hand, lowest first."""
        return tuple(card for card, count in zip(FACES, self.counts[hand], strict=True) for _ in range(count))

    def number(self, cards: tuple[Card, ...]) -> int:
        hand = 0
        for card in cards:
            hand = int(self.more[hand, face(card)])
        return hand

    def holding(self, hand: int) -> Flags:
        """The hands that this one can grow into, itself included."""
        return np.asarray((self.counts >= self.counts[hand]).all(axis=1))

    def within(self, shoe: Sequence[int]) -> Flags:
        """The hands that a shoe with these counts of each face can deal."""
        return np.asarray((self.counts <= np.array(shoe)).all(axis=1))

    def follow(self, start: Ways, draws: Flags) -> Ways:
        """The ways to reach each hand from `start`, drawing where `draws` says by hand and upcard."""
        reached = [start]
        while len(drawing := reached[-1].where(draws[reached[-1].places])):
            reached.append(self.after_one_card(drawing))
        return Ways.joined(reached)

    def after_one_card(self, ways: Ways) -> Ways:
        """The hands that these safely become."""
        places = (self.more[ways.hands] * len(FACES) + ways.upcards[:, None]).ravel()
        safe = places < self.bust * len(FACES)
        first = places.min(initial=self.bust * len(FACES))
        counts = np.bincount(places[safe] - first, ways.counts.repeat(len(FACES))[safe])
        found = np.flatnonzero(counts)
        hands, upcards = np.divmod(found + first, len(FACES))
        return Ways(hands, upcards, counts[found].astype(float))

    def _sorted_by(self, *further: Flags) -> Kinds:
        traits = (self.counts @ _VALUES, self.counts[:, 0] > 0, np.minimum(self.sizes, 3), *further)
        keys = np.ravel_multi_index(traits, [trait.max() + 1 for trait in traits])
        _, firsts, kinds = np.unique(keys, return_index=True, return_inverse=True)
        return Kinds(kinds, [self.cards(first) for first in firsts])

    def _find(self, keys: Indexes, wanted: Indexes) -> Indexes:
        order = np.argsort(keys)
        nearest = order[np.searchsorted(keys, wanted, sorter=order) % len(keys)]
        return np.where(keys[nearest] == wanted, nearest, self.bust)


@cache
def all_hands() -> Hands:
    return Hands()


def _counts(keys: Indexes) -> Indexes:
    return (keys[:, None] >> _BITS) & 31


def _keys_by_size() -> list[Indexes]:
    highest = max(points for points in range(32) if not Total(points, soft=False).bust)
    levels = [np.zeros(1, dtype=np.intp)]
    while True:
        keys = levels[-1]
        fits = (_counts(keys) @ _VALUES)[:, None] + _VALUES <= highest
        if not fits.any():
            return levels
        levels.append(np.array(sorted(set((keys[:, None] + (1 << _BITS))[fits].tolist()))))
