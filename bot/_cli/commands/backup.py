"""`holecard backup`: copying the database while it is in use."""

import asyncio
import os
from argparse import Namespace

from bot._cli.copies import file_argument
from bot._cli.options import Options
from bot._cli.screen import say
from bot._cli.settings import read_settings
from bot._store.backups import back_up
from bot._ui.words import Words


def declare(options: Options, words: Words) -> None:
    options.add_argument("file", metavar="FILE", help=words("cli.help.backup_file"))


def run(options: Namespace, words: Words) -> int:
    database = read_settings().database
    file = asyncio.run(
        back_up(database, file_argument(options.file), folder=options.file.endswith(("/", os.sep)))
    )
    say([words("cli.backed_up", database=str(database), path=str(file))])
    return 0
