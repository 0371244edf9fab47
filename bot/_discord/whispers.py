"""Private words for a player who is not acting now. Only their own last interaction can carry them."""

import discord

from bot._casino.table.update import Update
from bot._discord.notices import say
from bot._ui.refusals import refusal_notice
from bot._ui.words import Words


class Whispers:
    def __init__(self) -> None:
        self._last: dict[int, tuple[discord.Interaction, Words]] = {}

    def met(self, interaction: discord.Interaction, words: Words) -> None:
        self._last[interaction.user.id] = interaction, words

    async def tell(self, update: Update) -> None:
        """Tell those turned away at the deal why. Whoever is out of reach learns it with their next bet."""
        last, seated = self._last, {player.user for player in update.view.players}
        self._last = {user: met for user, met in last.items() if user in seated}
        for user, refusal in update.turned_away.items():
            if user in last:
                interaction, words = last[user]
                await say(interaction, refusal_notice(words, refusal))
