"""Hears a call for help to stop gambling, or a sign of harm. It comes before any ranking."""

from functools import cache

from bot._referee.matching.atoms import atoms
from bot._referee.matching.lexicon import Lexicon, Speller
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


def asks_for_support(text: str) -> bool:
    lexicon, speller = _vocabulary()
    pieces = tuple(map(speller.mend, atoms(text)))
    # A plea counts even where a milder cue that starts earlier overlaps it.
    if any("plea" in lexicon.token_at(pieces, at).concepts for at in range(len(pieces))):
        return True
    cues = {cue for token in lexicon.read(pieces) for cue in token.concepts}
    signs = _SIGNS if "hand" in cues else _SIGNS + _SIGNS_AWAY_FROM_PLAY
    return any(sign <= cues for sign in signs)


@cache
def _vocabulary() -> tuple[Lexicon, Speller]:
    lexicon = Lexicon(vocabulary["cues"] for vocabulary in vocabularies("support"))
    words = [word for term in lexicon.terms for word in term]
    # Only long words are mended: a slip in a short one is too often another word.
    return lexicon, Speller(targets=(word for word in words if len(word) > 5 or word == "gambl"), known=words)
