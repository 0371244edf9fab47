"""From text to every story that it could be telling."""

import copy
from collections.abc import Iterator

import msgspec

from bot._referee.story.money import place_amounts
from bot._referee.story.phrases import join_phrases
from bot._referee.story.scopes import keep_what_happened
from bot._referee.story.sides import name_sides
from bot._referee.story.teller import Teller
from bot._referee.story.tokens import Kind, Token, tokenise
from bot._referee.story.told import Doubts, Story, Unreadable
from bot.engine import Refusal
from rulesets import RulesError, Ruleset, read_rules
from rulesets._mentions import Found, find_rules

LONGEST_STORY = 2_000
_MOST_READINGS = 32


def read_story(text: str, rules: Ruleset) -> list[Story]:
    """A story for each way of settling the doubts in the text. Raises Unreadable if there is none."""
    if len(text) > LONGEST_STORY:
        raise Refusal("story_too_long", high=LONGEST_STORY)
    found = find_rules(text, rules)
    for conflict in found.conflicts:
        raise Unreadable("two_rules", f"{conflict.first} / {conflict.second}")
    tokens = tokenise(_without_rules(text, found))
    readings = list(_readings(tokens, found))
    stories = [reading for reading in readings if isinstance(reading, Story)]
    if not stories:
        raise next(reading for reading in readings if isinstance(reading, Unreadable))
    return stories


def _without_rules(text: str, found: Found) -> str:
    """A comma takes each rule's place, so that what stood on either side does not run together."""
    for mention in found.mentions:
        text = text[: mention.start] + ",".ljust(mention.end - mention.start) + text[mention.end :]
    return text


def _readings(tokens: list[Token], found: Found) -> Iterator[Story | Unreadable]:
    """Reads once for each sequence of answers, depth first."""
    script: tuple[bool, ...] = ()
    for _ in range(_MOST_READINGS):
        doubts = Doubts(script)
        try:
            yield _story([copy.copy(token) for token in tokens], found, doubts)
        except Unreadable as unreadable:
            yield unreadable
        answers = list(doubts.settled.values())
        if True not in answers:
            return
        last_yes = len(answers) - 1 - answers[::-1].index(True)
        script = (*answers[:last_yes], False)
    raise Unreadable("tangled")


def _story(tokens: list[Token], found: Found, doubts: Doubts) -> Story:
    tokens = place_amounts(join_phrases(tokens, doubts), doubts)
    tokens = name_sides(keep_what_happened(tokens, doubts), doubts)
    seats, dealer = Teller(doubts).follow(tokens)
    rules = _rules(found, doubts)
    if rules.surrender in ("late", "none") and any(token.kind is Kind.EARLY_SURRENDER for token in tokens):
        rules = msgspec.structs.replace(rules, surrender="early")
    rounded = any(token.amount.rounded for token in tokens if token.amount)
    return Story(rules, seats, dealer, doubts.settled, rounded)


def _rules(found: Found, doubts: Doubts) -> Ruleset:
    """ "They paid me 6:5" may be the table's rule or the very complaint."""
    stated = {setting for mention in found.mentions if mention.stated for setting in mention.settings}
    rules = found.rules
    for mention in found.mentions:
        if mention.stated or stated.intersection(mention.settings):
            continue
        try:
            doubted = read_rules(mention.words, rules)
        except RulesError:
            continue
        if doubted != rules and doubts.whether("rule", mention.start, mention.words):
            rules = doubted
    return rules
