"""A database in each released format must open whole. The dumps beside this file are never edited."""

import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from bot._casino.audit import audit
from bot._casino.caller import Caller
from bot._casino.casino import Casino
from bot._store.database import Database
from bot.engine import Action

DUMPS = sorted(Path(__file__).parent.glob("*.sql"))


def caller(user):
    return Caller(interaction=9000 + user, user=user, name="", server=10, channel=20)


@pytest.mark.parametrize("dump", DUMPS, ids=lambda dump: dump.stem)
async def test_its_books_balance_its_limits_hold_and_its_hand_goes_on(tmp_path, dump):
    with closing(sqlite3.connect(tmp_path / "old.db")) as connection:
        connection.executescript(dump.read_text("utf-8"))
    db = await Database.open(tmp_path / "old.db")
    casino = Casino(db, lambda: 1_798_000_060.0, None)
    try:
        standing = await casino.limits.standing(caller(2))
        assert {str(gauge.cap): gauge.limit for gauge in standing.used} == {
            "spend:day": 500_000,
            "loss:week": 50_000,
        }
        assert standing.limits.pending["loss:week"].limit == 90_000
        assert (await casino.records.here(caller(1), 1)).dealt().shoe.inputs[-1] == "好運"
        for user in (1, 2):
            await casino.act(caller(user), Action.STAND)
        found = await audit(db)
    finally:
        await casino.shut_down()
        await db.close()
    assert (found.totals["rounds"], found.problems) == (3, [])
