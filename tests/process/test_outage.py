"""The real client on a loopback Discord, but in this process, so that its clock can be moved."""

import asyncio
from datetime import timedelta

import discord
import yarl
from discord.gateway import DiscordWebSocket
from discord.http import Route

from bot.client import Holecard
from tests.support.loopback import TOKEN, buttons, until
from tests.support.loopback_play import hand_in_play

LONGER_THAN_A_TURN = 35


async def test_no_turn_runs_out_while_the_gateway_is_down(loopback, tmp_path, monkeypatch):
    async def skip(seconds):
        loop = asyncio.get_running_loop()
        time, utcnow = loop.time, discord.utils.utcnow
        monkeypatch.setattr(loop, "time", lambda: time() + seconds)
        monkeypatch.setattr(discord.utils, "utcnow", lambda: utcnow() + timedelta(seconds=seconds))
        await asyncio.sleep(0.1)

    monkeypatch.setattr(Route, "BASE", loopback.api_url)
    monkeypatch.setattr(DiscordWebSocket, "DEFAULT_GATEWAY", yarl.URL(loopback.gateway.url))
    async with Holecard(tmp_path / "holecard.db") as bot:
        serving = asyncio.create_task(bot.start(TOKEN))
        await until(lambda: bot.is_ready() or (serving.done() and serving.result()))
        before = await hand_in_play(loopback)

        loopback.gateway.refusal = 503
        await loopback.gateway.drop()
        await until(lambda: loopback.gateway.attempts > 1)
        await skip(LONGER_THAN_A_TURN)
        loopback.gateway.refusal = None
        await skip(5)
        [after] = await until(lambda: loopback.live_messages() != [before] and loopback.live_messages())
        assert buttons(after) == buttons(before)

        await skip(LONGER_THAN_A_TURN)
        [later] = await until(lambda: loopback.live_messages() != [after] and loopback.live_messages())
        assert "ran out of time" in later["content"]
        serving.cancel()
