"""Waiting for work that is usually quick, within Discord's three seconds."""

import asyncio
from collections.abc import Awaitable
from typing import TypeVar

from bot._ui.replies import Visit

_Answer = TypeVar("_Answer")

_SECONDS_BEFORE_THINKING = 1


async def patiently(visit: Visit, work: Awaitable[_Answer], *, public: bool = False) -> _Answer:
    """Only if the work is slow, say that a reply is on its way."""
    task = asyncio.ensure_future(work)
    try:
        done, _ = await asyncio.wait([task], timeout=_SECONDS_BEFORE_THINKING)
        if not done:
            await visit.think(public)
        return await task
    finally:
        task.cancel()
