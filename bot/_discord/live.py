"""One live message: keeping it current, moving it down, and leaving no buttons behind."""

import asyncio
import logging
from abc import ABC, abstractmethod
from contextlib import suppress
from datetime import timedelta
from typing import Any, Generic, TypeGuard, TypeVar

import discord

from bot._casino.boards import BoardView
from bot._casino.caller import is_private
from bot._casino.view import TableView
from bot._discord.delivery import UNDELIVERED, attempt
from bot._discord.parts import Allowed, Parts
from bot._store.database import StoreError

log = logging.getLogger(__name__)

# Discord allows three seconds for a first response.
_PATIENCE_SECONDS = 1.5
_TOKEN_LIFE = timedelta(minutes=14)
# Discord rations edits to messages older than an hour.
_EDIT_LIFE = timedelta(minutes=55)

View = TypeVar("View", TableView, BoardView)


class Live(ABC, Generic[View]):
    """Draws one thing at a time, and always the newest, so that overlapping edits end on the right state."""

    def __init__(self, client: discord.Client, view: View) -> None:
        self._channel = client.get_partial_messageable(view.channel)
        self._lock = asyncio.Lock()
        self._newest: View = view
        self._shown: View | None = None
        self._message = view.message
        # The interaction whose response is the live message. Its token needs no access to the channel.
        self._token: discord.Interaction | None = None
        self._allowed = _allowed_in(client.get_channel(view.channel))

    @abstractmethod
    def offer(self, view: View) -> None:
        """Take the view, if it is the newest yet."""

    @abstractmethod
    async def _draw(self, view: View) -> Parts: ...

    @abstractmethod
    async def _remember(self, view: View, message: int) -> None:
        """Store which message shows it."""

    def _reached(self, view: View, *, delivered: bool) -> None:
        """Hear whether Discord took it."""
        return

    def _left_behind(self, old: View, new: View) -> dict[str, Any] | None:
        """The edit for a message that is no longer live, or None to delete it."""
        return None

    async def answer(self, interaction: discord.Interaction) -> None:
        """Show it as the response to a slash command, or to a press on its message."""
        if not is_private(self._newest.server):
            self._allowed = _allowed_by(interaction.app_permissions)
        await self._take_turn(interaction)
        try:
            view = self._newest
            message = await self._draw(view)
            try:
                await self._respond(interaction, view, message)
            except UNDELIVERED as error:
                # The action is committed, so the message must show it even if this response is lost.
                log.warning("Could not respond in channel %d: %s", view.channel, error)
                await self._push(view, message)
        finally:
            self._lock.release()

    async def refresh(self) -> None:
        """Bring the live message up to date, with no interaction to respond to."""
        async with self._lock:
            view = self._newest
            if self._shown is not view:
                await self._push(view, await self._draw(view))

    async def _take_turn(self, interaction: discord.Interaction) -> None:
        try:
            async with asyncio.timeout(_PATIENCE_SECONDS):
                await self._lock.acquire()
        except TimeoutError:
            await attempt(interaction.response.defer)
            await self._lock.acquire()

    async def _respond(self, interaction: discord.Interaction, view: View, message: Parts) -> None:
        pressed = interaction.message
        in_public = pressed is not None and not pressed.flags.ephemeral
        if pressed is not None and pressed.id == self._message:
            parts = message.to_edit()
            if not interaction.response.is_done():
                await interaction.response.edit_message(**parts)
            elif self._shown is not view:
                await interaction.edit_original_response(**parts)
            self._drawn(view, interaction)
            return
        if not interaction.response.is_done():
            sent, token = (
                (await interaction.response.send_message(**message.to_send())).message_id,
                interaction,
            )
        elif pressed is None:
            sent, token = (await interaction.edit_original_response(**message.to_edit())).id, interaction
        else:
            sent, token = (await interaction.followup.send(wait=True, **message.to_send())).id, None
        await self._moved(sent, view, token)
        if pressed and in_public:
            await attempt(lambda: pressed.edit(view=None))

    async def _push(self, view: View, message: Parts) -> None:
        if await self._edit(message):
            self._drawn(view, self._token)
            return
        for form in (message, message._replace(files=())) if message.files else (message,):
            try:
                sent = await self._channel.send(**form.to_send())
            except UNDELIVERED as error:
                log.warning("Could not post in channel %d: %s", view.channel, error)
                if not isinstance(error, discord.Forbidden | discord.NotFound):
                    self._reached(view, delivered=False)
                    return
            else:
                await self._moved(sent.id, view, None)
                return

    async def _edit(self, message: Parts) -> bool:
        token, live = self._token, self._message
        if _usable(token) and await attempt(lambda: token.edit_original_response(**message.to_edit())):
            return True
        if live and _younger(live, _EDIT_LIFE):
            return await attempt(lambda: self._channel.get_partial_message(live).edit(**message.to_edit()))
        return False

    async def _moved(self, sent: int | None, view: View, token: discord.Interaction | None) -> None:
        old, old_token, old_view = self._message, self._token, self._shown
        self._message = sent
        self._drawn(view, token)
        if sent and not view.closed:
            # Only a restart needs it, and any press on the message finds it again.
            with suppress(StoreError):
                await self._remember(view, sent)
        await self._retire(old, old_token, self._left_behind(old_view, view) if old_view else None)

    async def _retire(
        self, message: int | None, token: discord.Interaction | None, edit: dict[str, Any] | None
    ) -> None:
        """Delete a message that is no longer live, or make `edit` to it."""
        if message is None:
            return
        if _usable(token) and await attempt(
            lambda: token.edit_original_response(**edit) if edit else token.delete_original_response()
        ):
            return
        old = self._channel.get_partial_message(message)
        await attempt(lambda: old.edit(**edit) if edit and _younger(message, _EDIT_LIFE) else old.delete())

    def _drawn(self, view: View, token: discord.Interaction | None) -> None:
        self._shown, self._token = view, token
        self._reached(view, delivered=True)


def _usable(token: discord.Interaction | None) -> TypeGuard[discord.Interaction]:
    return token is not None and _younger(token.id, _TOKEN_LIFE)


def _younger(snowflake: int, age: timedelta) -> bool:
    return discord.utils.utcnow() - discord.utils.snowflake_time(snowflake) < age


def _allowed_by(permissions: discord.Permissions) -> Allowed:
    return Allowed(permissions.attach_files, permissions.embed_links)


def _allowed_in(channel: object) -> Allowed:
    if isinstance(channel, discord.abc.GuildChannel | discord.Thread) and channel.guild.me:
        with suppress(discord.ClientException):
            return _allowed_by(channel.permissions_for(channel.guild.me))
    return Allowed()
