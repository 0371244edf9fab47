"""Building rule sets, and those that a server has saved under a name."""

from discord import Interaction, app_commands

from bot._discord.slash import group, slash
from bot._store.saved_rules import saved_in
from bot._ui.commands import saved_rules as commands
from bot._ui.options import suggest_saved
from bot.client import Holecard
from cogs._base import Cog


class _SavedRules(Cog, name="saved_rules"):
    rules = group("rules")

    async def complete_name(self, interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
        visit = await self._desk.visit(interaction)
        suggestions = suggest_saved(typed, await saved_in(visit.casino.db, visit.caller.server))
        return [app_commands.Choice(name=label, value=value) for label, value in suggestions]

    @slash(rules)
    @app_commands.autocomplete(rules=Cog.complete_rules)
    async def rules_build(self, interaction: Interaction, rules: str | None = None) -> None:
        await self.serve(interaction, commands.rules_build, rules)

    @slash(rules)
    @app_commands.autocomplete(rules=Cog.complete_rules)
    async def rules_save(self, interaction: Interaction, name: str, rules: str | None = None) -> None:
        await self.serve(interaction, commands.rules_save, name, rules)

    @slash(rules)
    async def rules_list(self, interaction: Interaction) -> None:
        await self.serve(interaction, commands.rules_list)

    @slash(rules)
    @app_commands.autocomplete(name=complete_name)
    async def rules_delete(self, interaction: Interaction, name: str) -> None:
        await self.serve(interaction, commands.rules_delete, name)


async def setup(bot: Holecard) -> None:
    await bot.add_cog(_SavedRules(bot))
