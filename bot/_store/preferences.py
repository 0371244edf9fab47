"""What users and servers have chosen, and which commands Discord already has."""

from collections.abc import Callable
from typing import NamedTuple

from bot._store.database import Database, Transaction
from locales import Language


class Preferences(NamedTuple):
    """A language of None follows Discord's."""

    language: Language | None
    ping: bool
    server_settings: str | None


async def preferences(db: Database, server: int, user: int) -> Preferences:
    async with db.transaction(write=False) as tx:
        [(language, ping, settings)] = await tx.all(
            "SELECT (SELECT language FROM users WHERE id = ?), (SELECT ping FROM users WHERE id = ?),"
            " (SELECT settings FROM servers WHERE id = ?)",
            user,
            user,
            server,
        )
    return Preferences(language, bool(ping), settings)


async def set_user_language(db: Database, user: int, language: Language | None) -> None:
    await _set(db, "users", "id", user, "language", language)


async def server_settings(db: Database, server: int) -> str | None:
    async with db.transaction(write=False) as tx:
        return await _settings(tx, server)


async def change_server_settings(db: Database, server: int, change: Callable[[str | None], str]) -> str:
    async with db.transaction(about=[server]) as tx:
        settings = change(await _settings(tx, server))
        await tx.run(_upsert("servers", "id", "settings"), server, settings)
        return settings


async def set_off_board(db: Database, user: int, off_board: bool) -> None:
    await _set(db, "users", "id", user, "off_board", int(off_board))


async def set_ping(db: Database, user: int, ping: bool) -> None:
    await _set(db, "users", "id", user, "ping", int(ping))


async def synced_commands(db: Database, application: int) -> str | None:
    async with db.transaction(write=False) as tx:
        row = await tx.one("SELECT fingerprint FROM synced_commands WHERE application_id = ?", application)
    return str(row[0]) if row else None


async def set_synced_commands(db: Database, application: int, fingerprint: str) -> None:
    await _set(db, "synced_commands", "application_id", application, "fingerprint", fingerprint)


async def _settings(tx: Transaction, server: int) -> str | None:
    row = await tx.one("SELECT settings FROM servers WHERE id = ?", server)
    return str(row[0]) if row else None


async def _set(db: Database, table: str, key: str, owner: int, column: str, value: object) -> None:
    async with db.transaction(about=[owner]) as tx:
        await tx.run(_upsert(table, key, column), owner, value)


def _upsert(table: str, key: str, column: str) -> str:
    return (
        f"INSERT INTO {table} ({key}, {column}) VALUES (?, ?)"
        f" ON CONFLICT ({key}) DO UPDATE SET {column} = excluded.{column}"
    )
