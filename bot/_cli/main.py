"""The `holecard` command's arguments."""

import argparse
import asyncio
import getpass
import io
import os
import sys
from collections.abc import Sequence
from dataclasses import replace
from importlib.metadata import version

from bot._cli import json_lines, reports, terminal
from bot._cli.screen import Ansi, say
from bot._cli.settings import Settings, clean_token, read_settings
from bot._ui.words import Words
from bot.engine import Refusal
from locales import Language, language_of
from rulesets import RulesError

_INTERRUPTED = 130


def main(arguments: Sequence[str] | None = None) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # A pipe on Windows, or LANG=C, would choke on the suits and on Chinese.
            stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors="replace")
    common = argparse.ArgumentParser(add_help=False, allow_abbrev=False)
    common.add_argument("--lang", type=language_of)
    asked: Language | None = common.parse_known_args(arguments)[0].lang
    words = Words(asked or _system_language(), Ansi())
    options = _parser(words).parse_args(arguments)
    try:
        return _dispatch(options, words, asked)
    except (Refusal, RulesError) as error:
        if getattr(options, "json", None) is True:
            json_lines.write({"ok": False, **json_lines.error_reply(error, words)})
        else:
            say([words.refusal(error)], error=True)
        return 1
    except (KeyboardInterrupt, EOFError):
        return _INTERRUPTED
    except BrokenPipeError:
        # The reader has gone. Python would complain again when it flushes at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1


def _parser(words: Words) -> argparse.ArgumentParser:
    def about(key: str) -> str:
        return words(f"cli.help.{key}")

    language = argparse.ArgumentParser(add_help=False)
    language.add_argument("--lang", metavar="en|zh-TW|zh-CN", help=about("lang"))
    parser = argparse.ArgumentParser("holecard", description=about("holecard"), parents=[language])
    parser.add_argument(
        "--version", action="version", version=f"holecard {version('holecard')}", help=about("version")
    )
    choices = parser.add_subparsers(dest="command")
    run, _, rules, replay, audit = (
        choices.add_parser(name, help=about(name), description=about(name), parents=[language])
        for name in ("run", "play", "rules", "replay", "audit")
    )
    run.add_argument("--sync", action="store_true", help=about("sync"))
    rules.add_argument("placard", nargs="*", help=about("placard"))
    replay.add_argument("cards", nargs="*", help=about("cards"))
    replay.add_argument("--seat", action="append", nargs="+", metavar=("BET", "ACTION"), help=about("seat"))
    replay.add_argument("--rules", default="", metavar="PLACARD", help=about("placard"))
    for command in (rules, replay):
        command.add_argument("--json", nargs="?", const="-", metavar="FILE", help=about("json_lines"))
    audit.add_argument("--json", action="store_true", help=about("json"))
    return parser


def _dispatch(options: argparse.Namespace, words: Words, asked: Language | None) -> int:
    match options.command:
        case "rules" | "replay" if options.json:
            answer = reports.rules_reply if options.command == "rules" else reports.replay_reply
            json_lines.serve(options.json, answer, words)
        case "rules":
            say(reports.rules_report(words, " ".join(options.placard)))
        case "replay":
            if not (options.cards and options.seat):
                raise Refusal("replay_usage")
            say(reports.replay_report(words, options.rules, " ".join(options.cards), options.seat))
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


def _start(options: argparse.Namespace, settings: Settings, words: Words, asked: Language | None) -> None:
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
