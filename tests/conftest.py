import logging

import pytest
import simcord

from bot.client import Holecard
from bot.engine import _shoe, parse_cards
from tests.support import simcord_shims as shims
from tests.support.room import Room


@pytest.fixture
def stack(monkeypatch):
    """`stack("T 9 …")` puts these cards, in dealing order, on top of every shoe. Tens follow them."""

    def put(cards):
        top = parse_cards(f"2C {cards}")
        monkeypatch.setattr(_shoe, "_order", lambda key, decks: (top + parse_cards("TC") * 416)[: 52 * decks])

    return put


@pytest.fixture
async def room(tmp_path, monkeypatch, caplog, stack):
    """Whatever a test does, it must end with every interaction answered, no error logged, and clean books."""
    locales = {}
    shims.install(monkeypatch, locales)
    stack("")
    # Not simcord.run(), whose context cannot be left from the task that tears a fixture down.
    env = simcord.Env(Holecard(tmp_path / "holecard.db", rate_limits=False))
    try:
        await env.start()
        room = Room(env, tmp_path / "holecard.db", locales)
        await env.settle()
        yield room
        assert shims.unanswered(env) == []
        assert (await room.audit()).problems == []
    finally:
        await env.bot.close()
        await env.shutdown()
    env.raise_errors()
    assert [
        record.getMessage() for record in caplog.get_records("call") if record.levelno >= logging.ERROR
    ] == []
