"""Scores labels for a set of features, by softmax regression fitted to the examples when it is built."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from math import exp, hypot, log

# Each feature, and how much its kind counts.
Features = Mapping[str, float]

_STEPS = (6.0, 3.6, 2.2)  # the step size of each pass over the examples
# Only labels this likely are corrected, which keeps the weights sparse and the build quick.
_RIVAL = 0.04


class Ranker:
    def __init__(self, examples: Sequence[tuple[str, Features]]) -> None:
        """The examples are learnt in the order given, which should mix the labels."""
        self._labels = sorted({label for label, _ in examples})
        places = {label: at for at, label in enumerate(self._labels)}
        holders = Counter(feature for _, features in examples for feature in features)
        self._rarity = {feature: log(len(examples) / count) for feature, count in holders.items()}
        self._weights: dict[str, dict[int, float]] = defaultdict(dict)
        lessons = [(places[label], self._vector(features)) for label, features in examples]
        for step in _STEPS:
            for right, vector in lessons:
                self._learn(right, vector, step)

    def scores(self, features: Features) -> dict[str, float]:
        """Each label's log-odds, up to a constant. All are zero when no feature is known."""
        return dict(zip(self._labels, self._scores(self._vector(features)), strict=True))

    def _vector(self, features: Features) -> list[tuple[dict[int, float], float]]:
        """For each known feature, its weight by label and its share of a vector of length one."""
        sizes = {name: size * self._rarity[name] for name, size in features.items() if name in self._rarity}
        length = hypot(*sizes.values())
        return [(self._weights[name], size / length) for name, size in sizes.items()]

    def _scores(self, vector: list[tuple[dict[int, float], float]]) -> list[float]:
        scores = [0.0] * len(self._labels)
        for weights, size in vector:
            for label, weight in weights.items():
                scores[label] += weight * size
        return scores

    def _learn(self, right: int, vector: list[tuple[dict[int, float], float]], step: float) -> None:
        odds = list(map(exp, self._scores(vector)))
        whole = sum(odds)
        errors = {label: -part / whole for label, part in enumerate(odds) if part > _RIVAL * whole}
        errors[right] = 1 - odds[right] / whole
        for label, error in errors.items():
            for weights, size in vector:
                weights[label] = weights.get(label, 0.0) + step * error * size


def chances(scores: Mapping[str, float]) -> dict[str, float]:
    """Scores as shares of one, the largest first."""
    whole = sum(map(exp, scores.values()))
    return {label: exp(scores[label]) / whole for label in sorted(scores, key=lambda label: -scores[label])}
