"""Reads one setting's name and value, as an object of settings or a `key=value` gives them."""

import re
from collections.abc import Mapping

from rulesets._clause import Clause
from rulesets._grammar import assignments
from rulesets._ruleset import CHOICES, NUMBERS, OPTIONAL, RATIOS, SETTINGS, RulesError, checked
from rulesets._text import Text, fold, quoted

_LONGEST = 60
_BY_LETTERS = {setting.replace("_", ""): setting for setting in SETTINGS}


def read_settings(given: Mapping[str, object]) -> dict[str, object]:
    """The settings in an object, each in the form that a rule set keeps."""
    settings: dict[str, object] = {}
    said: dict[str, str] = {}
    for key, written in given.items():
        setting = setting_named(key)
        value = _read_value(setting, written)
        words = f"{shown(key)}={shown(written)}"
        if settings.setdefault(setting, value) != value:
            raise RulesError("contradiction", first=said[setting], second=words)
        said[setting] = words
    return settings


def setting_named(key: object) -> str:
    if isinstance(key, str) and len(key) <= _LONGEST:
        letters = key.replace("_", "") if key in SETTINGS else re.sub(r"[-_\s]", "", fold(key))
        if letters in _BY_LETTERS:
            return _BY_LETTERS[letters]
    raise RulesError("unknown_setting", name=shown(key))


def checked_as(setting: str, value: object, typed: str) -> object:
    """`checked`, with any error quoting what was typed and not what it was read as."""
    try:
        return checked(setting, value)
    except RulesError as error:
        raise RulesError(error.code, **{**error.facts, "value": typed}) from None


def refusal(setting: str, typed: str) -> RulesError:
    """The error for a value that is of the wrong kind altogether."""
    try:
        checked(setting, "")
    except RulesError as error:
        return RulesError(error.code, **{**error.facts, "value": typed})
    raise AssertionError(f"{setting} takes an empty value")


def shown(value: object) -> str:
    """Any value, in a few words for a message."""
    written = _written(value)
    if written is not None:
        return quoted(written)
    return "null" if value is None else quoted(type(value).__name__)


def _read_value(setting: str, value: object) -> object:
    if value is None and setting in OPTIONAL:
        return None
    written = _written(value)
    if written is None or len(written) > _LONGEST:
        raise refusal(setting, shown(value))
    # Clean values, which programs send, need no grammar.
    if written in CHOICES.get(setting, ()) or type(value) is _plain_type(setting):
        return checked_as(setting, written if setting in CHOICES else value, shown(value))
    text = Text(f"{setting}={written.strip()}")
    for phrase, end, captures, _ in assignments(setting).matches(text, 0):
        if end == len(text.folded):
            (claim,) = Clause(0, end, phrase.meaning, captures).claims()
            return checked_as(setting, claim.values[0], shown(value))
    raise refusal(setting, shown(value))


def _plain_type(setting: str) -> type | None:
    if setting in NUMBERS:
        return int
    return None if setting in RATIOS or setting in CHOICES else bool


def _written(value: object) -> str | None:
    """A scalar as text, or None for anything else."""
    match value:
        case str():
            return value
        case bool():
            return str(value).lower()
        # Python refuses to print a very long integer.
        case int() if abs(value) < 10**_LONGEST:
            return str(value)
        case float():
            return str(value).removesuffix(".0")
    return None
