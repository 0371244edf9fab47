"""Copying a SQLite file as it is at one instant, whoever is writing to it."""

import sqlite3
from contextlib import aclosing
from pathlib import Path

from bot._store import schema
from bot._store.sqlite.errors import explained
from bot._store.sqlite.link import Link


async def version_of(link: Link, path: Path) -> int:
    [(version, tables)] = await link.aside(
        "SELECT user_version, (SELECT COUNT(*) FROM sqlite_master) FROM pragma_user_version"
    )
    schema.require_known(path, version, empty=not tables)
    return max(0, int(version))


async def fold_log(path: Path) -> None:
    """Leave everything in the one file, which can then be moved. It fails while anything has it open."""
    try:
        async with aclosing(await Link.open(path)) as link:
            await version_of(link, path)
            await link.aside("PRAGMA journal_mode = DELETE")
    except sqlite3.Error as error:
        raise explained(error, path) from error


async def snapshot(source: Path, target: Path) -> int:
    """Fill the empty file `target`, and give the version of what it holds. The source is only read."""
    blamed = source
    try:
        async with aclosing(await Link.open(source)) as original:
            await original.aside("BEGIN")
            version = await version_of(original, source)
            blamed = target
            async with aclosing(await Link.open(target)) as copy:
                await original.thread.backup(copy.thread)
                # A file in WAL mode cannot be read from a folder that is read-only.
                await copy.aside("PRAGMA journal_mode = DELETE")
    except sqlite3.Error as error:
        raise explained(error, blamed) from error
    return version
