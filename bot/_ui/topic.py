"""How a topic declares its commands and buttons."""

from collections.abc import Awaitable, Callable
from typing import TypeVar

from bot._ui.replies import Press, Reply, Visit

Handler = Callable[..., Awaitable[Reply]]
PressHandler = Callable[[Visit, Press], Awaitable[Reply]]

_Handler = TypeVar("_Handler", bound=Handler)


class Topic:
    def __init__(self) -> None:
        self.commands: dict[str, Handler] = {}
        self.presses: dict[str, PressHandler] = {}

    def command(self, handler: _Handler) -> _Handler:
        """`table_open` is `/table open`, and its parameters after the visit are the options."""
        self.commands[handler.__name__.replace("_", " ")] = handler
        return handler

    def press(self, *verbs: str) -> Callable[[PressHandler], PressHandler]:
        """Serve the buttons, lists and forms whose ids have these verbs."""

        def declare(handler: PressHandler) -> PressHandler:
            self.presses.update(dict.fromkeys(verbs, handler))
            return handler

        return declare

    def button(self, verb: str) -> Callable[[_Handler], _Handler]:
        """Serve a button that says nothing but its verb."""

        def declare(handler: _Handler) -> _Handler:
            self.presses[verb] = lambda visit, _: handler(visit)
            return handler

        return declare
