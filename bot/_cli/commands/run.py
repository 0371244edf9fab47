"""`holecard run`: the bot alone."""

import asyncio
import signal
import sys
from argparse import Namespace

from bot._cli.options import Options
from bot._cli.settings import Settings, read_settings
from bot._ui.words import Words


def declare(options: Options, words: Words) -> None:
    options.add_argument("--sync", action="store_true", help=words("cli.help.sync"))


def run(options: Namespace, words: Words) -> int:
    return start(read_settings(), words, force_sync=options.sync)


def start(settings: Settings, words: Words, *, force_sync: bool = False) -> int:
    # Until the bot has its own handler. A container's first process ignores a signal that has none.
    before = signal.signal(signal.SIGTERM, lambda *_: sys.exit(0))
    try:
        # discord.py takes a while to import, and only the bot needs it.
        from bot._cli.run import run as serve

        asyncio.run(serve(settings, words, force_sync=force_sync))
    finally:
        signal.signal(signal.SIGTERM, before)
    return 0
