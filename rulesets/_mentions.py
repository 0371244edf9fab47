"""Finds the rules that a question or a story names in passing."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cache

import msgspec

from rulesets._automaton import Finder
from rulesets._clause import Claim, Clause
from rulesets._grammar import compiler, merged
from rulesets._parser import parse
from rulesets._prose import Prose
from rulesets._reader import agreed, applied
from rulesets._ruleset import CLASSIC, RulesError, Ruleset
from rulesets._text import LINE, Text

# Discord's longest message. Whatever lies beyond it is left unread.
LONGEST_PROSE = 4000


class Mention(msgspec.Struct, frozen=True):
    """A rule's words as typed, their place in the text, and the settings (or "preset") that they are about.

    `stated` is false for a sign that is only asked about or denied, as in "is it 6:5?". That changes no rule.
    """

    words: str
    start: int
    end: int
    settings: tuple[str, ...]
    stated: bool


class Conflict(msgspec.Struct, frozen=True):
    """Two mentions that give one setting (or "preset") different values, as in "S17 vs H17"."""

    setting: str
    first: str
    second: str


class Found(msgspec.Struct, frozen=True):
    """`rest` is the text with spaces over each mention, so every other character keeps its position."""

    rules: Ruleset
    rest: str
    mentions: tuple[Mention, ...] = ()
    conflicts: tuple[Conflict, ...] = ()


def find_rules(text: str, base: Ruleset = CLASSIC) -> Found:
    """`base` with the rules that `text` names. A setting in conflict stays as it is. Never raises."""
    folded = Text(text[:LONGEST_PROSE])
    rest = text
    mentions = []
    claims: defaultdict[str, list[tuple[Claim, str]]] = defaultdict(list)
    for clause, stated in _clauses(folded):
        span = folded.source(clause.start, clause.end)
        rest = rest[: span.start] + " " * (span.stop - span.start) + rest[span.stop :]
        mentions.append(Mention(text[span], span.start, span.stop, clause.settings, stated))
        for claim in clause.claims() if stated else ():
            claims[claim.setting].append((claim, text[span]))
    kept: list[tuple[Claim, str]] = []
    conflicts = []
    for setting, made in claims.items():
        strongest = [(claim, words) for claim, words in made if not claim.implied] or made
        try:
            agreed(strongest)
        except RulesError as error:
            conflicts.append(Conflict(setting, str(error.facts["first"]), str(error.facts["second"])))
        else:
            kept += strongest
    rules = applied(kept, base)
    # A preset must not settle a setting that is in conflict.
    unsettled = {
        each.setting: getattr(base, each.setting) for each in conflicts if hasattr(base, each.setting)
    }
    if unsettled:
        rules = msgspec.structs.replace(rules, **unsettled)
    return Found(rules, rest, tuple(mentions), tuple(conflicts))


def _clauses(text: Text) -> list[tuple[Clause, bool]]:
    """Each rule that is named or described, in order, and whether it is stated."""
    named = list(Prose(text).rules())
    described = [
        (clause, True)
        for clause in _described(text)
        if not any(other.start < clause.end and clause.start < other.end for other, _ in named)
    ]
    return sorted(named + described, key=lambda found: found[0].start)


def _described(text: Text) -> Iterator[Clause]:
    at = text.next_word[0]
    while at < len(text.folded):
        found = [match for match in _descriptions().matches(text, at, LINE) if not text.splits_word(match[1])]
        end = text.word_end(at)
        if found:
            clause, end, _, _ = max(found, key=lambda match: match[1])
            yield msgspec.structs.replace(clause, start=at, end=end)
        at = text.next_word[end]


@cache
def _descriptions() -> Finder[Clause]:
    """Each description, after the words that make it a supposition, with the clause of its placard."""
    supposing = merged("cues", "mentions")["supposing"]
    return Finder(
        (compiler().compile(f"({supposing}) ({source})"), parse(Text(placard))[0])
        for placard, source in merged("descriptions", "mentions").items()
    )
