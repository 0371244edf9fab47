"""Boards in words. Each kind registers how it is drawn."""

from functools import singledispatch

from bot._casino.boards import BoardView
from bot._ui.replies import Notice
from bot._ui.words import Words


@singledispatch
def board_notice(view: BoardView, words: Words) -> Notice:
    """Its lines, rows and files. It may be called in a thread, since it may draw a picture."""
    raise TypeError(f"no board is registered for {type(view).__name__}")
