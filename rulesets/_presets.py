"""The named rule sets, one file each in presets/."""

import tomllib
from collections.abc import Mapping
from functools import cache
from importlib.resources import files
from types import MappingProxyType

import msgspec

from rulesets._ruleset import Ruleset


class Preset(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """A named rule set. `source` says, in English, where its rules come from and which ones we chose."""

    name: str
    rules: Ruleset
    source: str


# The operator's, which `_own_presets` adds.
own: dict[str, Preset] = {}


@cache
def presets() -> Mapping[str, Preset]:
    """Every preset by name: `classic`, the others alphabetically, and then any of the operator's own."""
    found = [
        msgspec.convert(
            {"name": file.name.removesuffix(".toml"), **tomllib.loads(file.read_text("utf-8"))}, Preset
        )
        for file in (files("rulesets") / "presets").iterdir()
        if file.name.endswith(".toml")
    ]
    found.sort(key=lambda preset: (preset.name != "classic", preset.name))
    return MappingProxyType({preset.name: preset for preset in found} | own)
