"""Reads atoms as concepts, by the longest term at each place, and mends slips of the keyboard."""

import re
from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from bot._referee.matching.atoms import atoms

_CHOICE = re.compile(r"\(([^()]*)\)")
_SHORTEST_MENDED, _LONG_WORD, _LONGEST_MENDED = 4, 8, 20


class Token(NamedTuple):
    """A term and its concepts, or a lone atom and none."""

    atoms: tuple[str, ...]
    concepts: tuple[str, ...]


class Lexicon:
    def __init__(self, tables: Iterable[Mapping[str, str]]) -> None:
        """Each table gives the terms of some concepts, as the vocabulary files write them."""
        self.terms: dict[tuple[str, ...], tuple[str, ...]] = {}
        for table in tables:
            for concept, terms in table.items():
                for term in spelled_out(terms):
                    key = tuple(atoms(term))
                    if concept not in (known := self.terms.get(key, ())):
                        self.terms[key] = (*known, concept)
        self._beginnings = {term[:end] for term in self.terms for end in range(1, len(term) + 1)}

    def read(self, pieces: Iterable[str]) -> list[Token]:
        tokens, at, whole = [], 0, tuple(pieces)
        while at < len(whole):
            tokens.append(self.token_at(whole, at))
            at += len(tokens[-1].atoms)
        return tokens

    def token_at(self, pieces: tuple[str, ...], at: int) -> Token:
        term, end = pieces[at : at + 1], at + 1
        while end <= len(pieces) and (longer := pieces[at:end]) in self._beginnings:
            if longer in self.terms:
                term = longer
            end += 1
        return Token(term, self.terms.get(term, ()))


class Speller:
    """Mends an unknown English word that is one slip away from a word that matters."""

    def __init__(self, targets: Iterable[str], known: Iterable[str]) -> None:
        """Where a slip could be either of two targets, the earlier wins."""
        self._known = frozenset(known)
        self._nearest: dict[str, str] = {}
        for word in targets:
            if word.isascii() and word.isalpha() and len(word) >= _SHORTEST_MENDED:
                for near in (word, *_without_a_letter(word)):
                    self._nearest.setdefault(near, word)

    def mend(self, word: str) -> str:
        if word in self._known or not _SHORTEST_MENDED <= len(word) <= _LONGEST_MENDED or not word.isalpha():
            return word
        # A slip in the ending of a long word keeps that ending from being cut off: "doubilng".
        stems = (word, word[:-1], word[:-2]) if len(word) >= _LONG_WORD else (word,)
        for stem in stems:
            for near in (stem, *_without_a_letter(stem)):
                target = self._nearest.get(near, "")
                if target and _is_slip(stem, target):
                    return target
        return word


def spelled_out(terms: str) -> Iterator[str]:
    """Each term of a list such as `stand, (go|went) over`."""
    for term in filter(None, map(str.strip, terms.split(","))):
        if choice := _CHOICE.search(term):
            for option in choice[1].split("|"):
                yield from spelled_out(term[: choice.start()] + option + term[choice.end() :])
        else:
            yield term


def _is_slip(word: str, target: str) -> bool:
    """Swapped letters always are. Other changes to a short word too often make another: "trick", "truck"."""
    if sorted(word) == sorted(target):
        return True
    return max(len(word), len(target)) > _SHORTEST_MENDED + (len(word) == len(target))


def _without_a_letter(word: str) -> Iterator[str]:
    """The first letter stays, since people seldom miss it."""
    return (word[:at] + word[at + 1 :] for at in range(1, len(word)))
