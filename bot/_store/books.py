"""Reading the whole database at one instant, for the audit."""

from collections import Counter, defaultdict
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import NamedTuple

from bot._store.database import Database, Transaction
from bot._store.rounds import Origin

_BATCH = 500


def _into(account: str) -> str:
    return (
        f"SUM(CASE WHEN target = '{account}' THEN amount WHEN source = '{account}' THEN -amount ELSE 0 END)"
    )


class BookedRound(NamedTuple):
    """A round as stored, with what the ledger moved for it: each seat's wallet, and each wallet's net."""

    channel: int
    number: int
    record: str
    origin: Origin
    shoe: tuple[str | None, int, str]
    wallets: list[int]
    paid: Counter[int]


class Books:
    def __init__(self, tx: Transaction) -> None:
        self._tx = tx

    async def damage(self) -> list[str]:
        """What SQLite itself finds wrong with the file."""
        broken = [row[0] for row in await self._tx.all("PRAGMA integrity_check") if row[0] != "ok"]
        return broken + [f"{row[0]} → {row[2]}" for row in await self._tx.all("PRAGMA foreign_key_check")]

    async def totals(self) -> dict[str, int]:
        [row] = await self._tx.all(
            "SELECT (SELECT COUNT(*) FROM rounds), (SELECT COUNT(*) FROM wallets),"
            " (SELECT COUNT(*) FROM ledger), (SELECT COUNT(*) FROM tables)"
        )
        return dict(zip(("rounds", "wallets", "entries", "open_tables"), row, strict=True))

    async def wrong_balances(self) -> list[int]:
        """Wallets whose balance is not the sum of their entries."""
        rows = await self._tx.all(
            f"SELECT id FROM wallets LEFT JOIN (SELECT wallet_id, {_into('wallet')} AS booked FROM ledger"
            " GROUP BY wallet_id) AS sums ON wallet_id = id"
            " WHERE balance <> COALESCE(booked, 0) OR balance < 0"
        )
        return [wallet for (wallet,) in rows]

    async def wrong_stakes(self) -> list[int]:
        """Tables, open or closed, whose stakes are not the sum of their entries."""
        rows = await self._tx.all(
            "SELECT DISTINCT table_id FROM ("
            f"SELECT table_id, wallet_id, {_into('table')} AS amount FROM ledger GROUP BY table_id, wallet_id"
            " UNION ALL SELECT table_id, wallet_id, -amount FROM stakes"
            ") AS both_sides GROUP BY table_id, wallet_id HAVING SUM(amount) <> 0"
        )
        return [table for (table,) in rows]

    async def payouts_without_rounds(self) -> list[int]:
        """Entries with the house that no settled round accounts for."""
        rows = await self._tx.all(
            "SELECT ledger.id FROM ledger"
            " LEFT JOIN rounds ON rounds.table_id = ledger.table_id AND rounds.number = ledger.round"
            " WHERE 'house' IN (source, target) AND rounds.number IS NULL"
        )
        return [entry for (entry,) in rows]

    async def open_tables(self) -> list[tuple[int, str, bool, Counter[int]]]:
        """Each table's id, state, whether it is frozen, and what each user has on it."""
        stakes: defaultdict[int, Counter[int]] = defaultdict(Counter)
        for table, user, amount in await self._tx.all(
            "SELECT table_id, user_id, amount FROM stakes JOIN wallets ON wallets.id = wallet_id"
        ):
            stakes[table][user] = amount
        rows = await self._tx.all("SELECT id, state, frozen FROM tables")
        return [(table, state, bool(frozen), stakes[table]) for table, state, frozen in rows]

    async def rounds(self) -> AsyncIterator[BookedRound]:
        after = (-(2**63), 0)
        while rows := await self._tx.all(
            "SELECT channel_id, rounds.number, rounds.table_id, record, shoe, shoe_position, commitment,"
            " secret, decks, inputs FROM rounds"
            " LEFT JOIN shoes ON shoes.table_id = rounds.table_id AND shoes.number = rounds.shoe"
            " WHERE (channel_id, rounds.number) > (?, ?) ORDER BY channel_id, rounds.number LIMIT ?",
            *after,
            _BATCH,
        ):
            for channel, number, table, record, shoe, position, commitment, secret, decks, inputs in rows:
                seats = await self._tx.all(
                    "SELECT wallet_id FROM round_seats WHERE channel_id = ? AND number = ? ORDER BY seat",
                    *(channel, number),
                )
                paid = await self._tx.all(
                    f"SELECT wallet_id, {_into('wallet')} FROM ledger WHERE table_id = ? AND round = ?"
                    " GROUP BY wallet_id",
                    *(table, number),
                )
                yield BookedRound(
                    *(channel, number, record, Origin(shoe, position, commitment), (secret, decks, inputs)),
                    [wallet for (wallet,) in seats],
                    Counter({row[0]: row[1] for row in paid}),
                )
            after = rows[-1][0], rows[-1][1]


@asynccontextmanager
async def books(db: Database) -> AsyncIterator[Books]:
    async with db.transaction(write=False) as tx:
        yield Books(tx)
