"""`holecard doctor`: what would keep the bot from dealing, and how to fix it."""

import asyncio
from argparse import Namespace

from bot._cli import json_lines
from bot._cli.options import Options
from bot._cli.screen import say, unstyled
from bot._ui.words import Words

_MARKS = {"ok": "✓", "note": "!", "fault": "✗", "skipped": "-"}


def declare(options: Options, words: Words) -> None:
    options.add_argument("--json", action="store_true", help=words("cli.help.json"))


def run(options: Namespace, words: Words) -> int:
    from bot._cli.doctor import examine

    findings = asyncio.run(examine(words))
    faults = sum(finding.status == "fault" for finding in findings)
    if options.json:
        checks = [finding._replace(message=unstyled([finding.message]))._asdict() for finding in findings]
        json_lines.write({"ok": not faults, "checks": checks})
    else:
        for check, status, _, message in findings:
            say([f"{_MARKS[status]} {words(f'cli.doctor.heading.{check}', message=message)}"])
        say(
            [
                "",
                words.style.bold(
                    words("cli.doctor.faults", count=faults) if faults else words("cli.doctor.well")
                ),
            ]
        )
    return 1 if faults else 0
