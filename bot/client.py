"""The Discord client."""

import asyncio
import logging
from typing import Any

import discord
from discord import app_commands
from discord.ext import commands

from bot._discord.desk import Desk
from bot._discord.flood import Flood
from bot._discord.line import Line
from bot._discord.rations import rations_of
from bot._discord.slash import fingerprint, payload
from bot._store import preferences
from bot._store.database import Database, StoreError
from bot._store.location import Location
from bot._store.shards import Shards
from bot._ui.commands import TOPICS

__all__ = ["Holecard"]

_log = logging.getLogger(__name__)

_INVITE_PERMISSIONS = discord.Permissions(309237763072)
# `docker stop` allows ten seconds in all.
_FINISH_SECONDS = 5
_RESUME_AGAIN_SECONDS = 10


class Holecard(commands.Bot):
    """Deals from `database`. `force_sync` sends slash commands even if unchanged.

    `rate_limits=False` is for tests and benchmarks, which play faster than a person can.
    """

    def __init__(self, database: Location, *, force_sync: bool = False, rate_limits: bool = True) -> None:
        # Holecard has no voice, so it does not miss the libraries for it.
        discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
        super().__init__(
            commands.when_mentioned,
            help_command=None,
            tree_cls=_Tree,
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            allowed_contexts=app_commands.AppCommandContext(guild=True, dm_channel=True),
            allowed_installs=app_commands.AppInstallationType(guild=True),
            max_messages=None,
            guild_ready_timeout=1,
            enable_debug_events=True,
            http_trace=rations_of(self).trace,
        )
        self._flood = Flood(limited=rate_limits)
        self.synced = False
        """Whether this start sent the slash commands to Discord."""
        self._location = database
        self._force_sync = force_sync
        self._db: Database | None = None
        self._offline = False
        self._working: set[asyncio.Task[Any]] = set()

    @property
    def invite_url(self) -> str:
        """The link that adds the bot to a server. It is known once the bot has logged in."""
        return discord.utils.oauth_url(self.application_id or 0, permissions=_INVITE_PERMISSIONS)

    async def setup_hook(self) -> None:
        self._db = await Database.open(self._location, Shards())
        self._desk = Desk(self, self._db, self._flood)
        self._desk.casino.tables.check_line = Line(self, self._pause).check
        await self._desk.casino.prepare()
        for topic in TOPICS:
            await self.load_extension(f"cogs.{topic}")
        self.tree.error(self._desk.undispatched)
        await self._sync(self._db)

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        self._finish_before_closing()
        await self._desk.route(interaction)

    async def on_connect(self) -> None:
        self._offline = False

    async def on_ready(self) -> None:
        await self._resume()

    async def on_resumed(self) -> None:
        self._offline = False
        await self._resume()

    async def on_store_retry(self) -> None:
        await self._resume()

    async def on_disconnect(self) -> None:
        if self.is_ready() and not self._offline:
            _log.info("The gateway connection dropped. Timers wait until it is back")
        self._pause()

    async def close(self) -> None:
        db, self._db = self._db, None
        try:
            if db:
                self._pause()
                await self._finish()
        finally:
            try:
                await super().close()
            finally:
                if db:
                    await self._desk.casino.shut_down()
                    await db.close()

    def _pause(self) -> None:
        self._offline = True
        self._desk.casino.pause()

    async def _resume(self) -> None:
        # `ready` comes a while after connecting, and resuming takes a while, so either can outlast the line.
        if self._offline:
            return
        self._finish_before_closing()
        try:
            await self._desk.resume()
        except StoreError as error:
            _log.error("The tables could not be resumed yet: %s", error)
            self.loop.call_later(_RESUME_AGAIN_SECONDS, self.dispatch, "store_retry")
        if self._offline:
            self._pause()

    def _finish_before_closing(self) -> None:
        if task := asyncio.current_task():
            self._working.add(task)
            task.add_done_callback(self._working.discard)

    async def _finish(self) -> None:
        """Let the actions under way be committed and shown."""
        if working := self._working - {asyncio.current_task()}:
            _, late = await asyncio.wait(working, timeout=_FINISH_SECONDS)
            for task in late:
                task.cancel()
            await asyncio.gather(*late, return_exceptions=True)

    async def _sync(self, db: Database) -> None:
        """Discord rations syncs, so commands are sent only when they have changed."""
        application, translated = self.application_id or 0, await payload(self.tree)
        present = fingerprint(translated)
        if self._force_sync or await preferences.synced_commands(db, application) != present:
            # `tree.sync` would translate them all again, and parse a reply that we have no use for.
            await self.http.bulk_upsert_global_commands(application, translated)
            await preferences.set_synced_commands(db, application, present)
            self.synced = True


class _Tree(app_commands.CommandTree[Holecard]):
    async def interaction_check(self, interaction: discord.Interaction[Holecard], /) -> bool:
        # A slash command runs in a task of the tree's, not in that of `on_interaction`.
        self.client._finish_before_closing()
        return await self.client._desk.admit(interaction)
