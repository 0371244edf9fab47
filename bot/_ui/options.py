"""Options that arrive as text, and suggestions for them while they are typed."""

import re
import unicodedata
from collections.abc import Sequence

from bot._casino.saved_rules_names import key_of, named, rules_named
from bot._store.saved_rules import Saved
from bot._ui.words import Words
from bot.engine import Refusal
from rulesets import RulesError, Ruleset, placard, presets, read_rules

_LONGEST_SUGGESTION = 100
_MOST_SUGGESTIONS = 25


def read_whole_number(typed: str) -> int:
    match = re.fullmatch(r"#?([0-9]{1,19})", unicodedata.normalize("NFKC", typed[:40]).strip())
    if not match:
        raise Refusal("number_unreadable", text=typed)
    return int(match[1])


def suggest_rules(
    words: Words, typed: str, present: Ruleset, saved: Sequence[Saved]
) -> list[tuple[str, str]]:
    """(label, value) pairs: the text as it reads, then saved rules and presets with names like it."""
    suggestions = _readings(words, typed, present, saved) if typed.strip() else {}
    for label, name in suggest_saved(typed, saved):
        suggestions.setdefault(name, label)
    wanted = unicodedata.normalize("NFKC", typed).strip().casefold()
    for name, preset in presets().items():
        if wanted.replace(" ", "-") in name:
            suggestions[name] = f"{name}: {placard(preset.rules)}"
    fitting = [(label[:_LONGEST_SUGGESTION], value) for value, label in suggestions.items() if _fits(value)]
    return fitting[:_MOST_SUGGESTIONS]


def suggest_saved(typed: str, saved: Sequence[Saved]) -> list[tuple[str, str]]:
    """(label, name) pairs, with the names that start like the text first."""
    wanted = key_of(typed)
    alike = sorted((one for one in saved if wanted in one.key), key=lambda one: one.key.find(wanted))
    return [(_labelled(one.name, one.placard), one.name) for one in alike]


def _readings(words: Words, typed: str, present: Ruleset, saved: Sequence[Saved]) -> dict[str, str]:
    """Labels by value. Enter picks the first, so it must mean what was typed."""
    if named(typed, saved):
        return {}
    try:
        if (rules := rules_named(typed, saved)) is not None:
            return {typed: _labelled(typed, placard(rules))}
        alone, changed = placard(read_rules(typed)), placard(read_rules(typed, present))
    except (Refusal, RulesError):
        return {}
    return {alone: alone} | (
        {changed: words("notice.keep_the_rest", placard=changed)} if changed != alone else {}
    )


def _labelled(name: str, sign: str) -> str:
    """Discord sends the label itself if it is edited, and part of a placard could mean other rules."""
    return label if _fits(label := f"{name}: {sign}") else name


def _fits(text: str) -> bool:
    return len(text.encode("utf-16-le", "surrogatepass")) <= 2 * _LONGEST_SUGGESTION
