"""`holecard run`: the bot alone."""

import asyncio
from argparse import Namespace

from bot._cli.options import Options
from bot._cli.settings import Settings, read_settings
from bot._ui.words import Words
from bot.engine import Refusal


def declare(options: Options, words: Words) -> None:
    options.add_argument("--sync", action="store_true", help=words("cli.help.sync"))


def run(options: Namespace, words: Words) -> int:
    return start(read_settings(), words, force_sync=options.sync)


def start(settings: Settings, words: Words, *, force_sync: bool = False) -> int:
    if not settings.token:
        raise Refusal("token_missing")
    # discord.py and Pillow take a while to import, and only the bot needs them.
    from bot._cli.run import run as serve

    asyncio.run(serve(settings, words, force_sync=force_sync))
    return 0
