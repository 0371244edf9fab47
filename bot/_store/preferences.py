"""What users and servers have chosen, and which commands Discord already has."""

from typing import NamedTuple

from bot._store.database import Database
from locales import Language


class Preferences(NamedTuple):
    """A language of None follows Discord's."""

    language: Language | None
    ping: bool
    server_language: Language | None


async def preferences(db: Database, server: int, user: int) -> Preferences:
    async with db.transaction(write=False) as tx:
        [(language, ping, server_language)] = await tx.all(
            "SELECT (SELECT language FROM users WHERE id = ?), (SELECT ping FROM users WHERE id = ?),"
            " (SELECT language FROM servers WHERE id = ?)",
            user,
            user,
            server,
        )
    return Preferences(language, bool(ping), server_language)


async def set_user_language(db: Database, user: int, language: Language | None) -> None:
    await _set(db, "users", "id", user, "language", language)


async def set_server_language(db: Database, server: int, language: Language | None) -> None:
    await _set(db, "servers", "id", server, "language", language)


async def set_ping(db: Database, user: int, ping: bool) -> None:
    await _set(db, "users", "id", user, "ping", int(ping))


async def synced_commands(db: Database, application: int) -> str | None:
    async with db.transaction(write=False) as tx:
        row = await tx.one("SELECT fingerprint FROM synced_commands WHERE application_id = ?", application)
    return str(row[0]) if row else None


async def set_synced_commands(db: Database, application: int, fingerprint: str) -> None:
    await _set(db, "synced_commands", "application_id", application, "fingerprint", fingerprint)


async def _set(db: Database, table: str, key: str, owner: int, column: str, value: object) -> None:
    async with db.transaction() as tx:
        await tx.run(
            f"INSERT INTO {table} ({key}, {column}) VALUES (?, ?)"
            f" ON CONFLICT ({key}) DO UPDATE SET {column} = excluded.{column}",
            owner,
            value,
        )
