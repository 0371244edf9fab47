"""A board is a live public message that is not a table, such as a quiz or a tournament's sign-up."""

from collections.abc import Awaitable, Callable, Hashable
from dataclasses import dataclass

from locales import Language


@dataclass(frozen=True, kw_only=True)
class BoardView:
    """Each kind of board adds its own facts. One `id` has one message, which shows its highest `version`."""

    id: int
    server: int
    channel: int
    version: int
    message: int | None
    language: Language
    pictures: bool
    closed: bool
    """Whether this is the last version."""
    remember: Callable[[int], Awaitable[None]]
    """Stores which message shows it, so that it can be found after a restart."""
    scene: Hashable = None
    """For a crowd: versions of one scene differ only in who has pressed, and so may share an edit."""


Announce = Callable[[BoardView], Awaitable[None]]
