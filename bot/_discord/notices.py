"""Sending a notice, in as many messages as it takes."""

import asyncio
from typing import Any

import discord

from bot._discord.components import view_of
from bot._discord.delivery import attempt, in_background
from bot._discord.markdown import pages
from bot._discord.parts import uploads
from bot._ui.replies import Notice

_READING_SECONDS = 10


async def think(interaction: discord.Interaction, public: bool) -> None:
    if await attempt(lambda: interaction.response.defer(thinking=True, ephemeral=not public)):
        interaction.extras["thinking_in_public"] = public


async def say(interaction: discord.Interaction, notice: Notice) -> None:
    await attempt(lambda: _say(interaction, notice))
    if notice.then:
        await say(interaction, notice.then)


async def say_briefly(interaction: discord.Interaction, notice: Notice) -> None:
    """A first response that is taken away again once it has been read."""

    async def remove() -> None:
        if not interaction.client.is_closed():
            await attempt(interaction.delete_original_response)

    await say(interaction, notice)
    asyncio.get_running_loop().call_later(_READING_SECONDS, lambda: in_background(remove()))


async def _say(interaction: discord.Interaction, notice: Notice) -> None:
    texts, pressed = pages(notice.lines), interaction.message
    if interaction.extras.pop("thinking_in_public", notice.public) != notice.public:
        # The first follow-up would fill the thinking message, and be seen by whoever can see that.
        await interaction.edit_original_response(content="…")
        await interaction.delete_original_response()
    for number, text in enumerate(texts, 1):
        last = number == len(texts)
        view = view_of(notice.rows if last else ())
        files = uploads(notice.files if last else ())
        parts: dict[str, Any] = {"view": view, "files": files, "ephemeral": not notice.public}
        if interaction.response.is_done():
            await interaction.followup.send(text, **parts)
        elif notice.in_place and pressed and pressed.flags.ephemeral:
            await interaction.response.edit_message(content=text, view=view, attachments=files)
        else:
            await interaction.response.send_message(text, **parts)
