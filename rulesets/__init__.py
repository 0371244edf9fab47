"""Table rules: the settings, the presets and the placards that name them."""

from rulesets._ruleset import CLASSIC, RulesError, Ruleset, ratio

__all__ = ["CLASSIC", "RulesError", "Ruleset", "ratio"]
