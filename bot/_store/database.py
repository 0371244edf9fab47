"""What the store's operations need of a database, be it SQLite or PostgreSQL."""

import sys
from abc import ABC, abstractmethod
from collections.abc import AsyncIterator, Callable, Iterable, Sequence
from contextlib import AbstractAsyncContextManager, asynccontextmanager
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import locales
from bot._store.location import Location, Postgres
from bot._store.shards import Dealer
from bot.engine import Refusal

Row = Sequence[Any]

# How long a transaction waits for someone else's lock. Discord wants its answer within three seconds.
PATIENCE_SECONDS = 2.0


class StoreError(Refusal):
    """The database could not do its part. Nothing was written, unless this is `InDoubt`."""

    def __str__(self) -> str:
        """The cause and the fix, for the log."""
        return locales.text("en", f"refusal.{self.code}", **self.facts)


class InDoubt(StoreError):
    """The database went away during a commit, so either all of it was written or none."""


class Transaction(ABC):
    """Statements mark their values with `?`."""

    @abstractmethod
    async def all(self, sql: str, *values: object) -> list[Row]: ...

    async def one(self, sql: str, *values: object) -> Row | None:
        return next(iter(await self.all(sql, *values)), None)

    @abstractmethod
    async def run(self, sql: str, *values: object) -> int:
        """The number of rows changed."""

    @abstractmethod
    async def run_many(self, sql: str, rows: Iterable[Row]) -> None: ...


class Database(ABC):
    ousted: Callable[[StoreError], None] | None = None
    """Called if another process takes over this one's tables, as it can while PostgreSQL restarts."""

    @staticmethod
    async def open(location: Location, dealer: Dealer | None = None, *, create: bool = True) -> "Database":
        """Open it, creating or migrating it as needed. No other process can then be the same `dealer`."""
        # Each backend builds on this module, and asyncpg may not be installed.
        if not isinstance(location, Postgres):
            from bot._store.sqlite.backend import SqliteDatabase

            if not create:
                require_file(location)
            return await SqliteDatabase.connect(location, dealer)
        require_asyncpg()
        from bot._store.postgres.backend import PostgresDatabase

        return await PostgresDatabase.connect(location, dealer, create=create)

    @staticmethod
    @asynccontextmanager
    async def existing(location: Location) -> AsyncIterator["Database"]:
        """Open one for a while, beside whoever deals from it. A mistyped path is refused, and not created."""
        db = await Database.open(location, create=False)
        try:
            yield db
        finally:
            await db.close()

    @abstractmethod
    def transaction(
        self, *, write: bool = True, about: Iterable[int] | None = None, slow: bool = False
    ) -> AbstractAsyncContextManager[Transaction]:
        """All or nothing, and on disk by the time that it ends. A read sees one instant of what is on disk.

        Writes run one at a time. One that says what it is `about`, by the id of each user, channel or
        server whose rows it changes or decides by, may run beside those about others.
        `slow` is for statements that change thousands of rows, or that take seconds to read.
        """

    @abstractmethod
    async def damage(self) -> list[str]:
        """What the database itself finds wrong with its files."""

    @abstractmethod
    async def scrub(self) -> None:
        """Leave as little trace as can be of what has just been deleted."""

    @abstractmethod
    async def close(self) -> None: ...


def require_asyncpg() -> None:
    if find_spec("asyncpg") is None:
        raise StoreError("postgres_missing", python=sys.executable)


def require_file(path: Path) -> None:
    try:
        found = path.is_file()
    except OSError as error:
        raise StoreError("database_unusable", path=str(path), cause=str(error)) from None
    if not found:
        raise StoreError("database_missing", path=str(path))
