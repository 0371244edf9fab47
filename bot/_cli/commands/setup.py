"""`holecard setup`: saving a token, or replacing one that was reset."""

import sys
from argparse import Namespace

from bot._cli.env_file import EnvFile
from bot._cli.options import Options
from bot._cli.screen import say
from bot._cli.settings import from_environment, read_settings
from bot._ui.words import Words
from bot.engine import Refusal


def declare(options: Options, words: Words) -> None:
    """It has no options of its own."""


def run(options: Namespace, words: Words) -> int:
    if not sys.stdin.isatty():
        raise Refusal("setup_needs_terminal")
    from bot._cli.first_run import take_token
    from bot._discord.invite import invite_url

    settings = read_settings()
    if not (application := take_token(settings, words)):
        return 1
    if from_environment("DISCORD_TOKEN"):
        say([words("cli.setup.overridden")])
    say([words("cli.invite", url=invite_url(application.id))])
    return 0 if EnvFile().get("DISCORD_TOKEN") == settings.token else 1
