"""A table as the parts of one Discord message."""

import asyncio
from typing import Any

from bot._casino.table.view import TableView
from bot._discord.components import view_of
from bot._discord.markdown import Markdown
from bot._discord.parts import Allowed, Parts, fit
from bot._ui.picture import draw_table
from bot._ui.replies import File
from bot._ui.table.buttons import table_rows
from bot._ui.table.text import result_lines, table_lines
from bot._ui.words import Words
from locales import LANGUAGES

# The same ones each time, so that what they have worded can be remembered.
_WORDS = {language: Words(language, Markdown()) for language in LANGUAGES}


def has_picture(view: TableView, allowed: Allowed) -> bool:
    return view.round is not None and view.pictures and allowed.pictures


async def table_message(view: TableView, allowed: Allowed) -> Parts:
    words, files = _WORDS[view.language], []
    if view.round and has_picture(view, allowed):
        # A thread would spend more on passing the interpreter's lock than it saves. Let the loop turn first.
        await asyncio.sleep(0)
        files.append(File("table.png", draw_table(view.round), words("table.picture")))
    content, embeds = fit(lambda brief: table_lines(words, view, brief=brief), allowed)
    return Parts(content, embeds, view_of(table_rows(words, view)), files)


def result_edit(view: TableView, allowed: Allowed) -> dict[str, Any]:
    """The edit that leaves a message with only its finished round."""
    words = _WORDS[view.language]
    content, embeds = fit(lambda brief: result_lines(words, view, brief=brief), allowed)
    return {"content": content, "embeds": embeds, "view": None, "attachments": []}
