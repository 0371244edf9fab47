"""`holecard migrate`: moving from SQLite to PostgreSQL."""

import asyncio
from argparse import Namespace
from pathlib import Path

from bot._cli.copies import add_force, adopt
from bot._cli.options import Options
from bot._cli.screen import say
from bot._cli.settings import read_location, read_settings
from bot._store import backups
from bot._store.database import require_file
from bot._store.location import Postgres
from bot._ui.words import Words
from bot.engine import Refusal


def declare(options: Options, words: Words) -> None:
    options.add_argument("other", nargs="?", default="", metavar="FILE|URL", help=words("cli.help.other"))
    add_force(options, words)


def run(options: Namespace, words: Words) -> int:
    match read_settings().database, read_location(options.other):
        case (Path() as file, Postgres() as server) | (Postgres() as server, Path() as file):
            asyncio.run(_move(file, server, words, force=options.force))
        case _:
            raise Refusal("migrate_ends")
    say([words("cli.migrated", path=str(file), database=str(server))])
    return 0


async def _move(file: Path, server: Postgres, words: Words, *, force: bool) -> None:
    require_file(file)
    # Whatever was played after the copy would be left behind.
    async with backups.nobody_dealing(file):
        await adopt(file, server, words, force=force)
