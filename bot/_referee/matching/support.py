"""Hears a call for help to stop gambling, or a sign of harm. It overrules any entry.

Listed cues catch the plain ones for certain. A ranker, fitted to `pleas.toml`, catches those in other words.
"""

from collections.abc import Sequence
from functools import cache
from itertools import combinations, pairwise

from bot._referee.matching.atoms import atoms
from bot._referee.matching.index import OFF_TOPIC, labelled_in, mixed, phrasings
from bot._referee.matching.lexicon import Lexicon, Speller, Token
from bot._referee.matching.ranking import Features, Ranker
from locales._catalogue import vocabularies

# Short of a plea, a text must hold both cues of one of these. The vocabulary files give their words.
_SIGNS = ({"harm", "losing"}, *({"gambling", cue} for cue in ("urge", "quit", "harm", "distress")))
# These are also said of a hand ("I can't stop hitting"), so they count only where no hand is spoken of.
_SIGNS_AWAY_FROM_PLAY = (
    {"urge"},
    {"distress", "losing"},
    *({"gambling", cue} for cue in ("help", "losing", "person")),
    *({"playing", cue} for cue in ("quit", "harm", "distress")),
)
_SUPPORT = "support"
_CUE, _CUE_PAIR, _WORD, _WORD_PAIR = 1.0, 0.7, 0.5, 0.35
# The log-odds that support needs over a rules question and over small talk. The less
# the cues tell, the more it needs, and more again where it would displace an answer.
_LEAD, _LEAD_IF_UNTELLING, _LEAD_OVER_ANSWER, _LEAD_WITHOUT_CUES = 0.0, 1.2, 2.5, 4.0
_UNTELLING = frozenset({"person", "playing", "hand", "nothing"})
_FEWEST_ATOMS = 4  # in a shorter text one word would decide


def asks_for_support(text: str, *, has_answer: bool = False) -> bool:
    lexicon, speller = _vocabulary()
    pieces = tuple(map(speller.mend, atoms(text)))
    # A plea counts even where a milder cue that starts earlier overlaps it.
    if any("plea" in lexicon.token_at(pieces, at).concepts for at in range(len(pieces))):
        return True
    tokens = lexicon.read(pieces)
    cues = {cue for token in tokens for cue in token.concepts}
    signs = _SIGNS if "hand" in cues else _SIGNS + _SIGNS_AWAY_FROM_PLAY
    if any(sign <= cues for sign in signs):
        return True
    return len(pieces) >= _FEWEST_ATOMS and _lead(tokens) >= _lead_needed(cues, has_answer=has_answer)


def _lead_needed(cues: set[str], *, has_answer: bool) -> float:
    if not cues:
        return _LEAD_WITHOUT_CUES
    if has_answer:
        return _LEAD_OVER_ANSWER
    return _LEAD_IF_UNTELLING if cues <= _UNTELLING else _LEAD


def _lead(tokens: Sequence[Token]) -> float:
    scores = _ranker().scores(_features(tokens))
    return scores.pop(_SUPPORT) - max(scores.values())


def _features(tokens: Sequence[Token]) -> Features:
    cues = sorted({cue for token in tokens for cue in token.concepts})
    words = [f"'{atom}" for token in tokens for atom in token.atoms]
    return {
        **dict.fromkeys(cues, _CUE),
        **dict.fromkeys(map("+".join, combinations(cues, 2)), _CUE_PAIR),
        **dict.fromkeys(words, _WORD),
        **dict.fromkeys(map("".join, pairwise(words)), _WORD_PAIR),
    }


@cache
def _ranker() -> Ranker:
    lexicon, _ = _vocabulary()
    others = ((OFF_TOPIC if label == OFF_TOPIC else "rules", text) for label, text in phrasings())
    examples = mixed([*labelled_in("pleas"), *others])
    return Ranker([(label, _features(lexicon.read(atoms(text)))) for label, text in examples])


@cache
def _vocabulary() -> tuple[Lexicon, Speller]:
    lexicon = Lexicon(vocabulary["cues"] for vocabulary in vocabularies("support"))
    words = [word for term in lexicon.terms for word in term]
    # Only long words are mended: a slip in a short one is too often another word.
    return lexicon, Speller(targets=(word for word in words if len(word) > 5 or word == "gambl"), known=words)
