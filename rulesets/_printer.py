"""Prints a rule set as its canonical placard."""

from collections.abc import Mapping
from functools import lru_cache

from rulesets._ruleset import CLASSIC, SETTINGS, Ruleset

_ALWAYS = ("decks", "blackjack_pays", "dealer_hits_soft_17", "double_after_split", "surrender")
_TEMPLATES = {
    "decks": "{}D",
    "blackjack_pays": "{}",
    "max_hands": "SP{}",
    "bonus_777": "777={}",
    "bonus_678_suited": "678s={}",
}
_ABBREVIATIONS: Mapping[str, Mapping[object, str]] = {
    "shuffle": {"csm": "CSM"},
    "dealer_hits_soft_17": {False: "S17", True: "H17"},
    "hole_card": {"none": "ENHC"},
    "dealer_blackjack_takes": {"original": "OBO"},
    "double_on": {"9-11": "D9", "10-11": "D10", "11": "D11"},
    "double_after_split": {True: "DAS", False: "NDAS"},
    "resplit_aces": {True: "RSA"},
    "hit_split_aces": {True: "HSA"},
    "double_split_aces": {True: "DSA"},
    "surrender": {"late": "LS", "none": "NS", "early": "ES", "early-not-ace": "ES10"},
    "dealer_wins_ties": {True: "DWT"},
}


@lru_cache(maxsize=256)
def placard(rules: Ruleset) -> str:
    """The rules as a table sign, such as `6D 3:2 S17 DAS LS`. `read_rules` gives them back exactly."""
    shown = {setting for setting in SETTINGS if getattr(rules, setting) != getattr(CLASSIC, setting)}
    if rules.dealer_blackjack_takes == "original":
        # Otherwise OBO would be read as having no hole card.
        shown.add("hole_card")
    if rules.charlie_cards:
        # One word holds both.
        shown.discard("charlie_pays")
    rest = [setting for setting in SETTINGS if setting in shown and setting not in _ALWAYS]
    words = [_word(rules, setting) for setting in (*_ALWAYS, *rest)]
    return " ".join(sorted(words, key=lambda word: "=" in word))


def _word(rules: Ruleset, setting: str) -> str:
    value = getattr(rules, setting)
    if setting == "charlie_cards":
        return f"{value}CC={rules.charlie_pays}"
    if setting in _TEMPLATES:
        return _TEMPLATES[setting].format(value)
    return _ABBREVIATIONS.get(setting, {}).get(value) or f"{setting}={str(value).lower()}"
