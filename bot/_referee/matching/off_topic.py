"""Weighs the signs that a question is about something else, which no list of phrasings could all hold."""

from collections.abc import Sequence

from bot._referee.matching.ideas import ideas
from bot._referee.matching.index import Index
from bot._referee.matching.lexicon import Token

# Beside one of these, another game is likely named only to compare it with this one.
_THIS_GAME = frozenset({"blackjack", "21", "seventeen_rule", "das", "obo", "even_money", "charlie", "here"})
_OF_THE_GAME = (_THIS_GAME - {"here"}) | {
    *("dealer", "ace", "face", "tens", "pair", "card", "deck", "shuffle", "hole", "soft", "hard", "deal"),
    *("hit", "stand", "double", "split", "surrender", "insurance", "bust", "tie", "17", "under_17"),
    "bj_ratio",
}
_MOST_COUNTED = 4

# In log-odds, rounded from a regression on cross-validated phrasings.
_EVERY_WORD_STRANGE = 12.0
_IDEA_OF_THE_GAME = -1.7
_OTHER_TOPIC = 7.5
_OTHER_GAME = 20.0
_COMPARED_GAME = 3.0


def doubt(tokens: Sequence[Token], index: Index) -> float:
    """What to add to the log-odds that the question is off-topic."""
    said = set(ideas(tokens))
    words = [token for token in tokens if token.concepts != ("filler",)]
    log_odds = _EVERY_WORD_STRANGE * sum(map(index.is_strange, words)) / max(len(words), 1)
    log_odds += _IDEA_OF_THE_GAME * min(len(said & _OF_THE_GAME), _MOST_COUNTED)
    if "other_game" in said:
        log_odds += _OTHER_GAME if said.isdisjoint(_THIS_GAME) else _COMPARED_GAME
    return log_odds + (_OTHER_TOPIC if "other_topic" in said else 0)
