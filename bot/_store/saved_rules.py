"""The rule sets that each server has saved under a name."""

from typing import NamedTuple

from bot._store.database import Database, Transaction
from bot.engine import Refusal


class Saved(NamedTuple):
    """`key` is the name with its case and width folded away."""

    key: str
    name: str
    placard: str


async def saved_in(db: Database, server: int) -> list[Saved]:
    async with db.transaction(write=False) as tx:
        return await _all(tx, server)


async def add(db: Database, server: int, new: Saved, at: int, most: int) -> Saved | None:
    """If the name is taken, this gives what has it and changes nothing."""
    async with db.transaction(about=[server]) as tx:
        others = await _all(tx, server)
        if taken := next((other for other in others if other.key == new.key), None):
            return taken
        if len(others) >= most:
            raise Refusal("too_many_saved", high=most)
        await tx.run(
            "INSERT INTO saved_rules (server_id, key, name, placard, saved_at) VALUES (?, ?, ?, ?, ?)",
            server,
            *new,
            at,
        )
    return None


async def replace(db: Database, server: int, old: Saved, placard: str, at: int) -> bool:
    """Whether `old` was still there to replace."""
    async with db.transaction(about=[server]) as tx:
        return bool(
            await tx.run(
                "UPDATE saved_rules SET placard = ?, saved_at = ?"
                " WHERE server_id = ? AND key = ? AND placard = ?",
                placard,
                at,
                server,
                old.key,
                old.placard,
            )
        )


async def delete(db: Database, server: int, old: Saved) -> bool:
    """Whether `old` was still there to delete."""
    async with db.transaction(about=[server]) as tx:
        return bool(
            await tx.run(
                "DELETE FROM saved_rules WHERE server_id = ? AND key = ? AND placard = ?",
                server,
                old.key,
                old.placard,
            )
        )


async def _all(tx: Transaction, server: int) -> list[Saved]:
    rows = await tx.all("SELECT key, name, placard FROM saved_rules WHERE server_id = ?", server)
    return sorted(Saved(*row) for row in rows)
