"""Checks that no chip was lost or made, trusting nothing that can be worked out again."""

from collections import Counter
from itertools import islice
from typing import NamedTuple

from bot._casino.table import Broken, restore
from bot._store.books import BookedRound, books
from bot._store.database import Database
from bot._store.rounds import decode_record, decode_shoe
from bot.engine import Refusal, commitment, parse_cards, replay
from rulesets import RulesError


class Problem(NamedTuple):
    code: str
    where: str


class Audit(NamedTuple):
    totals: dict[str, int]
    problems: list[Problem]


async def audit(db: Database) -> Audit:
    async with books(db) as book:
        problems = [Problem("damaged", what) for what in await book.damage()]
        problems += [Problem("balance", str(wallet)) for wallet in await book.wrong_balances()]
        problems += [Problem("stakes", str(table)) for table in await book.wrong_stakes()]
        problems += [Problem("payout", str(entry)) for entry in await book.payouts_without_rounds()]
        for table, state, frozen, stakes in await book.open_tables():
            if code := _table_fault(state, frozen, stakes):
                problems.append(Problem(code, str(table)))
        async for booked in book.rounds():
            if code := _round_fault(booked):
                problems.append(Problem(code, f"{booked.channel}/{booked.number}"))
        return Audit(await book.totals(), problems)


def _table_fault(state: str, frozen: bool, stakes: Counter[int]) -> str | None:
    try:
        table, round_ = restore(state)
    except Broken:
        return "table"
    if table.stakes(round_) != stakes:
        return "table"
    return "frozen" if frozen else None


def _round_fault(booked: BookedRound) -> str | None:
    try:
        record = decode_record(booked.record)
        results = replay(record).view().results
        owed = Counter({wallet: result.net for wallet, result in zip(booked.wallets, results, strict=True)})
        cards = parse_cards(record.cards)
        shoe = decode_shoe(booked.origin, *booked.shoe)
        if shoe and (commitment(shoe.secret), tuple(islice(shoe.cards(), len(cards)))) != (
            booked.origin.commitment,
            cards,
        ):
            return "shoe"
    except (Refusal, RulesError, ValueError):
        return "record"
    return None if owed == booked.paid else "paid"
