"""Turns at drawing a table's picture. The text says everything, so a busy bot answers without one."""

import asyncio
import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

log = logging.getLogger(__name__)

# More threads would only take the interpreter from the event loop.
AT_ONCE = 2
PATIENCE_SECONDS = 0.5
_WARN_EVERY_SECONDS = 600


class Easel:
    """A turn passes on through the event loop, so the busier that is, the fewer pictures are drawn."""

    def __init__(self) -> None:
        self._turns = asyncio.Semaphore(AT_ONCE)
        self._warn_at = 0.0

    @asynccontextmanager
    async def turn(self) -> AsyncIterator[bool]:
        """Whether it came in time."""
        if not await self._wait():
            yield False
            return
        try:
            yield True
        finally:
            self._turns.release()

    async def _wait(self) -> bool:
        try:
            async with asyncio.timeout(PATIENCE_SECONDS):
                return await self._turns.acquire()
        except TimeoutError:
            if (now := asyncio.get_running_loop().time()) >= self._warn_at:
                self._warn_at = now + _WARN_EVERY_SECONDS
                log.warning("Too busy to draw every table, so some rounds are shown as text alone")
            return False
