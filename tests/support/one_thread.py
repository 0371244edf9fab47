"""Keeping all work on the event loop, so that a test can tell when there is none left."""

import asyncio
from functools import lru_cache, partial

import aiosqlite

# The odds are pure and slow, so every bot and run shares them.
_remembered = lru_cache(4096)(lambda work, *arguments: work(*arguments))


def install(monkeypatch):
    monkeypatch.setattr(asyncio.get_running_loop(), "run_in_executor", _at_once)
    monkeypatch.setattr(aiosqlite.Connection, "_execute", _on_the_loop)
    monkeypatch.setattr(aiosqlite.Connection, "__await__", lambda self: _connect(self).__await__())
    monkeypatch.setattr(aiosqlite.Connection, "stop", lambda self: None)


async def quiet():
    # asyncio has no public way to ask whether anything else can run.
    while asyncio.get_running_loop()._ready:  # noqa: ASYNC110
        await asyncio.sleep(0)


def _at_once(executor, work, *arguments):
    future = asyncio.get_running_loop().create_future()
    try:
        future.set_result((partial(_remembered, work) if executor else work)(*arguments))
    except Exception as error:
        future.set_exception(error)
    return future


async def _on_the_loop(connection, work, *arguments, **named):
    return work(*arguments, **named)


async def _connect(connection):
    connection._connection = connection._connector()
    return connection
