"""Cuts text into atoms: English stems, numbers in figures, and single Chinese characters."""

import re
from functools import lru_cache

from bot._referee.amount_words import meanings
from bot._referee.matching.scripts import HAN, fold
from bot._referee.numerals import read_numeral
from locales._catalogue import vocabularies

_UNIT = "[一二三四五六七八九]"
_NUMERAL = rf"[两一二三四五六七八九][百千](?:{_UNIT}十?)?|(?:[二三四五六七八九]?十|廿){_UNIT}?|{_UNIT}|两"
_FIGURES = r"(?:10|[2-9])s\b|[0-9]+(?:\.[0-9]+)?|(?<=[0-9])[:/](?=[0-9])"
_ATOM = re.compile(f"[a-z]+|{_FIGURES}|{_NUMERAL}|[{HAN}$%]")
_APOSTROPHE = re.compile("['’‘`]")
_TWENTY_ONE = re.compile(r"twenty[ -]?(?:one|1)\b")
# The letter A is an ace, not the article, when it is capital, is joined to a card, or has no noun after it.
_ACE = re.compile(
    r"""(?<![A-Za-z])(?:
        [Aa](?!\ *[A-Za-z0-9"“])
      | [Aa](?=[0-9])
      | (?<=[^\x00-\x7f])[Aa](?![A-Za-z])
      | (?<=[Aa]n\ )[Aa](?![A-Za-z])
      | [Aa](?=\ (?:and|n|is|as|or|plus|counts?|worth|[AaKkQqJj]|[0-9]+\ [0-9]+)\b)
      | A(?=\ (?:[0-9]|[a-z]))(?<!^A)
      | ^[Aa](?=\ [0-9]+\b(?!\ card))
    )""",
    re.VERBOSE,
)
# Cards typed with nothing between them, such as KQ or AA8.
_RUN_OF_CARDS = re.compile(r"(?<![a-z])(?:[akqj]{2,4}|tt)(?![a-z])")
_SUITED_CARD = re.compile(r"\b([2-9kqj]|10)[hdcs] ?([2-9kqj]|10)[hdcs]\b")
_RANKS = {"a": "ace", "t": "10"}
_ENDING = re.compile(r"(?<=[a-z]{3})(?:ing|ed|(?<![su])s)$")
_LAST_LETTER = re.compile(r"(?<=[a-z]{3})e$|(?<=([b-df-hj-kmnp-rt-z]))\1$")
_HELD_KEY = re.compile(r"([a-z])\1{2,}")


def atoms(text: str) -> list[str]:
    lower = _ACE.sub(" ace ", _APOSTROPHE.sub("", fold(text))).lower()
    lower = _SUITED_CARD.sub(r"\1 \2", _TWENTY_ONE.sub("21", lower))
    lower = _RUN_OF_CARDS.sub(lambda run: "".join(f" {_RANKS.get(rank, rank)} " for rank in run[0]), lower)
    return [atom for piece in _ATOM.findall(lower) for atom in _respelled(piece)]


@lru_cache(maxsize=8192)
def _respelled(piece: str) -> tuple[str, ...]:
    for vocabulary in vocabularies("concepts"):
        if spelling := vocabulary.get("spellings", {}).get(piece):
            return tuple(map(_atom, _ATOM.findall(spelling)))
    return (_atom(piece),)


def _atom(piece: str) -> str:
    if not piece.isascii():
        return str(read_numeral(piece) or piece) if re.fullmatch(_NUMERAL, piece) else piece
    if not piece.isalpha():
        return piece
    numbers = meanings("numbers")
    for word in (piece, piece.removesuffix("s"), piece.removesuffix("es")):
        # Only a card comes in the plural: "eights" is a pair, which the s keeps apart from one eight.
        if word in numbers:
            return f"{numbers[word]}{'' if word == piece else 's'}"
    return _LAST_LETTER.sub("", _ENDING.sub("", _HELD_KEY.sub(r"\1", piece)))
