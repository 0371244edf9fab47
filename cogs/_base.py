"""What every cog needs."""

import discord
from discord import app_commands
from discord.ext import commands

from bot._discord.desk import Desk
from bot._store.saved_rules import saved_in
from bot._ui.commands import Handler
from bot._ui.options import suggest_rules
from bot.client import Holecard


class Cog(commands.Cog):
    def __init__(self, bot: Holecard) -> None:
        self._bot = bot

    @property
    def _desk(self) -> Desk:
        # `holecard doctor` declares the commands without opening a desk.
        return self._bot._desk

    async def serve(self, interaction: discord.Interaction, handler: Handler, *options: object) -> None:
        await self._desk.serve(interaction, lambda visit: handler(visit, *options))

    async def complete_rules(
        self, interaction: discord.Interaction, typed: str
    ) -> list[app_commands.Choice[str]]:
        visit = await self._desk.visit(interaction)
        present = await visit.casino.rules_in_force(visit.caller)
        saved = await saved_in(visit.casino.db, visit.caller.server)
        suggestions = suggest_rules(visit.words, typed, present, saved)
        return [app_commands.Choice(name=label, value=value) for label, value in suggestions]
