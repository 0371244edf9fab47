"""What rules may be called, and finding a name in what somebody typed. Pure."""

import re
import unicodedata
from collections.abc import Sequence

from bot._store.saved_rules import Saved
from bot.engine import Refusal
from rulesets import RulesError, Ruleset, read_rules
from rulesets._grammar import PRESET
from rulesets._parser import parse
from rulesets._reader import LONGEST_PLACARD
from rulesets._text import Text

LONGEST_NAME = 32

# What cannot be seen: joiners, variation selectors, tags, soft hyphens and blank letters.
_UNSEEN = re.compile(
    "[\xad\u034f\u115f\u1160\u180e\u200b-\u200d\u2060\u2800\u3164\ufe00-\ufe0f\ufeff\uffa0\U000e0020-\U000e007f]"
)
_GAP = re.compile(r"[\s_\u2010-\u2015-]+")
_LATIN_PAIR = re.compile("[a-z0-9]{2}")


def key_of(name: str) -> str:
    """The one spelling of a name. It is stored, so it must not follow the placard's vocabulary."""
    plain = unicodedata.normalize("NFKC", _seen(name).casefold()).casefold()
    return _GAP.sub(" ", plain).strip()


def read_name(typed: str) -> str:
    """A name as it will be shown, or a refusal."""
    name = " ".join(typed.split())
    if len(name) > LONGEST_NAME:
        raise Refusal("name_too_long", high=LONGEST_NAME)
    # Not `isprintable`, which refuses any emoji newer than this Python.
    hidden = any(unicodedata.category(letter) in ("Cc", "Cf", "Cs") for letter in _seen(name))
    if hidden or not key_of(name):
        raise Refusal("name_unseen")
    if any(map(_is_placard_talk, (name, key_of(name)))):
        raise Refusal("name_is_rules", name=name)
    return name


def named(typed: str, saved: Sequence[Saved]) -> Saved | None:
    """The saved rules whose name is the whole text."""
    key = key_of(typed[:LONGEST_PLACARD])
    return next((one for one in saved if one.key == key), None)


def rules_named(typed: str, saved: Sequence[Saved]) -> Ruleset | None:
    """The saved rules that the text names, with the changes that it asks for. None if it names none."""
    if not saved or len(typed) > LONGEST_PLACARD:
        return None
    if whole := named(typed, saved):
        return read_rules(whole.placard)
    # A name can be part of a phrase, as "dealer" is of "dealer hits soft 17". The phrase keeps its meaning.
    if _reads(typed):
        return None
    for one in sorted(saved, key=lambda one: -len(one.key)):
        if (changes := _without(typed, one.key)) is not None:
            _require_one_start(one, changes, saved)
            return read_rules(changes, read_rules(one.placard))
    return None


def _seen(text: str) -> str:
    return _UNSEEN.sub("", text)


def _reads(typed: str) -> bool:
    try:
        read_rules(typed)
    except RulesError:
        return False
    return True


def _is_placard_talk(name: str) -> bool:
    """Whether every word is the placard's. `9D` is no table, but it should go on saying why not."""
    try:
        read_rules(name)
    except RulesError as error:
        return error.code not in ("unknown_word", "unknown_setting")
    return True


def _without(typed: str, key: str) -> str | None:
    """The text with a name taken out, if it has that name as whole words."""
    if key not in key_of(typed):
        return None
    edges = [at for at in range(len(typed) + 1) if not _inside_word(typed, at)]
    for first, start in enumerate(edges):
        if not key_of(typed[start : start + 1]):
            continue
        for end in edges[first + 1 :]:
            found = key_of(typed[start:end])
            if found == key:
                return f"{typed[:start]},{typed[end:]}".strip(", ")
            # The last letter may yet combine with the next.
            if not key.startswith(found[:-1]) or end - start > 2 * LONGEST_NAME:
                break
    return None


def _inside_word(typed: str, at: int) -> bool:
    return at > 0 and _LATIN_PAIR.fullmatch(key_of(typed[at - 1 : at + 1])) is not None


def _require_one_start(one: Saved, changes: str, saved: Sequence[Saved]) -> None:
    """A preset among the changes would take the place of the saved rules without a word."""
    if other := named(changes, saved):
        raise Refusal("two_starts", first=one.name, second=other.name)
    if _reads(changes):
        text = Text(changes)
        for clause in parse(text):
            if any(claim.setting == PRESET for claim in clause.claims()):
                raise Refusal("two_starts", first=one.name, second=text.typed(clause.start, clause.end))
