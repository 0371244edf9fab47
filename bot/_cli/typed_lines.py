"""Standard input, read on a thread so that the table's timers keep running."""

import asyncio
import sys
import threading
from collections.abc import AsyncIterator
from contextlib import suppress


async def typed_lines() -> AsyncIterator[str]:
    loop, lines = asyncio.get_running_loop(), asyncio.Queue[bytes]()

    def read() -> None:
        # The loop may be closed by the time that a line comes.
        with suppress(RuntimeError):
            # Unbuffered, since a thread that holds the buffer's lock would crash the interpreter's exit.
            with suppress(OSError), open(sys.stdin.fileno(), "rb", buffering=0, closefd=False) as source:
                for line in source:
                    loop.call_soon_threadsafe(lines.put_nowait, line)
            loop.call_soon_threadsafe(lines.put_nowait, b"")

    threading.Thread(target=read, daemon=True).start()
    while line := await lines.get():
        yield line.decode("utf-8-sig", errors="replace")
