"""Which case comes next."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from random import Random

from bot._referee.quiz.case import Case
from bot._referee.quiz.deck import Deck
from bot._referee.quiz.mistakes import with_choices
from bot._referee.quiz.situations import SITUATIONS, TRICKY, Situation
from bot.engine import Refusal
from rulesets import Ruleset

# Some situations come up only with the right cards, such as an upcard under which the dealer does not peek.
_TRIES = 4


def next_case(rules: Ruleset, asked: Sequence[str], chance: Random, *, tricky: bool) -> tuple[str, Case]:
    """A case and its situation's name, given the names so far. What this table cannot deal is passed over."""
    for name, situation in _candidates(asked, chance, tricky):
        for _ in range(_TRIES):
            with suppress(Refusal):
                return name, with_choices(rules, situation(Deck(rules, chance)), chance)
    raise AssertionError("Every table can ask what a hand counts")


def _candidates(asked: Sequence[str], chance: Random, tricky: bool) -> Iterator[tuple[str, Situation]]:
    """The tricky cases in order, and then whatever has come up least, by topic and within it."""
    if tricky:
        yield from ((name, situation) for name, situation in TRICKY.items() if name not in asked)
    by_topic = sorted(SITUATIONS, key=lambda topic: (sum(name in topic for name in asked), chance.random()))
    for topic in by_topic:
        yield from sorted(topic.items(), key=lambda entry: (asked.count(entry[0]), chance.random()))
