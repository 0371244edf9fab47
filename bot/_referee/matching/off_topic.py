"""Weighs the signs that a question is about something else, which no list of phrasings could all hold."""

from collections.abc import Sequence

from bot._referee.matching.ideas import ideas
from bot._referee.matching.index import ELSEWHERE, Index
from bot._referee.matching.lexicon import Token

# Beside one of these, another game is likely named only to compare it with this one.
_THIS_GAME = frozenset({"blackjack", "21", "seventeen_rule", "das", "obo", "even_money", "charlie", "here"})
_OF_THE_GAME = (_THIS_GAME - {"here"}) | {
    *("dealer", "ace", "face", "tens", "pair", "card", "deck", "shuffle", "hole", "soft", "hard", "deal"),
    *("hit", "stand", "double", "split", "surrender", "insurance", "bust", "tie", "17", "under_17"),
    *("bj_ratio", "european", "natural", "variant", "place"),
}
_MOST_COUNTED = 4

# In log-odds, set by cross-validation on the phrasings.
_EVERY_WORD_STRANGE = 6.0
_STRANGE_BESIDE_LITTLE = 3.0  # any strange word, with at most one idea of the game
_IDEA_OF_THE_GAME = -2.0
_NO_WORD_STRANGE = -1.0  # given an idea of the game
_OTHER_TOPIC = 7.5
_OTHER_GAME = 20.0
_IN_PASSING = 3.0  # either of those two, in a question that names this game


def doubt(tokens: Sequence[Token], index: Index) -> float:
    """What to add to the log-odds that the question is off-topic."""
    said = set(ideas(tokens))
    words = [token for token in tokens if token.concepts != ("filler",)]
    strange, of_the_game = sum(map(index.is_strange, words)), len(said & _OF_THE_GAME)
    log_odds = _IDEA_OF_THE_GAME * min(of_the_game, _MOST_COUNTED)
    if strange:
        log_odds += _EVERY_WORD_STRANGE * strange / len(words)
        log_odds += _STRANGE_BESIDE_LITTLE if of_the_game <= 1 else 0
    elif of_the_game and said.isdisjoint(ELSEWHERE):
        log_odds += _NO_WORD_STRANGE
    if "other_game" in said:
        log_odds += _OTHER_GAME if said.isdisjoint(_THIS_GAME) else _IN_PASSING
    if "other_topic" in said:
        log_odds += _IN_PASSING if "blackjack" in said else _OTHER_TOPIC
    return log_odds
