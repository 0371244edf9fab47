"""Whether a yes to an entry's own question is a yes to the question that was typed.

"Do I lose if we both bust?" finds the entry "Is it a tie if we both bust?", whose answer is no.
"""

from functools import cache
from typing import NamedTuple

from bot._referee.matching.ideas import ideas, relations
from bot._referee.matching.index import index
from bot._referee.matching.titles import title
from locales import LANGUAGES

# Adding or dropping one of these can turn a question round.
_TURNING = frozenset(
    {"may", "must", "not", "only", "win", "lose", "tie", "bust", "blackjack", "choose", "peek"}
    | {"hit", "stand", "double", "split", "surrender", "insurance"}
)
_NEUTRAL = frozenset(
    {"me", "he", "here", "table", "game", "card", "hand", "after", "since", "keep", "pair", "rule", "worth"}
)


class _Wording(NamedTuple):
    turning: frozenset[str]
    """The turning ideas, and the order of any two moves."""
    rest: frozenset[str]
    """Other ideas, and the words that stand for none."""


def is_put_as(question: str, entry: str) -> bool:
    """True only if it turns on the same ideas as the entry's question, and brings in nothing of its own."""
    typed = _wording(question)
    return any(typed.turning == own.turning and typed.rest <= own.rest for own in _own_wordings(entry))


@cache
def _own_wordings(entry: str) -> tuple[_Wording, ...]:
    # A sign before a colon is a label: "DAS: can I double after a split?"
    return tuple(
        _wording(title(entry, language).replace("：", ": ").split(": ")[-1]) for language in LANGUAGES
    )


def _wording(question: str) -> _Wording:
    tokens = index().read(question)
    said = frozenset(ideas(tokens))
    orders = {one for one in relations(tokens) if set(one.split(">")) <= _TURNING}
    words = {token.atoms[0] for token in tokens if not token.concepts and token.atoms[0].isalpha()}
    return _Wording(said & _TURNING | orders, said - _TURNING - _NEUTRAL | words)
