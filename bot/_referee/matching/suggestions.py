"""Autocomplete: the entries to offer for text that is still being typed."""

from functools import cache

from bot._referee.answers.entries import ENTRIES
from bot._referee.matching.decision import MAX_QUESTION
from bot._referee.matching.features import features
from bot._referee.matching.index import OFF_TOPIC, index
from bot._referee.matching.ranking import chances
from bot._referee.matching.scripts import fold
from bot._referee.matching.support import asks_for_support
from locales import Language, text

MOST_SUGGESTIONS = 25  # Discord shows no more


def suggest(typed: str, language: Language) -> list[str]:
    """Entry ids, best first. With nothing to go on, they are a tour of the entries."""
    typed = typed[:MAX_QUESTION]
    wanted = " ".join(fold(typed).lower().split())
    if not wanted:
        return _tour()
    if asks_for_support(typed):
        return ["responsible-play"]
    titled = [entry for entry, title in _titles(language).items() if wanted in title]
    scores = index().ranker.scores(features(index().read(typed)))
    ranked = [label for label in chances(scores) if label != OFF_TOPIC and scores[label] > 0]
    return list(dict.fromkeys(titled + ranked))[:MOST_SUGGESTIONS] or _tour()


def _tour() -> list[str]:
    """The summary, and then the first entry for each question of the rulebook's FAQ."""
    firsts = {entry.faq or 0: entry.id for entry in reversed(list(ENTRIES.values()))}
    return [firsts[number] for number in sorted(firsts)][:MOST_SUGGESTIONS]


@cache
def _titles(language: Language) -> dict[str, str]:
    return {entry: fold(text(language, f"rule.{entry}.question")).lower() for entry in ENTRIES}
