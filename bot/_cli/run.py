"""Running the bot: logging in, saying so, stopping, and one line for whatever prevents it."""

import asyncio
import logging
import re
import signal
import time
from contextlib import suppress
from functools import partial

import discord
import yarl
from discord.gateway import DiscordWebSocket
from discord.http import Route

from bot._casino.caller import Moment
from bot._cli.screen import say
from bot._cli.settings import Settings
from bot._discord.delivery import UNDELIVERED
from bot._ui.words import Words
from bot.client import Holecard
from bot.engine import Refusal

_AUTHENTICATION_FAILED = 4004


async def run(settings: Settings, words: Words, *, force_sync: bool) -> None:
    if not re.fullmatch(r"[!-~]+", settings.token):
        raise Refusal("token_wrong")
    bot = Holecard(settings.database, force_sync=force_sync)
    _configure(settings, bot)

    async def announce() -> None:
        bot.remove_listener(announce, "on_ready")
        lines = [words("cli.synced")] if bot.synced else []
        running = words("cli.running", name=words.quote(str(bot.user)))
        say([*lines, running, words("cli.invite", url=bot.invite_url)])

    bot.add_listener(announce, "on_ready")
    async with bot:
        serving = asyncio.create_task(_serve(bot, settings.token, words))
        # Windows has no such handlers. There, Ctrl+C cancels this task.
        with suppress(NotImplementedError):
            for number in (signal.SIGINT, signal.SIGTERM):
                asyncio.get_running_loop().add_signal_handler(number, serving.cancel)
        with suppress(asyncio.CancelledError):
            await serving


async def _serve(bot: Holecard, token: str, words: Words) -> None:
    try:
        await bot.login(token)
        await _spare_logins(bot, words)
        await bot.connect()
    except discord.LoginFailure:
        raise Refusal("token_wrong") from None
    except discord.ConnectionClosed as closed:
        if closed.code == _AUTHENTICATION_FAILED:
            raise Refusal("token_wrong") from None
        raise Refusal("gateway_closed", number=closed.code) from None
    except UNDELIVERED as error:
        raise Refusal("discord_unreachable", cause=_cause(error, token)) from None
    except AttributeError as error:
        # discord.py retries by resuming, and trips over having no session if the very first attempt failed.
        if bot.ws is not None or error.__context__ is None:
            raise
        raise Refusal("gateway_unreachable", cause=_cause(error.__context__, token)) from None


async def _spare_logins(bot: Holecard, words: Words) -> None:
    """Discord resets a token that uses up its daily logins, so a crash loop spreads out the last half."""
    try:
        *_, logins = await bot.http.get_bot_gateway()
    except (discord.HTTPException, KeyError):
        # A proxy need not offer this, and the bot can connect without it.
        return
    if logins["remaining"] < logins["total"] / 2:
        seconds = logins["reset_after"] / 1000 / max(logins["remaining"], 1)
        say([words("cli.sparing_logins", left=logins["remaining"], when=Moment(time.time() + seconds))])
        await asyncio.sleep(seconds)


def _cause(error: BaseException, token: str) -> str:
    # A proxy's error page may repeat the request's headers.
    return str(error).replace(token, "…") or type(error).__name__


def _configure(settings: Settings, bot: Holecard) -> None:
    logging.basicConfig(level=logging.INFO, format="%(asctime)s %(levelname)s %(name)s: %(message)s")
    logging.getLogger("discord").setLevel(logging.WARNING)
    logging.getLogger("discord.client").addFilter(partial(_shorten_retry, bot, settings.token))
    if settings.api_url:
        Route.BASE = settings.api_url
    if settings.gateway_url:
        DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(settings.gateway_url)


def _shorten_retry(bot: Holecard, token: str, record: logging.LogRecord) -> bool:
    """An outage is no bug, so each retry gets a line and no traceback. `_serve` reports the first connect."""
    error = record.exc_info[1] if record.exc_info else None
    if error is None or record.funcName != "connect":
        return True
    record.msg, record.args, record.exc_info = "%s: %s", (record.getMessage(), _cause(error, token)), None
    return bot.ws is not None
