"""Calls to Discord that may fail without anything being wrong with the game."""

import logging
from collections.abc import Awaitable, Callable

import aiohttp
import discord

log = logging.getLogger(__name__)

UNDELIVERED = (discord.HTTPException, aiohttp.ClientError, OSError)


async def attempt(call: Callable[[], Awaitable[object]]) -> bool:
    """Whether Discord took it. discord.py has already retried what is worth retrying."""
    try:
        await call()
    except UNDELIVERED as error:
        log.info("Discord did not take a message or an edit: %s", error)
        return False
    return True
