"""One alarm for each table."""

import asyncio
from collections.abc import Callable, Coroutine
from typing import Any


class Timers:
    """Deadlines are noted at any time, but ring only between `start` and `stop`."""

    def __init__(self, clock: Callable[[], float], ring: Callable[[int], Coroutine[Any, Any, None]]) -> None:
        self._clock = clock
        self._ring = ring
        self._deadlines: dict[int, float] = {}
        self._alarms: dict[int, asyncio.TimerHandle] = {}
        self._ringing: set[asyncio.Task[None]] = set()
        self.running = False

    def set(self, channel: int, deadline: float) -> None:
        self.clear(channel)
        self._deadlines[channel] = deadline
        if self.running:
            delay = max(0.0, deadline - self._clock())
            self._alarms[channel] = asyncio.get_running_loop().call_later(delay, self._go_off, channel)

    def clear(self, channel: int) -> None:
        self._deadlines.pop(channel, None)
        if alarm := self._alarms.pop(channel, None):
            alarm.cancel()

    def start(self) -> None:
        self.running = True
        for channel, deadline in list(self._deadlines.items()):
            self.set(channel, deadline)

    def stop(self) -> None:
        self.running = False
        while self._alarms:
            self._alarms.popitem()[1].cancel()

    async def close(self) -> None:
        self.stop()
        for task in self._ringing:
            task.cancel()
        await asyncio.gather(*self._ringing, return_exceptions=True)

    def _go_off(self, channel: int) -> None:
        self.clear(channel)
        task = asyncio.create_task(self._ring(channel))
        self._ringing.add(task)
        task.add_done_callback(self._ringing.discard)
