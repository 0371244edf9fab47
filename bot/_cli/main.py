"""The `holecard` command: from its arguments to its exit code."""

import asyncio
import getpass
import io
import os
import sys
from argparse import Namespace
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from bot._cli import json_lines, reports, terminal
from bot._cli.arguments import asked_language, read_arguments
from bot._cli.screen import Ansi, say
from bot._cli.settings import Settings, clean_token, read_settings
from bot._ui.words import Words
from bot.engine import Refusal
from locales import Language, language_of
from rulesets import RulesError

_INTERRUPTED = 130


def main(arguments: Sequence[str] | None = None) -> int:
    _prepare_streams()
    asked = asked_language(arguments)
    words = Words(asked or _system_language(), Ansi())
    options = read_arguments(arguments, words)
    try:
        return _dispatch(options, words, asked)
    except (Refusal, RulesError) as error:
        if options.command == "audit" and options.json:
            json_lines.write({"ok": False, **json_lines.error_reply(error, words)})
        elif _has_request(options) and options.json:
            json_lines.write(json_lines.error_reply(error, words))
        else:
            say([words.refusal(error)], error=True)
        return 1
    except (KeyboardInterrupt, EOFError):
        return _INTERRUPTED
    except BrokenPipeError:
        # The reader has gone. Python would complain again when it flushes at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1


def _prepare_streams() -> None:
    # A service may be started with no standard input at all.
    sys.stdin = sys.stdin or Path(os.devnull).open(encoding="utf-8")  # noqa: SIM115
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # A pipe on Windows, or LANG=C, would choke on the suits and on Chinese.
            stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors="replace")


def _dispatch(options: Namespace, words: Words, asked: Language | None) -> int:
    match options.command:
        case "rules" | "replay":
            _answer(options, words)
        case "audit":
            found = asyncio.run(reports.run_audit(read_settings().database))
            if options.json:
                json_lines.write(reports.audit_reply(words, found))
            else:
                say(reports.audit_report(words, found))
            return 1 if found.problems else 0
        case _:
            _start(options, read_settings(), words, asked)
    return 0


def _answer(options: Namespace, words: Words) -> None:
    """Answer the request in the arguments, or else those in a file."""
    is_rules = options.command == "rules"
    reply = reports.rules_reply if is_rules else reports.replay_reply
    if options.json and not _has_request(options):
        json_lines.serve(options.json, reply, words)
        return
    if options.json not in (None, "-"):
        raise Refusal("arguments_and_file")
    request = {"rules": " ".join(options.placard)} if is_rules else _round_request(options)
    if options.json:
        json_lines.write(reply(request))
    else:
        say((reports.rules_report if is_rules else reports.replay_report)(words, request))


def _has_request(options: Namespace) -> bool:
    return any(getattr(options, name, None) for name in ("placard", "cards", "seat", "rules"))


def _round_request(options: Namespace) -> dict[str, object]:
    if not (options.cards and options.seat):
        raise Refusal("replay_usage")
    # The shell has split a seat into words unless it was quoted.
    seats = (" ".join(seat).strip().partition(" ") for seat in options.seat)
    return {
        "rules": options.rules,
        "cards": " ".join(options.cards),
        "seats": [{"bet": bet, "actions": actions} for bet, _, actions in seats],
    }


def _start(options: Namespace, settings: Settings, words: Words, asked: Language | None) -> None:
    """Run the bot or the terminal table. With no command and no token, ask which."""
    asks = options.command is None and not settings.token and sys.stdin.isatty()
    if asks:
        say([words("cli.no_token_offer")])
        settings = replace(settings, token=clean_token(getpass.getpass(words("cli.token_prompt"))))
    if options.command == "play" or (asks and not settings.token):
        asyncio.run(terminal.play(settings.database, _system_language(), asked))
    elif settings.token:
        # discord.py and Pillow take a while to import, and only the bot needs them.
        from bot._cli.run import run

        asyncio.run(run(settings, words, force_sync=getattr(options, "sync", False)))
    else:
        raise Refusal("token_missing")


def _system_language() -> Language:
    return language_of(next(filter(None, map(os.environ.get, ("LC_ALL", "LC_MESSAGES", "LANG"))), "en"))
