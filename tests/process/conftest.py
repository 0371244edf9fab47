import pytest

from tests.support.loopback import TOKEN, Loopback
from tests.support.loopback_process import Host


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
