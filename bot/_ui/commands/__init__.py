"""Every command and button, once, for Discord and the terminal. Each module is a topic, and has a cog."""

from importlib import import_module
from pkgutil import iter_modules

from bot._ui.topic import Handler, Topic

__all__ = ["COMMANDS", "PRESSES", "TOPICS", "Handler"]

TOPICS: dict[str, Topic] = {
    module.name: import_module(f"{__name__}.{module.name}").topic for module in iter_modules(__path__)
}
COMMANDS = {name: handler for topic in TOPICS.values() for name, handler in topic.commands.items()}
PRESSES = {verb: handler for topic in TOPICS.values() for verb, handler in topic.presses.items()}
