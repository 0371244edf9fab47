"""Turns a question into the features by which it is ranked."""

from collections.abc import Sequence
from itertools import combinations, pairwise

from bot._referee.matching.ideas import ideas, relations
from bot._referee.matching.lexicon import Token
from bot._referee.matching.ranking import Features

# Ideas count most, since they carry over between wordings and languages.
_IDEA, _RELATION, _PAIR, _WORD, _WORD_PAIR = 1.0, 0.9, 0.7, 0.35, 0.2
# Ideas that shape a question without being its subject. They are not paired with other ideas.
_MANNER = frozenset({"me", "he", "why", "how", "which", "may", "not", "card", "keep", "only"})
_MOST_PAIRED = 12


def features(tokens: Sequence[Token]) -> Features:
    said = ideas(tokens)
    subjects = sorted([idea for idea in dict.fromkeys(said) if idea not in _MANNER][:_MOST_PAIRED])
    words = [f"'{''.join(token.atoms)}" for token in tokens if token.concepts != ("filler",)]
    return {
        **dict.fromkeys(said, _IDEA),
        **dict.fromkeys(relations(tokens), _RELATION),
        **dict.fromkeys(map("+".join, combinations(subjects, 2)), _PAIR),
        **dict.fromkeys(words, _WORD),
        **dict.fromkeys(map("".join, pairwise(words)), _WORD_PAIR),
    }
