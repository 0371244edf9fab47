"""Running the bot."""

import asyncio
import logging
import re
import signal
from contextlib import suppress

import aiohttp
import discord
import yarl
from discord.gateway import DiscordWebSocket
from discord.http import Route

from bot._cli.screen import say
from bot._cli.settings import Settings
from bot._ui.words import Words
from bot.client import Holecard
from bot.engine import Refusal


async def run(settings: Settings, words: Words, *, force_sync: bool) -> None:
    if not re.fullmatch(r"[!-~]+", settings.token):
        raise Refusal("token_wrong")
    _configure(settings)
    bot = Holecard(settings.database, force_sync=force_sync)

    async def announce() -> None:
        bot.remove_listener(announce, "on_ready")
        say([words("cli.running", name=words.quote(str(bot.user))), words("cli.invite", url=bot.invite_url)])

    bot.add_listener(announce, "on_ready")
    try:
        async with bot:
            serving = asyncio.ensure_future(bot.start(settings.token))
            # Windows has no such handlers, and stops by Ctrl+C alone.
            with suppress(NotImplementedError):
                asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, serving.cancel)
            with suppress(asyncio.CancelledError):
                await serving
    except discord.LoginFailure:
        raise Refusal("token_wrong") from None
    except (discord.HTTPException, discord.ConnectionClosed, aiohttp.ClientError, OSError) as error:
        raise Refusal("discord_unreachable", cause=str(error) or type(error).__name__) from None


def _configure(settings: Settings) -> None:
    logging.basicConfig(level=logging.INFO, format="%(asctime)s %(levelname)s %(name)s: %(message)s")
    logging.getLogger("discord").setLevel(logging.WARNING)
    # Holecard has no voice, so it does not miss the libraries for it.
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
    if settings.api_url:
        Route.BASE = settings.api_url
    if settings.gateway_url:
        DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(settings.gateway_url)
