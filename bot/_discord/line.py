"""Whether the gateway is still there. One that drops without a word goes unnoticed for a minute."""

import asyncio
import logging
from collections.abc import Callable
from contextlib import suppress

import discord
from discord.gateway import DiscordWebSocket

from bot._discord.delivery import UNDELIVERED

log = logging.getLogger(__name__)

ANSWER_SECONDS = 5
# The gateway takes 120 messages a minute, and this spends at most 30.
_TRUSTED_SECONDS = 2
# Closing with any code but 1000 or 1001 keeps the session.
_RESUMABLE = 4000


class Line:
    """The client needs `enable_debug_events`, as no other event tells of a heartbeat's answer."""

    def __init__(self, client: discord.Client, lost: Callable[[], None]) -> None:
        self._client, self._lost = client, lost
        self._lock = asyncio.Lock()
        self._trusted_until = 0.0

    async def check(self) -> None:
        """Ask for a heartbeat's answer. If nothing comes, call `lost` and have discord.py reconnect."""
        async with self._lock:
            socket, loop = self._client.ws, asyncio.get_running_loop()
            if loop.time() < self._trusted_until or not (
                isinstance(socket, DiscordWebSocket) and socket.open
            ):
                return
            if await self._answers(socket):
                self._trusted_until = loop.time() + _TRUSTED_SECONDS
            elif socket is self._client.ws and socket.open:
                log.warning("The gateway has gone silent. Reconnecting")
                self._lost()
                with suppress(*UNDELIVERED):
                    await socket.close(_RESUMABLE)

    async def _answers(self, socket: DiscordWebSocket) -> bool:
        try:
            async with asyncio.timeout(ANSWER_SECONDS):
                heard = asyncio.ensure_future(self._client.wait_for("socket_raw_receive"))
                try:
                    await socket.send_heartbeat({"op": socket.HEARTBEAT, "d": socket.sequence})
                    await heard
                finally:
                    heard.cancel()
        except (*UNDELIVERED, discord.ConnectionClosed):
            return False
        return True
