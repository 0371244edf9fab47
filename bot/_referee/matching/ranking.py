"""Ranks labels by how much a question's features resemble those of each label's examples."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from math import log, sqrt

_KINDS = {"i": 1.0, "r": 0.7, "p": 0.5, "s": 0.4, "w": 0.5, "b": 0.3}
_NEIGHBOURS = 3


class Ranker:
    def __init__(self, examples: Sequence[tuple[str, set[str]]]) -> None:
        self._labels = [label for label, _ in examples]
        self._holders: dict[str, list[int]] = defaultdict(list)
        for at, (_, features) in enumerate(examples):
            for feature in features:
                self._holders[feature].append(at)
        self._squares = {
            feature: (_KINDS[feature[0]] * log(len(examples) / len(holders))) ** 2
            for feature, holders in self._holders.items()
        }
        self._lengths = [sqrt(sum(map(self._squares.__getitem__, features))) for _, features in examples]

    def rank(self, features: Iterable[str]) -> list[tuple[str, float]]:
        known = sorted(feature for feature in features if feature in self._squares)
        length = sqrt(sum(self._squares[feature] for feature in known))
        shared: Counter[int] = Counter()
        for feature in known:
            shared.update(dict.fromkeys(self._holders[feature], self._squares[feature]))
        likeness = defaultdict(list)
        for at, overlap in shared.items():
            likeness[self._labels[at]].append(overlap / self._lengths[at] / length)
        scores = {label: sum(sorted(all_)[-_NEIGHBOURS:]) / _NEIGHBOURS for label, all_ in likeness.items()}
        return sorted(scores.items(), key=lambda item: -item[1])
