"""Matches all the patterns of a vocabulary at once, a word at a time.

What is left of a pattern after one word is again a pattern (its Brzozowski derivative). Each is worked out
when a text first needs it and then kept, so a word costs a look-up however large the vocabulary is. Patterns
hold no repetition, so only finitely many can ever be kept.
"""

import re
from collections.abc import Iterable, Iterator
from functools import cache, cached_property
from typing import Generic, TypeVar

from rulesets._text import STOP, Text, is_separator

Captures = tuple[tuple[str, str], ...]
T = TypeVar("T")

# A step is a word, a separator that has to be there, or one of these.
NUMBER, FREE_GAP = "{}", "~"
# Bounded, since Python refuses to convert a number of thousands of digits.
_DIGITS = re.compile(r"[0-9]{1,600}(?:\.[0-9]{1,600})?")


class Pattern:
    """`steps` are what it can begin with. `ends` holds the captures of each way to match nothing more."""

    def __init__(self, steps: frozenset[str], ends: tuple[Captures, ...]) -> None:
        self.steps = steps
        self.ends = ends
        self._after: dict[str, Pattern] = {}

    def after(self, step: str) -> "Pattern":
        """What is left to match after one of its `steps`."""
        if step not in self._after:
            self._after[step] = choice(*self._remainders(step))
        return self._after[step]

    def _remainders(self, step: str) -> Iterable["Pattern"]:
        return (constant(),)

    @cached_property
    def words(self) -> dict[str, list[str]]:
        """The words that it can begin with, by their first character."""
        words: dict[str, list[str]] = {}
        for step in sorted(self.steps):
            if step != NUMBER and not is_separator(step):
                words.setdefault(step[0], []).append(step)
        return words


class _Choice(Pattern):
    def __init__(self, options: tuple[Pattern, ...]) -> None:
        ends = dict.fromkeys([end for option in options for end in option.ends])
        super().__init__(frozenset().union(*[option.steps for option in options]), tuple(ends))
        self._options = options

    def _remainders(self, step: str) -> Iterable[Pattern]:
        return dict.fromkeys([option.after(step) for option in self._options if step in option.steps])


class _Sequence(Pattern):
    def __init__(self, head: Pattern, tail: Pattern) -> None:
        if head.ends:
            steps = head.steps | tail.steps if head.steps else tail.steps
            super().__init__(steps, tuple([first + last for first in head.ends for last in tail.ends]))
        else:
            super().__init__(head.steps, ())
        self._head, self._tail = head, tail

    def _remainders(self, step: str) -> Iterator[Pattern]:
        if step in self._head.steps:
            yield sequence(self._head.after(step), self._tail)
        if step in self._tail.steps:
            for captures in self._head.ends:
                yield sequence(constant(*captures), self._tail.after(step))


# These four are cached so that equal patterns are one object, which shares what has been worked out.
@cache
def literal(step: str) -> Pattern:
    return Pattern(frozenset([step]), ())


@cache
def constant(*captures: tuple[str, str]) -> Pattern:
    """Matches no text. A capture without a value takes that of the NUMBER before it."""
    return Pattern(frozenset(), (captures,))


@cache
def choice(*options: Pattern) -> Pattern:
    return options[0] if len(options) == 1 else _Choice(options)


@cache
def sequence(head: Pattern, tail: Pattern) -> Pattern:
    return tail if head is constant() else _Sequence(head, tail)


class Finder(Generic[T]):
    """Patterns, each with what it stands for."""

    def __init__(self, entries: Iterable[tuple[Pattern, T]]) -> None:
        self._labels: dict[str, T] = {}
        options = []
        for index, (pattern, label) in enumerate(entries):
            self._labels[str(index)] = label
            options.append(sequence(pattern, constant(("label", str(index)))))
        self._pattern = choice(*options)

    def matches(self, text: Text, start: int, barrier: int = STOP + 1) -> list[tuple[T, int, Captures, int]]:
        """Each match at a position: its label, its end, its captures and the cost of the gaps inside it.

        Only a FREE_GAP runs across a gap that costs as much as `barrier`.
        """
        found = []
        paths: list[tuple[Pattern, int, tuple[str, ...], int]] = [(self._pattern, start, (), 0)]
        for pattern, at, numbers, cost in paths:
            for captures in pattern.ends:
                found.append((self._labels[captures[-1][1]], at, _filled(captures[:-1], numbers), cost))
            if not pattern.steps:
                continue
            word_at, spent = text.next_word[at], cost + text.gap_cost[at]
            if text.gap_cost[at] < barrier:
                for word in pattern.words.get(text.folded[word_at : word_at + 1], ()):
                    if text.folded.startswith(word, word_at):
                        paths.append((pattern.after(word), word_at + len(word), numbers, spent))
                if NUMBER in pattern.steps and (number := _DIGITS.match(text.folded, word_at)):
                    # The extra cost lets a pattern that spells out its numbers win over a general one.
                    paths.append((pattern.after(NUMBER), number.end(), (*numbers, number[0]), spent + 1))
            if FREE_GAP in pattern.steps:
                paths.append((pattern.after(FREE_GAP), word_at, numbers, cost))
            gap = text.folded[at:word_at].lstrip(" ")
            if gap and gap[0] in pattern.steps and gap[0] != FREE_GAP:
                paths.append((pattern.after(gap[0]), word_at - len(gap) + 1, numbers, cost))
        return found


def _filled(captures: Captures, numbers: tuple[str, ...]) -> Captures:
    if not numbers:
        return captures
    values = iter(numbers)
    return tuple([(name, value or next(values)) for name, value in captures])
