"""Going over a round."""

from discord import Interaction

from bot._discord.slash import slash
from bot._ui.commands import referee as commands
from bot.client import Holecard
from cogs._base import Cog


class _Referee(Cog, name="referee"):
    @slash()
    async def judge(self, interaction: Interaction, round: int | None = None) -> None:
        await self.serve(interaction, commands.judge, round)


async def setup(bot: Holecard) -> None:
    await bot.add_cog(_Referee(bot))
