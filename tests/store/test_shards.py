"""Two real processes on one PostgreSQL database, each with a shard, and one player using both."""

import asyncio
import signal

from tests.store.cluster import PASSWORD
from tests.store.test_one_dealer import be_patient
from tests.support.loopback import buttons, until
from tests.support.loopback_payloads import CHANNEL, EPHEMERAL, GUILD
from tests.support.loopback_play import cautious_move

# By shard.
GUILDS = sorted([GUILD, GUILD + 2**22], key=lambda guild: (guild >> 22) % 2)
CHANNELS = {CHANNEL + 100 + number: GUILDS[number % 2] for number in range(16)}


async def test_a_cap_holds_exactly_and_no_death_loses_anything(host, loopback, cluster, postgres):
    async def start(shard):
        settings = {"HOLECARD_DB": postgres.url, "HOLECARD_SHARD_COUNT": 2, "HOLECARD_SHARDS": shard}
        return await (await host.start("run", **settings)).ready()

    async def bet(at):
        # On a slow machine, the wait for the user's lock can run out. A player would try again.
        for _ in range(5):
            answer = await loopback.slash("blackjack", bet="10", channel=at, guild=CHANNELS[at])
            if "no chips moved" not in answer["content"]:
                break
        assert "limit" in answer["content"] or not answer["flags"] & EPHEMERAL, answer["content"]
        return answer

    async def bet_everywhere(channels):
        answers = await asyncio.gather(*map(bet, channels))
        return [answer for answer in answers if not answer["flags"] & EPHEMERAL]

    def versions(shard):
        return cluster.sql(postgres, f"SELECT SUM(version) FROM tables WHERE server_id = {GUILDS[shard]}")

    await be_patient(postgres, *GUILDS)
    loopback.gateway.guilds = GUILDS
    _, second = await asyncio.gather(start(0), start(1))
    assert sorted(identify["shard"] for identify in loopback.gateway.identifies) == [[0, 2], [1, 2]]
    await loopback.slash("limits spend", amount="95", guild=GUILDS[0])
    tables = await bet_everywhere(CHANNELS)
    assert len(tables) == 9

    await second.stop(signal.SIGKILL)
    before = versions(0), versions(1)
    await start(1)
    await until(lambda: versions(1) != before[1])
    cluster.crash()
    cluster.start()

    in_play = [int(table["channel_id"]) for table in tables]
    assert await bet_everywhere(set(CHANNELS) - set(in_play)) == []
    assert versions(0) == before[0]
    for table in tables:
        while move := cautious_move(table):
            table = await loopback.press(table, move, guild=CHANNELS[int(table["channel_id"])])
        assert buttons(table)
    audit = await host.start("audit", HOLECARD_DB=postgres.url)
    assert (await audit.exit_code(), "Settled rounds: 9 " in audit.out) == (0, True)
    assert cluster.sql(postgres, "SELECT SUM(amount) FROM ledger WHERE reason = 'bet'") == "9000"
    assert all(PASSWORD not in process.out + process.err for process in host.processes)
