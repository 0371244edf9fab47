"""`holecard rules`: a preset or placard spelt out."""

from argparse import Namespace
from collections.abc import Mapping

import msgspec

from bot._cli.options import Options, add_json, answer
from bot._referee.requests import rules_of
from bot._ui.rules_text import rules_lines
from bot._ui.words import Words
from rulesets import placard, presets


def declare(options: Options, words: Words) -> None:
    options.add_argument("placard", nargs="*", help=words("cli.help.placard"))
    add_json(options, words)


def run(options: Namespace, words: Words) -> int:
    request = {"rules": " ".join(options.placard)}
    return answer(options, words, request if options.placard or not options.json else None, _reply, _report)


def _reply(request: Mapping[str, object]) -> Mapping[str, object]:
    rules = rules_of(request)
    return {"settings": msgspec.structs.asdict(rules), "placard": placard(rules)}


def _report(words: Words, request: Mapping[str, object]) -> list[str]:
    lines = rules_lines(words, rules_of(request))
    if request["rules"]:
        return lines
    width = max(map(len, presets()))
    listed = (f"  {name:{width}}  {placard(preset.rules)}" for name, preset in presets().items())
    return [*lines, "", words.style.bold(words("cli.presets")), *listed]
