"""One module for each subcommand, named after it. Its help is the catalogue's `cli.help.<name>`."""

from argparse import Namespace
from importlib import import_module
from pkgutil import iter_modules
from typing import Protocol

from bot._cli.options import Options
from bot._ui.words import Words


class Subcommand(Protocol):
    def declare(self, options: Options, words: Words) -> None: ...
    def run(self, options: Namespace, words: Words) -> int: ...


SUBCOMMANDS: dict[str, Subcommand] = {
    module.name: import_module(f"{__name__}.{module.name}") for module in iter_modules(__path__)
}
