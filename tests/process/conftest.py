import logging

import pytest

from tests.support.loopback import TOKEN, Loopback
from tests.support.loopback_process import Host
from tests.support.loopback_stage import staged


@pytest.fixture
async def loopback():
    async with Loopback() as server:
        yield server
    assert server.flaws == []


@pytest.fixture
async def host(loopback, tmp_path):
    """Whatever a test does, no process may print a traceback or the token."""
    async with Host(loopback, tmp_path) as started:
        yield started
    for process in started.processes:
        output = process.out + process.err
        assert "Traceback" not in output, output
        assert TOKEN not in output


@pytest.fixture
async def stage(loopback, tmp_path, monkeypatch, caplog):
    """Discord's faults are no bug of the bot's, so it must log no error."""
    async with staged(loopback, tmp_path / "holecard.db", monkeypatch) as started:
        yield started
    errors = [record for record in caplog.get_records("call") if record.levelno >= logging.ERROR]
    assert [record.getMessage() for record in errors if record.name != "discord.client"] == []
