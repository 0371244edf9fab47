"""A table's live message, and the pings that go with it."""

from typing import Any

import discord

from bot._casino.casino import Casino
from bot._casino.table.view import TableView
from bot._discord.easel import Easel
from bot._discord.live import Live
from bot._discord.parts import Parts
from bot._discord.pings import Pings
from bot._discord.table_message import has_picture, result_edit, table_message
from bot._discord.whispers import Whispers


class Screen(Live[TableView]):
    def __init__(self, client: discord.Client, casino: Casino, easel: Easel, view: TableView) -> None:
        super().__init__(client, view)
        self._casino = casino
        self._easel = easel
        self._text_round: int | None = None
        self._pings = Pings(self._channel, casino, self._rations)
        self.whispers = Whispers()

    def offer(self, view: TableView) -> None:
        if (view.version, view.edge is not None) > (self._newest.version, self._newest.edge is not None):
            if view.channel != self._newest.channel:
                self._follow(view.channel)
            self._newest = view

    def _follow(self, channel: int) -> None:
        """A tournament table gets a new thread if its own is deleted."""
        self._channel = self._client.get_partial_messageable(channel)
        self._pings = Pings(self._channel, self._casino, self._rations)
        self._message = self._token = None
        self._welcomed()

    async def answer(self, interaction: discord.Interaction) -> None:
        await super().answer(interaction)
        await self._pings.update(self._newest, interaction.user.id)

    async def refresh(self, actor: int | None = None) -> None:
        await super().refresh()
        await self._pings.update(self._newest, actor)

    async def _draw(self, view: TableView) -> Parts:
        if has_picture(view, self._allowed) and view.rounds != self._text_round:
            async with self._easel.turn() as in_time:
                if in_time:
                    return await table_message(view, self._allowed)
            # For the whole round, since a picture that comes and goes moves the buttons under a thumb.
            self._text_round = view.rounds
        return await table_message(view, self._allowed._replace(pictures=False))

    async def _remember(self, view: TableView, message: int) -> None:
        await self._casino.moved(view.id, message)

    def _reached(self, view: TableView, *, delivered: bool) -> None:
        # An open table's own clock shows it again, with a fresh deadline.
        self._casino.tables.shown(view, delivered=delivered)
        if view.closed:
            super()._reached(view, delivered=delivered)

    def _welcomed(self) -> None:
        super()._welcomed()
        self._pings.door.open()

    def _left_behind(self, old: TableView, new: TableView) -> dict[str, Any] | None:
        """A result that the new message no longer shows stays in the channel."""
        keep = old.round and not old.playing and old.rounds < new.rounds
        return result_edit(old, self._allowed) if keep else None
