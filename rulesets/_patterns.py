"""The pattern language of the placard vocabulary, which locales/en/vocabulary/placard.toml describes.

A pattern gives all of its matches at a position at once, and is tried there only once. So nothing
backtracks, and the work grows in step with the length of the text.
"""

import re
from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Iterable, Mapping

from rulesets._text import Text, fold, is_separator

Captures = tuple[tuple[str, str], ...]
# Where a match ends and what it captured, with the cost of the gaps that it ran across.
Matches = dict[tuple[int, Captures], int]

_TOKEN = re.compile(r"<\w+>|\{[\w=.]+\}|[()\[\]|~]|[^\s()\[\]|~<{]+|\S")
_PIECE = re.compile(r"[a-z]+\??|[0-9]+|\S")
_NUMBER = re.compile(r"[0-9]+(?:\.[0-9]+)?")


class Scan:
    """One text, and the matches found in it so far."""

    def __init__(self, text: Text) -> None:
        self.text = text
        self._initials = [text.folded[word : word + 1] for word in text.next_word]
        self._found: dict[tuple[Pattern, int], Matches] = {}

    def matches(self, pattern: "Pattern", at: int) -> Matches:
        if pattern.needs_word and self._initials[at] not in pattern.initials:
            return {}
        if (pattern, at) not in self._found:
            self._found[pattern, at] = pattern.match(self, at)
        return self._found[pattern, at]


class Pattern(ABC):
    # Knowing what a match's first word can begin with, and that it must have one, spares most attempts.
    initials: frozenset[str] = frozenset()
    needs_word = False

    @abstractmethod
    def match(self, scan: Scan, at: int) -> Matches: ...


class _Word(Pattern):
    needs_word = True

    def __init__(self, word: str) -> None:
        self._word = word
        self.initials = frozenset(word[0])

    def match(self, scan: Scan, at: int) -> Matches:
        start = scan.text.next_word[at]
        if not scan.text.folded.startswith(self._word, start):
            return {}
        return {(start + len(self._word), ()): scan.text.gap_cost[at]}


class _Separator(Pattern):
    """A separator that has to be there, such as the colon of a ratio."""

    def __init__(self, separator: str) -> None:
        self._separator = separator

    def match(self, scan: Scan, at: int) -> Matches:
        spaces, found, _ = scan.text.gap(at).partition(self._separator)
        return {(at + len(spaces) + 1, ()): 0} if found and not spaces.strip(" ") else {}


class _FreeGap(Pattern):
    def match(self, scan: Scan, at: int) -> Matches:
        return {(scan.text.next_word[at], ()): 0}


class _Number(Pattern):
    initials = frozenset("0123456789")
    needs_word = True

    def __init__(self, name: str) -> None:
        self._name = name

    def match(self, scan: Scan, at: int) -> Matches:
        number = _NUMBER.match(scan.text.folded, scan.text.next_word[at])
        if not number:
            return {}
        # The extra cost lets a pattern that spells out its numbers be an exception to a general one.
        return {(number.end(), ((self._name, number[0]),)): scan.text.gap_cost[at] + 1}


class _Constant(Pattern):
    """Matches no text."""

    def __init__(self, *captures: tuple[str, str]) -> None:
        self._captures = captures

    def match(self, scan: Scan, at: int) -> Matches:
        return {(at, self._captures): 0}


class _Choice(Pattern):
    def __init__(self, options: Iterable[Pattern]) -> None:
        self._options = tuple(options)
        self.initials = frozenset().union(*(option.initials for option in self._options))
        self.needs_word = all(option.needs_word for option in self._options)

    def match(self, scan: Scan, at: int) -> Matches:
        found: Matches = {}
        for option in self._options:
            for match, cost in scan.matches(option, at).items():
                found[match] = min(cost, found.get(match, cost))
        return found


class _Sequence(Pattern):
    def __init__(self, parts: Iterable[Pattern]) -> None:
        self._parts = tuple(parts)
        for part in self._parts:
            if not self.needs_word:
                self.initials |= part.initials
                self.needs_word = part.needs_word

    def match(self, scan: Scan, at: int) -> Matches:
        found: Matches = {(at, ()): 0}
        for part in self._parts:
            so_far, found = found, {}
            for (middle, captures), spent in so_far.items():
                for (end, more), cost in scan.matches(part, middle).items():
                    match = (end, captures + more)
                    found[match] = min(spent + cost, found.get(match, spent + cost))
            if not found:
                break
        return found


class Compiler:
    """Turns the text of a pattern into a `Pattern`. `terms` are the patterns that `<name>` stands for."""

    def __init__(self, terms: Mapping[str, str]) -> None:
        self._terms = terms
        self._compiled: dict[str, Pattern] = {}

    def compile(self, source: str) -> Pattern:
        if source not in self._compiled:
            tokens = deque([*_TOKEN.findall(source), ""])
            self._compiled[source] = self._choice(tokens, closer="")
        return self._compiled[source]

    def _choice(self, tokens: deque[str], closer: str) -> Pattern:
        options: list[list[Pattern]] = [[]]
        while (token := tokens.popleft()) != closer:
            if token == "|":
                options.append([])
            else:
                options[-1].extend(self._parts(token, tokens))
        sequences = [parts[0] if len(parts) == 1 else _Sequence(parts) for parts in options]
        return sequences[0] if len(sequences) == 1 else _Choice(sequences)

    def _parts(self, token: str, tokens: deque[str]) -> list[Pattern]:
        match token[:1]:
            case "(":
                return [self._choice(tokens, ")")]
            case "[":
                return [_Choice([self._choice(tokens, "]"), _Constant()])]
            case "<":
                return [self.compile(self._terms[token[1:-1]])]
            case "{":
                name, _, value = token[1:-1].partition("=")
                return [_Constant((name, value)) if value else _Number(name)]
            case "~":
                return [_FreeGap()]
            case ")" | "]" | "":
                raise ValueError(f"unbalanced brackets before {' '.join(tokens)!r}")
        return [_piece(piece) for piece in _PIECE.findall(fold(token))]


def _piece(piece: str) -> Pattern:
    if is_separator(piece):
        return _Separator(piece)
    if piece.endswith("?"):
        return _Choice([_Word(piece[:-1]), _Word(piece[:-2])])
    return _Word(piece)
