"""Turns a question into the features by which it is compared with the phrasings."""

from collections.abc import Sequence
from itertools import combinations, pairwise

from bot._referee.matching.ideas import ideas, relations
from bot._referee.matching.lexicon import Token

# Ideas that shape a question without being its subject. They are not paired with other ideas.
_MANNER = frozenset({"me", "he", "why", "how", "which", "may", "not", "card", "keep", "only"})
_MOST_PAIRED = 12


def features(tokens: Sequence[Token]) -> set[str]:
    """Each feature starts with a letter for its kind."""
    said = ideas(tokens)
    subjects = sorted([idea for idea in dict.fromkeys(said) if idea not in _MANNER][:_MOST_PAIRED])
    words = ["".join(token.atoms) for token in tokens if token.concepts != ("filler",)]
    return {
        *(f"i{idea}" for idea in said),
        *(f"r{relation}" for relation in relations(said)),
        *(f"p{first} {second}" for first, second in combinations(subjects, 2)),
        *(f"s{first} {second}" for first, second in pairwise(said)),
        *(f"w{word}" for word in words),
        *(f"b{first} {second}" for first, second in pairwise(words)),
    }
