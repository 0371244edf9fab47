"""Where the words of locales/*/vocabulary/mentions.toml lie in a text. The English file explains each."""

from collections import defaultdict
from functools import cache

from rulesets._automaton import Finder
from rulesets._grammar import compiler, merged
from rulesets._text import LINE, Text


class Cues:
    def __init__(self, text: Text) -> None:
        self._text = text
        # By cue and position: where those that start there end, and where those just before it start.
        self._ends: defaultdict[str, dict[int, int]] = defaultdict(dict)
        self._starts: defaultdict[str, dict[int, int]] = defaultdict(dict)
        at = text.next_word[0]
        while at < len(text.folded):
            for cue, end, _, _ in _finder().matches(text, at, LINE):
                if not text.splits_word(end):
                    self._ends[cue][at] = max(end, self._ends[cue].get(at, end))
                    if text.gap_cost[end] < LINE:
                        self._starts[cue].setdefault(text.next_word[end], at)
            at = text.next_word[text.word_end(at)]

    def before(self, at: int, *cues: str) -> bool:
        """Whether one of them leads up to a position with no stop between."""
        return any(at in self._starts[cue] for cue in cues)

    def after(self, at: int, *cues: str) -> bool:
        """Whether one of them follows a position with no stop between."""
        return self._text.gap_cost[at] < LINE and self.at(self._text.next_word[at], *cues)

    def at(self, start: int, *cues: str) -> bool:
        return any(start in self._ends[cue] for cue in cues)

    def inside(self, start: int, end: int, cue: str) -> bool:
        return any(at in self._ends[cue] for at in range(start, end))

    def earlier(self, at: int, cue: str) -> bool:
        return next(iter(self._ends[cue]), at) < at

    def spans(self, start: int, end: int, cue: str) -> bool:
        return self._ends[cue].get(start) == end

    def back_over(self, at: int, cue: str) -> int:
        """The start of the cue that leads up to a position, or that position if none does."""
        return self._starts[cue].get(at, at)


@cache
def _finder() -> Finder[str]:
    return Finder((compiler().compile(source), cue) for cue, source in merged("cues", "mentions").items())
