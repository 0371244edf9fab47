"""Options that arrive as text, and suggestions for them while they are typed."""

import re
import unicodedata
from contextlib import suppress

from bot._ui.words import Words
from bot.engine import Refusal
from rulesets import RulesError, Ruleset, placard, presets, read_rules

_LONGEST_SUGGESTION = 100


def read_whole_number(typed: str) -> int:
    match = re.fullmatch(r"#?([0-9]{1,19})", unicodedata.normalize("NFKC", typed[:40]).strip())
    if not match:
        raise Refusal("number_unreadable", text=typed)
    return int(match[1])


def suggest_rules(words: Words, typed: str, present: Ruleset) -> list[tuple[str, str]]:
    """(label, placard) pairs: the text as it reads, as a change to the table's rules, and presets like it."""
    suggestions = {}
    if typed.strip():
        with suppress(RulesError):
            suggestions[placard(read_rules(typed))] = placard(read_rules(typed))
            changed = placard(read_rules(typed, present))
            suggestions.setdefault(changed, words("notice.keep_the_rest", placard=changed))
    wanted = unicodedata.normalize("NFKC", typed).strip().casefold()
    for name, preset in presets().items():
        if wanted.replace(" ", "-") in name:
            suggestions[name] = f"{name}: {placard(preset.rules)}"
    return [
        (label[:_LONGEST_SUGGESTION], value)
        for value, label in suggestions.items()
        if len(value) <= _LONGEST_SUGGESTION
    ]
