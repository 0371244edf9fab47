"""Decides whether to answer a question, offer a choice, decline it or offer support."""

from typing import Literal, NamedTuple

from bot._referee.matching.features import features
from bot._referee.matching.index import OFF_TOPIC, index
from bot._referee.matching.support import asks_for_support

Status = Literal["answered", "unsure", "not_covered", "support"]

MAX_QUESTION = 500
_OFFERED = 3


class Match(NamedTuple):
    """`entries` holds the best three, best first. It is empty for `not_covered` and `support`."""

    status: Status
    entries: tuple[str, ...] = ()


def match(question: str) -> Match:
    """What to do with a question. Only its first `MAX_QUESTION` characters are read."""
    question = question[:MAX_QUESTION]
    if asks_for_support(question):
        return Match("support")
    tokens = index().read(question)
    concepts = {concept for token in tokens for concept in token.concepts}
    if concepts & {"other_game", "other_topic"} and "blackjack" not in concepts:
        return Match("not_covered")
    ranked = index().ranker.rank(features(tokens))
    if not ranked or ranked[0][0] == OFF_TOPIC or ranked[0][1] < 0.1:
        return Match("not_covered")
    return Match("answered", tuple(label for label, _ in ranked if label != OFF_TOPIC)[:_OFFERED])
