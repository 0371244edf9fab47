"""A Discord with no network. discord.py does all its work but the request, which is answered at once."""

import asyncio
import json
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from itertools import count
from unittest.mock import patch

import discord
from discord.http import HTTPClient
from discord.webhook.async_ import AsyncWebhookAdapter

from benchmarks.speed.house import Player
from tests.support import loopback_payloads as payloads
from tests.support.loopback import TOKEN, buttons

_COMMAND, _COMPONENT, _NEW_MESSAGE = 2, 3, 4


class Mocked:
    """`calls` counts requests, and `message` is the last public one that was sent or edited."""

    def __init__(self) -> None:
        self.calls = 0
        self.message: dict = {}
        self._ids = count(discord.utils.time_snowflake(discord.utils.utcnow()))

    async def slash(self, client: discord.Client, player: Player, name: str, **options: object) -> float:
        return await self._interact(client, player, _COMMAND, payloads.command(name, options))

    async def press(self, client: discord.Client, player: Player, message: dict, label: str) -> float:
        data = {"component_type": 2, "custom_id": buttons(message)[label]}
        return await self._interact(client, player, _COMPONENT, data, message=message)

    async def _interact(self, client, player, kind, data, **more) -> float:
        """Seconds from the gateway's event until every task that it started has ended."""
        event = payloads.interaction(next(self._ids), kind, data, player.user, player.channel, player.server)
        self._channel, before = player.channel, asyncio.all_tasks()
        started = time.perf_counter()
        client._connection.parse_interaction_create(event | more)
        await asyncio.gather(*asyncio.all_tasks() - before)
        return time.perf_counter() - started

    async def request(self, route, *_, payload=None, multipart=None, form=None, **more):
        self.calls += 1
        if route.path == "/users/@me":
            return payloads.BOT
        if route.path == "/oauth2/applications/@me":
            return payloads.application()
        if route.path.endswith("/commands") or route.method in ("PUT", "DELETE"):
            return []
        parts = multipart or form
        body = json.loads(parts[0]["value"] if parts else json.dumps(payload or more.get("json") or {}))
        if not route.path.endswith("/callback"):
            return self._save(body, new=route.method == "POST")
        message = self._save(body["data"], new=body["type"] == _NEW_MESSAGE)
        return {
            "interaction": {"id": "1", "response_message_id": message["id"]},
            "resource": {"type": body["type"], "message": message},
        }

    def _save(self, sent: dict, *, new: bool) -> dict:
        message = payloads.message(next(self._ids), self._channel) if new else self.message
        message = message | {key: sent[key] for key in ("content", "embeds", "components") if sent.get(key)}
        if not sent.get("flags", 0) & payloads.EPHEMERAL:
            self.message = message
        return message


@asynccontextmanager
async def mocked() -> AsyncIterator[Mocked]:
    fake = Mocked()
    with (
        patch.object(HTTPClient, "request", fake.request),
        patch.object(AsyncWebhookAdapter, "request", fake.request),
    ):
        yield fake


async def log_in(client: discord.Client) -> None:
    await client.login(TOKEN)
    client._connection._add_guild_from_data(payloads.guild(payloads.GUILD))
