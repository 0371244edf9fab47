"""Actions a second on loopback, text only, against a bot that only replies. The bots take turns.

Presses go round a thousand tables, fifty at a time, so no player passes the bot's rate limit.
"""

import asyncio
import gc
import statistics
import time
from collections import deque
from contextlib import AsyncExitStack

from benchmarks.speed.stage import AT_ONCE, HOLECARD, REPLY_BOT, Stage, staged

TABLES, TURNS, ACTIONS = 1_000, 9, 5_000
BOTS = {"Reply-only bot": REPLY_BOT, "Holecard": HOLECARD}


async def turn(stage: Stage) -> tuple[float, float, float]:
    """Actions a second, and the CPU seconds that each cost the bot and the loopback."""
    idle, left = deque(stage.players), iter(range(ACTIONS))

    async def press_on() -> None:
        for _ in left:
            player = idle.popleft()
            await stage.act(player)
            idle.append(player)

    started, bot, loopback = time.perf_counter(), stage.cpu_seconds(), time.process_time()
    await asyncio.gather(*(press_on() for _ in range(AT_ONCE)))
    rate = ACTIONS / (time.perf_counter() - started)
    return rate, (stage.cpu_seconds() - bot) / ACTIONS, (time.process_time() - loopback) / ACTIONS


async def main() -> None:
    async with AsyncExitStack() as stack:
        stages = [
            await stack.enter_async_context(staged(bot, TABLES, pictures=False)) for bot in BOTS.values()
        ]
        turns = [[await turn(stage) for stage in stages] for _ in range(TURNS)]
    rates = []
    for name, own in zip(BOTS, zip(*turns, strict=True), strict=True):
        rate, bot, loopback = map(statistics.median, zip(*own, strict=True))
        print(f"{name:20}{rate:6,.0f} a second; CPU {bot * 1e6:4.0f} µs each, loopback {loopback * 1e6:.0f}")
        rates.append(rate)
    print(f"Holecard does {rates[1] / rates[0]:.2f} as many")


if __name__ == "__main__":
    # The loopback's own pauses must not count against a bot.
    gc.disable()
    asyncio.run(main())
