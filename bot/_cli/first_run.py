"""Walking someone who has never run a bot through getting its token."""

import asyncio
import getpass

import discord

from bot._cli import env_file
from bot._cli.account import signed_in, use_proxies
from bot._cli.redaction import conceal
from bot._cli.screen import say
from bot._cli.settings import Settings, clean_token
from bot._ui.words import Words
from bot.engine import Refusal

_PORTAL = "https://discord.com/developers/applications"


def take_token(settings: Settings, words: Words) -> discord.AppInfo | None:
    """Ask until Discord accepts one, put it in `settings` and save it. None if nothing is typed."""
    say(["", words("cli.setup.portal", url=_PORTAL)])
    say([words("cli.setup.create"), words("cli.setup.copy"), words("cli.setup.paste"), ""])
    use_proxies(settings)
    while token := clean_token(getpass.getpass(words("cli.token_prompt"))):
        try:
            application = asyncio.run(_application(token))
        except Refusal as refusal:
            say([words("cli.setup.wrong") if refusal.code == "token_wrong" else words.refusal(refusal)])
            continue
        settings.token = token
        say([words("cli.setup.accepted", name=words.quote(application.name)), _save(token, words)])
        return application
    return None


async def _application(token: str) -> discord.AppInfo:
    # A slip of one key is no secret, and hiding it would blot that letter out of the whole log.
    if "." in token[1:-1]:
        conceal(token)
    async with signed_in(token) as client:
        assert client.application
        return client.application


def _save(token: str, words: Words) -> str:
    try:
        env_file.EnvFile().save("DISCORD_TOKEN", token)
    except Refusal as refusal:
        return words.refusal(refusal)
    return words("cli.setup.saved", path=words.quote(str(env_file.FILE.absolute())))
