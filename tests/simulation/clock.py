"""Time that passes only when it is told to."""

import asyncio
import heapq
from itertools import count

DAY = 86_400


class Alarm:
    def __init__(self, ring):
        self.ring = ring

    def cancel(self):
        self.ring = None


class Clock:
    """Alarms run on `elapsed`, as the event loop's do. `now` is the time of day, which can also jump."""

    def __init__(self):
        self.elapsed = 0.0
        self.latest = self._start = 1_800_000_000.0
        """The furthest that the time of day has been."""
        self._alarms = []
        self._order = count()

    def now(self):
        return self._start + self.elapsed

    def jump(self, seconds):
        self._start += seconds
        self.latest = max(self.latest, self.now())

    def call_later(self, delay, ring, *arguments):
        alarm = Alarm(lambda: ring(*arguments))
        heapq.heappush(self._alarms, (self.elapsed + delay, next(self._order), alarm))
        return alarm

    def run_towards(self, end):
        """Go on to the next alarm before `end` and ring it. False if there was none."""
        ring = None
        while not ring and self._alarms and self._alarms[0][0] <= end:
            at, _, alarm = heapq.heappop(self._alarms)
            ring = alarm.ring
        self.elapsed = max(self.elapsed, at if ring else end)
        self.jump(0)
        if ring:
            ring()
        return bool(ring)


class AsyncioOn:
    """Stands in for `asyncio` in the module that sets alarms."""

    def __init__(self, clock, create_task):
        self.get_running_loop, self.create_task = lambda: clock, create_task

    def __getattr__(self, name):
        return getattr(asyncio, name)
