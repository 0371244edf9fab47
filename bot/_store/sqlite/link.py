"""One connection, used on the event loop for what is quick, and on aiosqlite's thread for what can block.

A trip to the thread costs several times as much as an indexed statement does.
"""

import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

import aiosqlite

from bot._store.database import PATIENCE_SECONDS, Row, Transaction
from bot._store.sqlite.errors import primary_code
from bot._store.waiting import to_the_end

# A query may take this many of SQLite's steps on the loop, which is about a millisecond's worth.
_STEPS_TO_A_TICK, _TICKS = 5_000, 4
_MANY_ROWS = 100


class _Unlogged(tuple[object, ...]):
    """Parameters, which aiosqlite's debug log would otherwise print, secrets and all."""

    def __repr__(self) -> str:
        return "(…)"


class Link:
    """`direct` never waits for a lock. Nothing may use it while `thread` is at work."""

    direct: sqlite3.Connection

    def __init__(self, path: Path) -> None:
        def connect() -> sqlite3.Connection:
            # `rw`, so that a file that has gone is not made anew.
            address = f"{path.absolute().as_uri()}?mode=rw"
            self.direct = sqlite3.connect(
                address,
                uri=True,
                timeout=0,
                isolation_level=None,
                check_same_thread=False,
                cached_statements=256,
            )
            self.direct.set_progress_handler(self._overdue, _STEPS_TO_A_TICK)
            return self.direct

        self.thread = aiosqlite.Connection(connect, iter_chunk_size=64)
        self._ticks_left: int | None = None

    @classmethod
    async def open(cls, path: Path) -> "Link":
        link = cls(path)
        await link.thread
        return link

    async def aclose(self) -> None:
        await to_the_end(self.thread.close())

    async def query(self, sql: str, values: Row = ()) -> list[Row]:
        """A query that turns out to be long, or to need a lock, starts again on the thread."""
        self._ticks_left = _TICKS
        try:
            return self.direct.execute(sql, values).fetchall()
        except sqlite3.OperationalError as error:
            if primary_code(error) not in (sqlite3.SQLITE_INTERRUPT, sqlite3.SQLITE_BUSY):
                raise
        finally:
            self._ticks_left = None
        return await self.aside(sql, values)

    async def aside(self, sql: str, values: Row = (), patience: float = PATIENCE_SECONDS) -> list[Row]:
        """Run a statement on the thread, where it may wait for a lock."""
        with self._waiting(patience):
            return list(await to_the_end(self.thread.execute_fetchall(sql, _Unlogged(values))))

    async def script(self, sql: str) -> None:
        with self._waiting(PATIENCE_SECONDS):
            await to_the_end(self.thread.executescript(sql))

    @contextmanager
    def _waiting(self, patience: float) -> Iterator[None]:
        self.direct.execute(f"PRAGMA busy_timeout = {max(0, round(patience * 1000))}")
        try:
            yield
        finally:
            self.direct.execute("PRAGMA busy_timeout = 0")

    def _overdue(self) -> bool:
        if self._ticks_left is None:
            return False
        self._ticks_left -= 1
        return self._ticks_left < 0


class LinkTransaction(Transaction):
    def __init__(self, link: Link, *, write: bool, slow: bool) -> None:
        self._link, self._write, self._slow = link, write, slow
        self.over = False

    async def all(self, sql: str, *values: object) -> list[Row]:
        link = self._live()
        if self._slow:
            return await link.aside(sql, values)
        if self._write and not sql.startswith("SELECT"):
            # To interrupt a change would undo every transaction that shares its commit.
            return link.direct.execute(sql, values).fetchall()
        return await link.query(sql, values)

    async def run(self, sql: str, *values: object) -> int:
        link = self._live()
        if self._slow:
            return (await to_the_end(link.thread.execute(sql, _Unlogged(values)))).rowcount
        return link.direct.execute(sql, values).rowcount

    async def run_many(self, sql: str, rows: Iterable[Row]) -> None:
        link, listed = self._live(), list(rows)
        if len(listed) > _MANY_ROWS:
            await to_the_end(link.thread.executemany(sql, _Unlogged(listed)))
        elif listed:
            link.direct.executemany(sql, listed)

    def _live(self) -> Link:
        # Otherwise a statement would commit by itself, or join someone else's transaction.
        if self.over or not self._link.direct.in_transaction:
            raise sqlite3.ProgrammingError("the transaction is over")
        return self._link
