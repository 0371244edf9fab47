"""`holecard restore`: checking a backup, and making it the database."""

import asyncio
from argparse import Namespace

from bot._cli.copies import add_force, adopt, file_argument
from bot._cli.options import Options
from bot._cli.screen import say
from bot._cli.settings import read_settings
from bot._ui.words import Words


def declare(options: Options, words: Words) -> None:
    options.add_argument("file", metavar="FILE", help=words("cli.help.restore_file"))
    add_force(options, words)


def run(options: Namespace, words: Words) -> int:
    database = read_settings().database
    asyncio.run(adopt(file_argument(options.file), database, words, force=options.force))
    say([words("cli.restored", database=str(database))])
    return 0
