"""The `holecard` command: from its arguments to its exit code."""

import getpass
import io
import os
import sys
from argparse import Namespace
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from bot._cli import json_lines
from bot._cli.arguments import asked_language, read_arguments
from bot._cli.commands import SUBCOMMANDS, play, run
from bot._cli.screen import Ansi, say
from bot._cli.settings import clean_token, read_settings, system_language
from bot._ui.words import Words
from bot.engine import Refusal
from rulesets import RulesError

_INTERRUPTED = 130


def main(arguments: Sequence[str] | None = None) -> int:
    _prepare_streams()
    asked = asked_language(arguments)
    words = Words(asked or system_language(), Ansi())
    options = read_arguments(arguments, words)
    options.asked = asked
    try:
        return (SUBCOMMANDS[options.command].run if options.command else _run_or_play)(options, words)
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


def _prepare_streams() -> None:
    # A service may be started with no standard input at all.
    sys.stdin = sys.stdin or Path(os.devnull).open(encoding="utf-8")  # noqa: SIM115
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # A pipe on Windows, or LANG=C, would choke on the suits and on Chinese.
            stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors="replace")


def _run_or_play(options: Namespace, words: Words) -> int:
    """With no command, run the bot. With no token either, ask whether to take one or to play here."""
    settings = read_settings()
    if not settings.token and sys.stdin.isatty():
        say([words("cli.no_token_offer")])
        settings = replace(settings, token=clean_token(getpass.getpass(words("cli.token_prompt"))))
        if not settings.token:
            return play.run(options, words)
    return run.start(settings, words)
