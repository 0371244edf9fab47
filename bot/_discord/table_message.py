"""A table as the parts of one Discord message."""

import asyncio
import io
from collections.abc import Callable
from typing import Any, NamedTuple

import discord

from bot._casino.view import TableView
from bot._discord.components import view_of
from bot._discord.markdown import CONTENT, EMBED, Markdown, length, split
from bot._ui.controls import table_rows
from bot._ui.picture import draw_table
from bot._ui.table_text import result_lines, table_lines
from bot._ui.words import Words


class Allowed(NamedTuple):
    """What the bot may put in a channel besides text."""

    pictures: bool = True
    embeds: bool = True


class TableMessage(NamedTuple):
    content: str
    embeds: list[discord.Embed]
    view: discord.ui.View
    picture: bytes | None
    alt: str

    def to_send(self) -> dict[str, Any]:
        return {"content": self.content, "embeds": self.embeds, "view": self.view, "files": self._files()}

    def to_edit(self) -> dict[str, Any]:
        # An edit drops any attachment that it does not list, so even an unchanged picture goes again.
        return {
            "content": self.content,
            "embeds": self.embeds,
            "view": self.view,
            "attachments": self._files(),
        }

    def _files(self) -> list[discord.File]:
        # An upload uses its file up, so each attempt gets a new one.
        return (
            [discord.File(io.BytesIO(self.picture), "table.png", description=self.alt)]
            if self.picture
            else []
        )


async def table_message(view: TableView, allowed: Allowed) -> TableMessage:
    words = Words(view.language, Markdown())
    picture = (
        await asyncio.to_thread(draw_table, view.round)
        if view.round and view.pictures and allowed.pictures
        else None
    )
    content, embeds = _fit(lambda brief: table_lines(words, view, brief=brief), allowed)
    return TableMessage(content, embeds, view_of(table_rows(words, view)), picture, words("table.picture"))


def result_edit(view: TableView, allowed: Allowed) -> dict[str, Any]:
    """The edit that leaves a message with only its finished round."""
    words = Words(view.language, Markdown())
    content, embeds = _fit(lambda brief: result_lines(words, view, brief=brief), allowed)
    return {"content": content, "embeds": embeds, "view": None, "attachments": []}


def _fit(lines_for: Callable[[bool], list[str]], allowed: Allowed) -> tuple[str, list[discord.Embed]]:
    """Plain content needs no permission. A crowded table runs on into an embed, or else is cut short."""
    for brief in (False, True):
        lines = lines_for(brief)
        content, rest = split(lines, CONTENT)
        if not rest:
            return content, []
        if allowed.embeds and length(overflow := "\n".join(rest)) <= EMBED:
            return content, [discord.Embed(description=overflow)]
    ending = f"\n…\n{lines[-1]}"
    return split(lines, CONTENT - length(ending))[0] + ending, []
