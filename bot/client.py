"""The Discord client."""

import logging
from pathlib import Path

import discord
from discord import app_commands
from discord.ext import commands

from bot._discord.desk import Desk
from bot._discord.slash import Translator, fingerprint
from bot._store import preferences
from bot._store.database import Database

__all__ = ["Holecard"]

_log = logging.getLogger(__name__)

_COGS = ("cogs.play", "cogs.table", "cogs.referee", "cogs.chips", "cogs.general")
_INVITE_PERMISSIONS = discord.Permissions(309237763072)


class Holecard(commands.Bot):
    """Deals from the SQLite file `database`. `force_sync` sends slash commands even if unchanged."""

    def __init__(self, database: Path, *, force_sync: bool = False) -> None:
        super().__init__(
            commands.when_mentioned,
            help_command=None,
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            allowed_contexts=app_commands.AppCommandContext(guild=True, dm_channel=True),
            allowed_installs=app_commands.AppInstallationType(guild=True),
            max_messages=None,
        )
        self._path = database
        self._force_sync = force_sync
        self._db: Database | None = None

    @property
    def invite_url(self) -> str:
        """The link that adds the bot to a server. It is known once the bot has logged in."""
        return discord.utils.oauth_url(self.application_id or 0, permissions=_INVITE_PERMISSIONS)

    async def setup_hook(self) -> None:
        self._db = await Database.open(self._path)
        self._desk = Desk(self, self._db)
        for name in _COGS:
            await self.load_extension(name)
        await self.tree.set_translator(Translator())
        self.tree.error(self._desk.undispatched)
        await self._sync(self._db)

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        await self._desk.route(interaction)

    async def on_ready(self) -> None:
        await self._desk.resume()

    async def on_resumed(self) -> None:
        await self._desk.resume()

    async def on_disconnect(self) -> None:
        self._desk.casino.tables.pause()

    async def close(self) -> None:
        db, self._db = self._db, None
        try:
            await super().close()
        finally:
            if db:
                await self._desk.casino.tables.close()
                await db.close()

    async def _sync(self, db: Database) -> None:
        """Discord rations syncs, so commands are sent only when they have changed."""
        application, present = self.application_id or 0, await fingerprint(self.tree)
        if self._force_sync or await preferences.synced_commands(db, application) != present:
            synced = await self.tree.sync()
            await preferences.set_synced_commands(db, application, present)
            _log.info("Synced %d commands", len(synced))
