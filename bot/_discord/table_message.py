"""A table as the parts of one Discord message."""

import asyncio
from typing import Any

from bot._casino.table.view import TableView
from bot._discord.components import view_of
from bot._discord.markdown import Markdown
from bot._discord.parts import Allowed, Parts, fit
from bot._ui.controls import table_rows
from bot._ui.picture import draw_table
from bot._ui.replies import File
from bot._ui.table.text import result_lines, table_lines
from bot._ui.words import Words


async def table_message(view: TableView, allowed: Allowed) -> Parts:
    words, files = Words(view.language, Markdown()), []
    if view.round and view.pictures and allowed.pictures:
        files.append(
            File("table.png", await asyncio.to_thread(draw_table, view.round), words("table.picture"))
        )
    content, embeds = fit(lambda brief: table_lines(words, view, brief=brief), allowed)
    return Parts(content, embeds, view_of(table_rows(words, view)), files)


def result_edit(view: TableView, allowed: Allowed) -> dict[str, Any]:
    """The edit that leaves a message with only its finished round."""
    words = Words(view.language, Markdown())
    content, embeds = fit(lambda brief: result_lines(words, view, brief=brief), allowed)
    return {"content": content, "embeds": embeds, "view": None, "attachments": []}
