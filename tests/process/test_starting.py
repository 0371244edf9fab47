import socket
import sqlite3
from contextlib import closing

import pytest

from tests.support.loopback import TOKEN, error


async def complaint(process):
    """The one line with which a process gave up."""
    assert await process.exit_code() == 1
    assert process.out == ""
    [line] = process.err.splitlines()
    return line


@pytest.fixture
def closed_port():
    """Bound, so that nobody else takes it, but not listening."""
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        yield held.getsockname()[1]


async def test_a_missing_token(host, loopback):
    assert "DISCORD_TOKEN is not set" in await complaint(await host.start("run", DISCORD_TOKEN=None))
    assert loopback.calls == []


async def test_a_wrong_token_is_tried_once_and_not_shown(host, loopback):
    line = await complaint(await host.start(DISCORD_TOKEN="mistyped.token"))
    assert "does not accept DISCORD_TOKEN" in line
    assert "mistyped" not in line
    assert [call.status for call in loopback.calls] == [401]


async def test_an_unreachable_api(host, closed_port):
    line = await complaint(await host.start("run", DISCORD_API_URL=f"http://127.0.0.1:{closed_port}/api/v10"))
    assert line.startswith("Could not connect to Discord:")
    assert str(closed_port) in line


async def test_a_proxy_whose_error_page_repeats_the_token(host, loopback):
    async def refuse(call):
        return error(403, 0, f"Blocked:\nAuthorization: Bot {TOKEN}")

    loopback.intercept = refuse
    assert "403" in await complaint(await host.start("run"))


async def test_a_gateway_that_refuses_the_first_connection(host, closed_port):
    line = await complaint(await host.start("run", DISCORD_GATEWAY_URL=f"ws://127.0.0.1:{closed_port}"))
    assert line.startswith("Could not connect to Discord's gateway:")
    assert str(closed_port) in line


@pytest.mark.parametrize(
    ("fault", "expected"),
    [
        ({"hangs_up": True}, "Could not connect to Discord's gateway"),
        ({"close_code": 4004}, "does not accept DISCORD_TOKEN"),
        ({"close_code": 4011}, "close code 4011"),
    ],
)
async def test_a_gateway_that_closes(host, loopback, fault, expected):
    vars(loopback.gateway).update(fault)
    assert expected in await complaint(await host.start("run"))
    assert loopback.gateway.attempts == 1


async def test_an_unusable_database(host, loopback):
    host.database.write_text("These are my notes, and no database at all.")
    assert f"Cannot use the database at {host.database}" in await complaint(await host.start("run"))
    assert loopback.gateway.attempts == 0


async def test_a_database_from_a_newer_version(host):
    with closing(sqlite3.connect(host.database)) as db:
        db.execute("PRAGMA user_version = 999")
    assert "newer Holecard" in await complaint(await host.start("run"))


async def test_a_crash_loop_waits_rather_than_use_up_the_logins(host, loopback):
    loopback.logins |= {"remaining": 10, "reset_after": 10 * 3_600_000}
    bot = await (await host.start("run")).says("only 10 more logins")
    assert "in 60 minutes" in bot.out
    assert await bot.stop() == 0
    assert loopback.gateway.attempts == 0
