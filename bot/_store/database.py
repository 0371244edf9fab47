"""The SQLite file: opening it, migrating it, and one transaction at a time."""

import asyncio
import os
import sqlite3
from collections.abc import AsyncIterator, Iterable, Sequence
from contextlib import asynccontextmanager, suppress
from importlib.resources import files
from pathlib import Path
from typing import Any

import aiosqlite

from bot.engine import Refusal

Row = Sequence[Any]


class StoreError(Refusal):
    """The database could not do its part. Nothing was written."""


class _Unlogged(tuple[object, ...]):
    """Parameters, which aiosqlite's debug log would otherwise print, secrets and all."""

    def __repr__(self) -> str:
        return "(…)"


class Transaction:
    def __init__(self, connection: aiosqlite.Connection) -> None:
        self._connection = connection

    async def all(self, sql: str, *values: object) -> list[Row]:
        return list(await self._connection.execute_fetchall(sql, _Unlogged(values)))

    async def one(self, sql: str, *values: object) -> Row | None:
        return next(iter(await self.all(sql, *values)), None)

    async def run(self, sql: str, *values: object) -> int:
        """The number of rows changed."""
        return (await self._connection.execute(sql, _Unlogged(values))).rowcount

    async def run_many(self, sql: str, rows: Iterable[Row]) -> None:
        if values := _Unlogged(rows):
            await self._connection.executemany(sql, values)


class Database:
    def __init__(self, connection: aiosqlite.Connection) -> None:
        self._connection = connection
        # One connection has one transaction, so others must wait for the whole of it.
        self._lock = asyncio.Lock()

    @classmethod
    async def open(cls, path: Path) -> "Database":
        """Open the file, creating or migrating it as needed."""
        try:
            _create_private(path)
            connection = await aiosqlite.connect(path, isolation_level=None)
            try:
                await _prepare(connection, path)
            except BaseException:
                await connection.close()
                raise
        except (OSError, sqlite3.Error) as error:
            raise StoreError("database_unusable", path=str(path), cause=str(error)) from error
        return cls(connection)

    async def close(self) -> None:
        async with self._lock:
            await self._connection.close()

    async def scrub(self) -> None:
        """Empty the write-ahead log, which still holds what has just been deleted."""
        async with self._lock:
            with suppress(sqlite3.Error):
                await self._connection.execute_fetchall("PRAGMA wal_checkpoint(TRUNCATE)")

    @asynccontextmanager
    async def transaction(self, *, write: bool = True) -> AsyncIterator[Transaction]:
        async with self._lock:
            try:
                try:
                    await self._connection.execute("BEGIN IMMEDIATE" if write else "BEGIN")
                    yield Transaction(self._connection)
                    await self._connection.commit()
                except BaseException:
                    await self._connection.rollback()
                    raise
            except sqlite3.Error as error:
                raise StoreError("database_failed", cause=str(error)) from error


def _create_private(path: Path) -> None:
    """Whoever can read the file can read the shoe."""
    path.parent.mkdir(parents=True, exist_ok=True)
    os.close(os.open(path, os.O_RDONLY | os.O_CREAT, 0o600))


async def _prepare(connection: aiosqlite.Connection, path: Path) -> None:
    scripts = sorted(
        (file for file in (files(__package__) / "migrations").iterdir() if file.name.endswith(".sql")),
        key=lambda file: file.name,
    )
    [(version, tables)] = await connection.execute_fetchall(
        "SELECT user_version, (SELECT COUNT(*) FROM sqlite_master) FROM pragma_user_version"
    )
    if version > len(scripts):
        raise StoreError("database_newer", path=str(path))
    if tables and not version:
        raise StoreError("database_foreign", path=str(path))
    await connection.executescript(
        "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; PRAGMA foreign_keys=ON; PRAGMA secure_delete=ON"
    )
    for script in scripts[version:]:
        await connection.executescript(script.read_text("utf-8"))
