"""The rules that a story names, and the story without them."""

from typing import NamedTuple

from bot._referee.story.tokeniser import tokenise
from bot._referee.story.tokens import CLAUSE_ENDS, PLAYS, Kind, Token
from bot._referee.story.told import Doubts, Unreadable
from rulesets import RulesError, Ruleset, read_rules
from rulesets._mentions import find_rules

_LONGEST_RULE = 10


class Doubted(NamedTuple):
    """Words that may be the table's rule or the very complaint, as in "they paid me 6:5"."""

    words: str
    at: int


class Named(NamedTuple):
    rules: Ruleset
    doubted: list[Doubted]
    tokens: list[Token]

    def settled(self, doubts: Doubts) -> Ruleset:
        rules = self.rules
        for words, at in self.doubted:
            changed = _read(words, rules)
            if changed and changed != rules and doubts.whether("rule", at, words):
                rules = changed
        return rules


def named_rules(text: str, base: Ruleset) -> Named:
    found = find_rules(text, base)
    for conflict in found.conflicts:
        raise Unreadable("two_rules", f"{conflict.first} / {conflict.second}")
    rules, doubted = found.rules, []
    stated = {setting for mention in found.mentions if mention.stated for setting in mention.settings}
    for mention in found.mentions:
        # A comma takes each rule's place, so that what stood on either side does not run together.
        text = text[: mention.start] + ",".ljust(mention.end - mention.start) + text[mention.end :]
        if mention.stated or stated.intersection(mention.settings):
            continue
        if mention.settings == ("decks",):
            rules = _read(mention.words, rules) or rules
        else:
            doubted.append(Doubted(mention.words, mention.start))
    tokens = tokenise(text)
    for token in tokens:
        # The placard reader leaves a sign such as "NS" alone, since in a question it could be anything.
        if token.kind is Kind.UNKNOWN and token.words.isupper() and (signed := _read(token.words, rules)):
            rules, token.kind = signed, Kind.COMMA
    for clause in _clauses(tokens):
        if phrase := _rule_among(clause, text, rules):
            words = text[phrase[0].typed.start : phrase[-1].typed.stop]
            if _is_posted(clause):
                rules = read_rules(words, rules)
            else:
                doubted.append(Doubted(words, phrase[0].start))
            for token in phrase:
                token.kind = Kind.COMMA
        elif _is_unknown_rule(clause):
            raise Unreadable("foreign", text[clause[0].typed.start : clause[-1].typed.stop])
    return Named(rules, doubted, tokens)


def _clauses(tokens: list[Token]) -> list[list[Token]]:
    clauses: list[list[Token]] = [[]]
    for token in tokens:
        if token.kind in CLAUSE_ENDS - {Kind.COLON}:
            clauses[-1] += [token] * (token.kind is Kind.QUESTION)
            clauses.append([])
        else:
            clauses[-1].append(token)
    return clauses


def _is_posted(clause: list[Token]) -> bool:
    return any(token.kind is Kind.TABLE for token in clause) or _is_about_split_blackjack(clause)


def _is_about_split_blackjack(clause: list[Token]) -> bool:
    kinds = {token.kind for token in clause}
    counts = any(token.is_("counts") for token in clause)
    is_general = not kinds & {Kind.ME, Kind.DEALER, Kind.PRONOUN, Kind.ASKS, Kind.QUESTION, Kind.SHOULD}
    return kinds >= {Kind.SPLIT, Kind.BLACKJACK} and counts and is_general


def _is_unknown_rule(clause: list[Token]) -> bool:
    """Whether the table is said to have a rule that would change the result, and that cannot be read."""
    kinds = {token.kind for token in clause}
    subjects = (
        {Kind.PUSH, Kind.DEALER},
        {Kind.PUSH, Kind.LOSE},
        {Kind.DOUBLE, Kind.HIT, Kind.SHOULD},
        {Kind.PAID, Kind.RATIO},
        {Kind.PAID, Kind.DOUBLE},
    )
    return (
        Kind.TABLE in kinds
        and not kinds & {Kind.ASKS, Kind.QUESTION, Kind.SAYS, Kind.ME}
        and any(kinds >= subject for subject in subjects)
    )


def _rule_among(clause: list[Token], text: str, rules: Ruleset) -> list[Token]:
    """A rule in the middle of a sentence about the table, which would otherwise be taken for a play.

    Without such a cue, "should hit soft 17" may be one too.
    """
    kinds = {token.kind for token in clause}
    soft_17 = any(token.spoken and token.spoken.soft and token.spoken.points == 17 for token in clause)
    if not kinds & PLAYS or not (_is_posted(clause) or (soft_17 and Kind.SHOULD in kinds)):
        return []
    for length in range(min(len(clause), _LONGEST_RULE), 0, -1):
        for start in range(len(clause) - length + 1):
            phrase = clause[start : start + length]
            is_worded = length > 1 or phrase[0].kind is Kind.EARLY_SURRENDER
            plays = [token for token in phrase if token.kind in PLAYS]
            if is_worded and plays and _is_rule(phrase, text, rules):
                return phrase
    return []


def _is_rule(phrase: list[Token], text: str, rules: Ruleset) -> bool:
    """Whether it sets something. "Doubled on 11" would, but is a play."""
    words = text[phrase[0].typed.start : phrase[-1].typed.stop]
    kinds = {token.kind for token in phrase}
    is_soft_17 = any(token.spoken and token.spoken.soft for token in phrase) and not any(
        token.is_past for token in phrase
    )
    is_binding = kinds & {Kind.NOT, Kind.SHOULD, Kind.EARLY_SURRENDER} or any(
        token.is_("only") for token in phrase
    )
    is_binding = is_binding or kinds >= {Kind.SPLIT, Kind.BLACKJACK}
    return bool(is_soft_17 or is_binding) and _read(words, rules) is not None


def _read(words: str, rules: Ruleset) -> Ruleset | None:
    try:
        return read_rules(words, rules)
    except RulesError:
        return None
