"""Turn pings. An edit notifies nobody, so a ping is a message of its own, removed when the turn is over."""

import asyncio

import discord

from bot._casino.casino import Casino
from bot._casino.view import TableView
from bot._discord.delivery import attempt
from locales import text


class Pings:
    def __init__(self, channel: discord.PartialMessageable, casino: Casino) -> None:
        self._channel = channel
        self._casino = casino
        self._lock = asyncio.Lock()
        self._turn: tuple[int, str] | None = None
        self._waiting: set[int] = set()
        self._ping: discord.Message | None = None

    async def update(self, view: TableView, actor: int | None) -> None:
        """Ping those whose turn has just come, but not the one whose own action brought it."""
        turn = (view.rounds, view.playing.phase) if view.playing else None
        waiting = {sitter.user for sitter in view.waiting}
        fresh = waiting - self._waiting if turn == self._turn else waiting
        self._turn, self._waiting = turn, waiting
        if waiting and not fresh:
            return
        async with self._lock:
            if self._ping:
                await attempt(self._ping.delete)
                self._ping = None
            users = [user for user in sorted(fresh - {actor}) if await self._wants_ping(view, user)]
            if users:
                await attempt(lambda: self._send(view, users))

    async def _wants_ping(self, view: TableView, user: int) -> bool:
        return (await self._casino.preferences(view.server, user)).ping

    async def _send(self, view: TableView, users: list[int]) -> None:
        self._ping = await self._channel.send(
            text(view.language, "table.ping", names=" ".join(f"<@{user}>" for user in users)),
            allowed_mentions=discord.AllowedMentions(users=[discord.Object(user) for user in users]),
        )
