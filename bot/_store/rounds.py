"""Settled rounds and retired shoes."""

from collections.abc import Sequence
from typing import NamedTuple

import msgspec

from bot._store.database import Database, Transaction
from bot._store.ledger import Occasion
from bot.engine import RoundRecord, Shoe


class Sitter(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """Who held a seat in a round, by the name that they had then."""

    user: int
    name: str


class Origin(NamedTuple):
    """Where a round's cards came from: the table's nth shoe, from this position on."""

    shoe: int
    position: int
    commitment: str


class Settled(NamedTuple):
    number: int
    record: RoundRecord
    sitters: tuple[Sitter, ...]
    origin: Origin


class PastRound(NamedTuple):
    """`shoe` is None for as long as its secret must be kept."""

    number: int
    record: RoundRecord
    names: tuple[str, ...]
    balances: tuple[int, ...]
    origin: Origin
    shoe: Shoe | None


async def past_round(db: Database, channel: int, number: int) -> PastRound | None:
    async with db.transaction(write=False) as tx:
        row = await tx.one(
            "SELECT record, shoe, shoe_position, commitment, secret, decks, inputs FROM rounds"
            " LEFT JOIN shoes ON shoes.table_id = rounds.table_id AND shoes.number = rounds.shoe"
            " WHERE channel_id = ? AND rounds.number = ?",
            channel,
            number,
        )
        if row is None:
            return None
        seats = await tx.all(
            "SELECT name, balance FROM round_seats WHERE channel_id = ? AND number = ? ORDER BY seat",
            channel,
            number,
        )
    names, balances = zip(*seats, strict=True)
    record, origin = decode_record(row[0]), Origin(*row[1:4])
    return PastRound(number, record, names, balances, origin, decode_shoe(origin, *row[4:]))


async def count(db: Database, channel: int) -> int:
    """The number of the channel's last settled round, or 0."""
    async with db.transaction(write=False) as tx:
        [(number,)] = await tx.all(
            "SELECT COALESCE(MAX(number), 0) FROM rounds WHERE channel_id = ?", channel
        )
    return int(number)


async def balances(db: Database, channel: int) -> tuple[int, ...]:
    """The balances with which the channel's last round ended, by seat."""
    async with db.transaction(write=False) as tx:
        return await last_balances(tx, channel)


def decode_record(stored: str) -> RoundRecord:
    return msgspec.json.decode(stored, type=RoundRecord)


def decode_shoe(origin: Origin, secret: str | None, decks: int, inputs: str) -> Shoe | None:
    """A retired shoe as it stood when a round began."""
    if secret is None:
        return None
    return Shoe(secret, decks, msgspec.json.decode(inputs, type=tuple[str, ...]), origin.position)


async def add_round(tx: Transaction, occasion: Occasion, channel: int, settled: Settled) -> None:
    """Call it after the round's entries, since it notes each balance as they left it."""
    record = msgspec.json.encode(settled.record).decode()
    await tx.run(
        "INSERT INTO rounds (channel_id, number, server_id, table_id, record, shoe, shoe_position,"
        " commitment, settled_at) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
        *(channel, settled.number, occasion.server, occasion.table, record, *settled.origin, occasion.at),
    )
    await tx.run_many(
        "INSERT INTO round_seats (channel_id, number, seat, wallet_id, name, balance)"
        " SELECT ?, ?, ?, id, ?, balance FROM wallets WHERE server_id = ? AND user_id = ?",
        (
            (channel, settled.number, seat, sitter.name, occasion.server, sitter.user)
            for seat, sitter in enumerate(settled.sitters)
        ),
    )


async def add_shoes(tx: Transaction, occasion: Occasion, retired: Sequence[tuple[int, Shoe]]) -> None:
    await tx.run_many(
        "INSERT INTO shoes (table_id, number, secret, decks, inputs, retired_at) VALUES (?, ?, ?, ?, ?, ?)",
        (
            (
                occasion.table,
                number,
                shoe.secret,
                shoe.decks,
                msgspec.json.encode(shoe.inputs).decode(),
                occasion.at,
            )
            for number, shoe in retired
        ),
    )


async def last_balances(tx: Transaction, channel: int) -> tuple[int, ...]:
    rows = await tx.all(
        "SELECT balance FROM round_seats WHERE channel_id = ?"
        " AND number = (SELECT MAX(number) FROM rounds WHERE channel_id = ?) ORDER BY seat",
        channel,
        channel,
    )
    return tuple(balance for (balance,) in rows)
