"""Trying whether the database takes a write. A read would pass on one that is locked or read-only."""

from bot._store.database import Database

# No application has this id.
_NOBODY = -2


async def probe(db: Database) -> None:
    async with db.transaction(about=[_NOBODY]) as tx:
        await tx.run("INSERT INTO synced_commands (application_id, fingerprint) VALUES (?, '')", _NOBODY)
        await tx.run("DELETE FROM synced_commands WHERE application_id = ?", _NOBODY)
