import asyncio
import json
import re
import signal
import socket
import sqlite3
from contextlib import closing
from pathlib import Path

import aiohttp
import pytest
from prometheus_client.parser import text_string_to_metric_families

from tests.store.cluster import PASSWORD
from tests.support.loopback import until


@pytest.fixture
def port():
    with socket.socket() as free:
        free.bind(("127.0.0.1", 0))
        return free.getsockname()[1]


async def get(port, path):
    async with aiohttp.request("GET", f"http://127.0.0.1:{port}{path}") as response:
        return response.status, await response.text()


async def becomes(port, gateway, database):
    ok = gateway == database == "ok"
    expected = (200 if ok else 503, json.dumps({"ok": ok, "gateway": gateway, "database": database}))
    async with asyncio.timeout(60):
        while await get(port, "/health") != expected:  # noqa: ASYNC110
            await asyncio.sleep(0.1)


async def test_health_follows_the_database_and_the_gateway(host, loopback, port):
    async def asked():
        process = await host.start("health", HOLECARD_MONITOR=port)
        return await process.exit_code(), process.out + process.err

    bot = await (await host.start("run", HOLECARD_MONITOR=port)).ready()
    assert await asked() == (0, "The bot is connected to Discord, and its database takes writes.\n")
    with closing(sqlite3.connect(host.database)) as intruder:
        intruder.execute("BEGIN IMMEDIATE")
        await becomes(port, "ok", "database_locked")
    loopback.gateway.refusal = 502
    await loopback.gateway.drop()
    await becomes(port, "disconnected", "ok")
    assert await asked() == (1, "The bot is not connected to Discord (disconnected). Its log says why.\n")
    assert await bot.stop() == 0
    code, said = await asked()
    assert (code, said.startswith(f"No bot answers at 127.0.0.1:{port}")) == (1, True)


async def test_metrics_and_the_debug_log_count_interactions_and_quote_none(host, loopback, port):
    bot = await (await host.start("run", HOLECARD_MONITOR=port, HOLECARD_LOG_LEVEL="DEBUG")).ready()
    await loopback.slash("rule", question="can I split marmalade")
    await loopback.slash("table open", rules="marmalade")
    await until(lambda: "Served /rule" in bot.err and "Served /table open" in bot.err)
    _, page = await get(port, "/metrics")
    families = list(text_string_to_metric_families(page))
    samples = {(one.name, *one.labels.values()): one.value for family in families for one in family.samples}
    assert samples["holecard_interaction_seconds_count", "/table open"] == 1
    assert samples["holecard_up", "gateway"] == samples["holecard_up", "database"] == 1
    assert samples["holecard_servers",] == 1
    assert samples["holecard_logged_total", "error"] == 0
    manual = (Path(__file__).parents[2] / "docs/hosting.md").read_text("utf-8")
    served = {name for name in re.findall(r"# TYPE (holecard_\w+)", page) if not name.endswith("_created")}
    assert {*re.findall(r"`(holecard_\w+)`", manual)} == served
    assert await bot.stop() == 0
    assert bot.err.endswith("Stopped\n")
    assert not re.search(r"marmalade|player\d|interaction-\d", bot.err + page)


async def test_on_postgresql_as_compose_sets_it_up(host, loopback, port, cluster, postgres):
    settings = {
        "HOLECARD_DB": postgres.url.replace(f":{PASSWORD}", ""),
        "PGPASSWORD": PASSWORD,
        "HOLECARD_SHARD_COUNT": 4,
        "HOLECARD_SHARDS": "0-1",
        "HOLECARD_LOG_LEVEL": "debug",
    }
    bot = await (await host.start("run", HOLECARD_MONITOR=port, **settings)).ready()
    await becomes(port, "ok", "ok")
    doctor = await host.start("doctor", **settings)
    assert await doctor.exit_code() == 0
    assert "No process is dealing these shards: 2, 3." in doctor.out
    cluster.crash()
    await becomes(port, "ok", "database_unreachable")
    cluster.start()
    await becomes(port, "ok", "ok")

    bot.signal(signal.SIGSTOP)
    cluster.crash()
    cluster.start()
    await (await host.start("run", **settings | {"HOLECARD_SHARDS": 1})).ready()
    assert await bot.stop(signal.SIGCONT) == 1
    assert "Another process is dealing shard 1" in bot.err.splitlines()[-1]
    assert not any(PASSWORD in process.out + process.err for process in host.processes)
