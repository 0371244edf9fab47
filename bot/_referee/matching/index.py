"""The vocabularies and phrasings of all languages, read once and made ready for questions."""

from collections.abc import Iterator
from functools import cache

from bot._referee.answers.entries import ENTRIES
from bot._referee.matching.atoms import atoms
from bot._referee.matching.features import features
from bot._referee.matching.lexicon import Lexicon, Speller, Token
from bot._referee.matching.ranking import Ranker
from locales import LANGUAGES, text
from locales._catalogue import vocabularies

# The label of the phrasings that no entry answers.
OFF_TOPIC = "off-topic"
_PHRASINGS = ("phrasings.hands", "phrasings.play", "phrasings.table")


class Index:
    def __init__(self) -> None:
        self.lexicon = Lexicon(vocabulary["concepts"] for vocabulary in vocabularies("concepts"))
        examples = [(label, atoms(phrasing)) for label, phrasing in phrasings()]
        self.ranker = Ranker([(label, features(self.lexicon.read(pieces))) for label, pieces in examples])
        terms = self.lexicon.terms
        self._speller = Speller(
            targets=(word for term in terms if not terms[term][0].startswith("other_") for word in term),
            known=(word for pieces in (*terms, *(pieces for _, pieces in examples)) for word in pieces),
        )

    def read(self, question: str) -> list[Token]:
        return self.lexicon.read([self._speller.mend(atom) for atom in atoms(question)])


@cache
def index() -> Index:
    return Index()


def phrasings() -> Iterator[tuple[str, str]]:
    """Each entry, or `OFF_TOPIC`, with each way to ask it."""
    for entry in ENTRIES:
        yield from ((entry, text(language, f"rule.{entry}.question")) for language in LANGUAGES)
    for name in _PHRASINGS:
        for vocabulary in vocabularies(name):
            for label, lines in vocabulary.items():
                yield from ((label, one.strip()) for line in lines.splitlines() for one in line.split("|"))
