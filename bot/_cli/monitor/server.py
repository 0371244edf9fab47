"""`/health` and `/metrics` over HTTP."""

import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from importlib.util import find_spec

from aiohttp import web
from aiohttp.typedefs import Handler

from bot._cli.monitor.health import Examiner
from bot._cli.settings import Address
from bot.client import Holecard
from bot.engine import Refusal


@asynccontextmanager
async def monitoring(bot: Holecard, address: Address) -> AsyncIterator[None]:
    examiner = Examiner(bot)

    async def health(_: web.Request) -> web.Response:
        found = await examiner.health()
        return web.json_response({"ok": found.ok, **found._asdict()}, status=200 if found.ok else 503)

    app = web.Application()
    app.add_routes([web.get("/health", health), web.get("/metrics", _metrics(bot, examiner))])
    runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.1)
    await runner.setup()
    try:
        try:
            await web.TCPSite(runner, *address).start()
        except (OSError, UnicodeError) as error:
            raise Refusal("monitor_unusable", address=str(address), cause=str(error)) from None
        yield
    finally:
        await runner.cleanup()


def _metrics(bot: Holecard, examiner: Examiner) -> Handler:
    async def missing(_: web.Request) -> web.Response:
        return web.Response(status=501, text='Metrics need the extra `metrics`: pip install ".[metrics]"\n')

    if find_spec("prometheus_client") is None:
        return missing
    from bot._cli.monitor.metrics import Metrics

    metrics = Metrics(bot)
    logging.getLogger().addHandler(metrics)

    async def page(_: web.Request) -> web.Response:
        body = metrics.page(await examiner.health())
        return web.Response(body=body, headers={"Content-Type": "text/plain; version=0.0.4; charset=utf-8"})

    return page
