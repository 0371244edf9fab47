"""Folds typed text to one spelling, and measures how firmly its separators keep words apart."""

import re
import unicodedata
from collections.abc import Iterator
from functools import cache

from locales._catalogue import vocabularies

# What it costs a phrase to run across a gap. _parser.py prices a phrase between SPACE and LINE, so a
# phrase runs across a line or a stop only when its parts mean nothing by themselves.
JOINT, SPACE, LINE, STOP = 1, 2, 15, 30
_GAPS = {
    **dict.fromkeys("-_:=?", JOINT),
    **dict.fromkeys(' ()[]{}"“”«»「」『』【】《》〈〉`*~〜', SPACE),
    "\n": LINE,
    **dict.fromkeys(",;./\\|+!、。·•・‧●▪", STOP),
}
_LOOKALIKES = {"⁄": "/", "∕": "/", "∶": ":", "−": "-", **dict.fromkeys("'‘’\ufe0e\ufe0f", "")}
# These are signs and not separators: dropping one would turn -1D into 1D, or !DAS into DAS.
_SIGN = re.compile(r"(?<!\w)(?<![0-9] )[-.](?=[0-9])|(?<![\w!])!(?=\w)|(?<=\S )-(?=[a-z])")
_DIGITS = "零一二三四五六七八九"
_NUMERAL = re.compile(r"[a-z]+|(?:[二三四五六七八九]?十|廿)[一二三四五六七八九]?|[零一二三四五六七八九两]")
_LONGEST_QUOTE = 60


class Text:
    """Typed text and its folded form. Positions count in the folded form."""

    def __init__(self, typed: str) -> None:
        self._typed = typed
        pairs = list(_fold(typed))
        self._sources = [source for _, source in pairs]
        self.folded = "".join(character for character, _ in pairs)
        signs = {match.start() for match in _SIGN.finditer(self.folded)}
        # For each position, where the next word starts and what the gap up to it costs.
        self.next_word = list(range(len(pairs) + 1))
        self.gap_cost = [0] * (len(pairs) + 1)
        for at in reversed(range(len(pairs))):
            if self.folded[at] in _GAPS and at not in signs:
                cost = LINE if self.folded.startswith(" - ", at) else _GAPS[self.folded[at]]
                self.next_word[at] = self.next_word[at + 1]
                self.gap_cost[at] = max(cost, self.gap_cost[at + 1])

    def gap(self, at: int) -> str:
        """The separators that start at a position."""
        return self.folded[at : self.next_word[at]]

    def splits_word(self, at: int) -> bool:
        """Whether a position lies between two Latin letters or two digits."""
        pair = self.folded[at - 1 : at + 1] if at else ""
        return len(pair) == 2 and pair.isascii() and (pair.isalpha() or pair.isdigit())

    def typed(self, start: int, end: int) -> str:
        """What was typed for a stretch of the folded form, fit to show in a message."""
        if start == end:
            return ""
        return quoted(self._typed[self._sources[start].start : self._sources[end - 1].stop])


def fold(typed: str) -> str:
    """Lower case, normal width, simplified characters, and digits for number words."""
    return "".join(character for character, _ in _fold(typed))


def is_separator(character: str) -> bool:
    return character in _GAPS


def quoted(typed: str) -> str:
    """One short printable line."""
    line = " ".join(typed[: _LONGEST_QUOTE * 4].split())
    line = "".join(character if character.isprintable() else "\ufffd" for character in line)
    return line if len(line) <= _LONGEST_QUOTE else f"{line[: _LONGEST_QUOTE - 1]}…"


def _fold(typed: str) -> Iterator[tuple[str, range]]:
    """Each folded character, with the typed positions that it came from."""
    pairs = [(plain, range(at, at + 1)) for at, character in enumerate(typed) for plain in _plain(character)]
    letters = "".join(character for character, _ in pairs)
    done = 0
    for match in _NUMERAL.finditer(letters):
        if (number := _number(match[0])) is None:
            continue
        start, end = match.span()
        # A space keeps 二賠三六副牌 from running together as 36.
        before = " " if letters[start - 1 : start].isnumeric() else ""
        after = " " if letters[end : end + 1].isnumeric() else ""
        source = range(pairs[start][1].start, pairs[end - 1][1].stop)
        yield from pairs[done:start]
        yield from ((digit, source) for digit in f"{before}{number}{after}")
        done = end
    yield from pairs[done:]


def _plain(character: str) -> str:
    if character in "\n\r\v\f\x85\u2028\u2029":
        return "\n"
    if character.isspace():
        return " "
    match unicodedata.category(character):
        case "Cf":
            return ""
        case "Pd" if character != "〜":
            return "-"
    return unicodedata.normalize("NFKC", character).casefold().translate(_spellings())


def _number(word: str) -> int | None:
    if word.isascii():
        return _number_words().get(word)
    tens, ten, units = word.replace("廿", "二十").replace("两", "二").rpartition("十")
    return (10 * _DIGITS.index(tens or "一") if ten else 0) + _DIGITS.index(units or "零")


@cache
def _spellings() -> dict[int, str]:
    spellings = dict(_LOOKALIKES)
    for vocabulary in vocabularies("placard"):
        spellings.update({pair[0]: pair[1] for pair in vocabulary.get("characters", "").split()})
    return str.maketrans(spellings)


@cache
def _number_words() -> dict[str, int]:
    return {
        word: number
        for vocabulary in vocabularies("placard")
        for word, number in vocabulary.get("numbers", {}).items()
    }
