"""A board's live message."""

import asyncio

from bot._casino.boards import BoardView
from bot._discord.components import view_of
from bot._discord.live import Live
from bot._discord.markdown import Markdown
from bot._discord.parts import Parts, fit
from bot._ui.boards import board_notice
from bot._ui.words import Words


class Board(Live[BoardView]):
    def offer(self, view: BoardView) -> None:
        if view.version > self._newest.version:
            self._newest = view

    async def _draw(self, view: BoardView) -> Parts:
        notice = await asyncio.to_thread(board_notice, view, Words(view.language, Markdown()))
        content, embeds = fit(lambda _: list(notice.lines), self._allowed)
        return Parts(content, embeds, view_of(notice.rows), notice.files if self._allowed.pictures else ())

    async def _remember(self, view: BoardView, message: int) -> None:
        await view.remember(message)
