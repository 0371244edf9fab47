"""Every phrase that a placard may hold: those of the vocabulary, `key=value`, and the presets' names."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from functools import cache
from typing import Literal

import msgspec

from locales._catalogue import vocabularies
from rulesets._patterns import Compiler, Pattern
from rulesets._presets import presets
from rulesets._ruleset import CHOICES, NUMBERS, RATIOS, SETTINGS

Value = bool | int | str
Link = Literal["or", "and", "both"]

# Naming a preset is treated as one more setting, so that naming two is a contradiction like any other.
PRESET = "preset"


class Meaning(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """What a phrase says. locales/en/vocabulary/placard.toml explains each field."""

    sets: dict[str, Value | tuple[Value, ...]] = {}
    negated: dict[str, Value | tuple[Value, ...]] = {}
    implies: dict[str, Value] = {}
    reads: str | None = None
    listable: bool = False
    link: Link | None = None
    unclear: bool = False

    @property
    def idle(self) -> bool:
        """Whether it is mere wording, such as "house rules"."""
        return not (self.sets or self.implies or self.reads or self.unclear)


class Phrase(msgspec.Struct, frozen=True):
    """`short` marks an abbreviation, which may touch its neighbours as in `8DH17`."""

    pattern: Pattern
    meaning: Meaning
    short: bool = False


class Grammar(msgspec.Struct, frozen=True):
    """`before` and `after` are the words around a phrase that grant or deny it."""

    phrases: tuple[Phrase, ...]
    assignments: Mapping[str, tuple[Phrase, ...]]
    before: Pattern
    after: Pattern


@cache
def grammar() -> Grammar:
    compiler = Compiler(_merged("terms"))
    spellings = _merged("values")
    assignments = {
        setting: tuple(
            Phrase(compiler.compile(f"{setting.replace('_', ' ')} ({value})"), meaning)
            for value, meaning in _values(setting, spellings)
        )
        for setting in SETTINGS
    }
    phrases = (
        *_listed_phrases(compiler),
        *_preset_phrases(compiler),
        *(phrase for phrases in assignments.values() for phrase in phrases),
    )
    return Grammar(phrases, assignments, compiler.compile("<before>"), compiler.compile("<after>"))


def _listed_phrases(compiler: Compiler) -> Iterator[Phrase]:
    meanings: dict[str, Meaning] = {}
    for vocabulary in vocabularies("placard"):
        meanings |= msgspec.convert(vocabulary.get("meanings", {}), dict[str, Meaning])
    for table in ("abbreviations", "phrases"):
        for name, source in _merged(table).items():
            yield Phrase(compiler.compile(source), meanings[name], short=table == "abbreviations")


def _preset_phrases(compiler: Compiler) -> Iterator[Phrase]:
    aliases = _merged("presets")
    for name in presets():
        exact = name.replace("-", " (-|_) ")
        source = f"[preset] ({exact} | {aliases.get(name, exact)}) [<style>]"
        yield Phrase(compiler.compile(source), Meaning(sets={PRESET: name}))


def _values(setting: str, spellings: Mapping[str, str]) -> Iterator[tuple[str, Meaning]]:
    """What may follow a setting's name."""
    if setting in NUMBERS:
        yield "[=] {n}" + (" [<percent>]" if setting == "penetration" else ""), Meaning(reads=setting)
    elif setting in RATIOS:
        kind = "<share>" if RATIOS[setting][0] is None else "<payout>"
        yield f"[=] {kind} | = {{n}}", Meaning(reads=setting)
    elif setting in CHOICES:
        for choice in CHOICES[setting]:
            source = f"[=] {choice.replace('-', ' ')}"
            if other := spellings.get(f"{setting}={choice}"):
                source += f" | = ({other})"
            yield source, Meaning(sets={setting: choice})
    else:
        yield "= <true>", Meaning(sets={setting: True})
        yield "= <false>", Meaning(sets={setting: False})


def _merged(table: str) -> dict[str, str]:
    """One table from all the languages, with the patterns under each name as alternatives."""
    options: defaultdict[str, list[str]] = defaultdict(list)
    for vocabulary in vocabularies("placard"):
        for name, patterns in vocabulary.get(table, {}).items():
            options[name] += [patterns] if isinstance(patterns, str) else patterns
    return {name: " | ".join(patterns) for name, patterns in options.items()}
