"""The picture of the table. It holds no words, so one picture serves every language."""

from bot._ui.picture._paint import draw_table

__all__ = ["draw_table"]
