"""The live message of each table, or of each board."""

from collections.abc import Callable
from typing import Any, Generic, TypeVar

from bot._discord.live import Live, View

# An update from before one closed may still be on its way, and must not bring it back.
MOST_CLOSED = 64

Kind = TypeVar("Kind", bound=Live[Any])


class Lives(Generic[View, Kind]):
    def __init__(self, make: Callable[[View], Kind]) -> None:
        self._make: Callable[[View], Kind] = make
        self._open: dict[int, Kind] = {}
        self._closed: dict[int, Kind] = {}

    def of(self, view: View) -> Kind:
        """Its live message, which has been offered this view."""
        live = self._open.get(view.id) or self._closed.get(view.id)
        if live is None:
            live = self._open[view.id] = self._make(view)
        live.offer(view)
        if view.closed and self._open.pop(view.id, None):
            self._closed[view.id] = live
            if len(self._closed) > MOST_CLOSED:
                del self._closed[next(iter(self._closed))]
        return live

    def forget(self, id_: int) -> None:
        self._open.pop(id_, None)
