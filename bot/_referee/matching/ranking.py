"""Scores labels for a set of features, by softmax regression fitted to the examples when it is built."""

import struct
from collections import Counter
from collections.abc import Mapping, Sequence
from math import exp, hypot, log, sqrt

# Each feature, and how much its kind counts.
Features = Mapping[str, float]
_Vector = list[tuple[str, int]]

_STEPS = (6.0, 3.6, 2.2)  # the step size of each pass over the examples
_RIVAL = 0.03  # a label less likely than this is not worth correcting
# Sizes and corrections are whole numbers of this fraction, so a score is in its cube.
_ONE = 1 << 10


class _Rows:
    """Holds a number for each label in one integer, 64 bits apiece.

    Adding or scaling such integers then does so for all labels at once, which halves the time of the build.
    """

    def __init__(self, labels: int) -> None:
        self._layout = struct.Struct(f"<{labels}q")
        self._signs = self.pack(dict.fromkeys(range(labels), 1 << 63))

    def pack(self, numbers: Mapping[int, int]) -> int:
        return sum(number << 64 * label for label, number in numbers.items())

    def unpack(self, row: int) -> tuple[int, ...]:
        # Adding the sign bits repays what negative numbers borrowed from their neighbours.
        return self._layout.unpack(((row + self._signs) ^ self._signs).to_bytes(self._layout.size, "little"))


class Ranker:
    def __init__(self, examples: Sequence[tuple[str, Features]]) -> None:
        """The examples are learnt in the order given, which should mix the labels."""
        self._labels = sorted({label for label, _ in examples})
        self._rows = _Rows(len(self._labels))
        holders = Counter(feature for _, features in examples for feature in features)
        self._rarity = {feature: sqrt(log(len(examples) / count)) for feature, count in holders.items()}
        self._weights = dict.fromkeys(holders, 0)
        lessons = [(self._labels.index(label), self._vector(features)) for label, features in examples]
        for step in _STEPS:
            for right, vector in lessons:
                self._learn(right, vector, step)

    def scores(self, features: Features) -> dict[str, float]:
        """Each label's log-odds, up to a constant. All are zero when no feature is known."""
        return dict(zip(self._labels, self._scores(self._vector(features)), strict=True))

    def _vector(self, features: Features) -> _Vector:
        """The known features, the rarer the larger, scaled to a length of one."""
        sizes = {name: size * self._rarity[name] for name, size in features.items() if name in self._rarity}
        scale = _ONE / (hypot(*sizes.values()) or 1)
        return [(name, round(size * scale)) for name, size in sizes.items()]

    def _scores(self, vector: _Vector) -> list[float]:
        weights, unit = self._weights, _ONE**-3
        return [
            score * unit for score in self._rows.unpack(sum([weights[name] * size for name, size in vector]))
        ]

    def _learn(self, right: int, vector: _Vector, step: float) -> None:
        odds = list(map(exp, self._scores(vector)))
        whole = sum(odds)
        least, scale = _RIVAL * whole, step * _ONE / whole
        if odds[right] > whole - least:
            return
        errors = {label: round(-part * scale) for label, part in enumerate(odds) if part > least}
        errors[right] = round((whole - odds[right]) * scale)
        correction = self._rows.pack(errors)
        for name, size in vector:
            self._weights[name] += correction * size


def chances(scores: Mapping[str, float]) -> dict[str, float]:
    """Scores as shares of one, the largest first."""
    whole = sum(map(exp, scores.values()))
    return {label: exp(scores[label]) / whole for label in sorted(scores, key=lambda label: -scores[label])}
