"""The log, on standard error. It holds no secret and nothing that a player typed, at any level."""

import asyncio
import logging
import sys
import threading
import traceback
from types import TracebackType
from typing import Any

from bot._cli.redaction import redacted
from bot._store.database import StoreError
from bot.engine import Refusal
from rulesets import RulesError

_log = logging.getLogger(__name__)

# These speak of the code or the machine. A ValueError or a KeyError may quote what somebody typed.
_QUOTABLE = (StoreError, OSError, AttributeError, ImportError, NameError, RuntimeError, TypeError)
_QUOTABLE_MODULES = ("aiohttp.client_exceptions", "discord.errors", "sqlite3")


def start(level: int) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(Formatter("%(asctime)s %(levelname)s %(name)s: %(message)s"))
    # The libraries' debug logs have every payload, so they never go below INFO.
    libraries = logging.INFO if level < logging.INFO else max(level, logging.WARNING)
    logging.basicConfig(level=libraries, handlers=[handler])
    for package in ("bot", "cogs"):
        logging.getLogger(package).setLevel(level)
    logging.captureWarnings(True)
    threading.excepthook = lambda crash: _log.error("A thread failed", exc_info=crash.exc_value)
    asyncio.get_running_loop().set_exception_handler(_unawaited)


def report_crash(kind: type[BaseException], error: BaseException, _: TracebackType | None) -> None:
    """For `sys.excepthook`."""
    print(redacted(_traceback(error, set())), file=sys.stderr)


class Formatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        # Another handler may have left its own rendering of the traceback.
        record.exc_text = None
        return redacted(super().format(record))

    def formatException(self, ei: Any) -> str:
        return _traceback(ei[1], set()) if ei[1] else ""


def _unawaited(_: asyncio.AbstractEventLoop, context: dict[str, Any]) -> None:
    """asyncio's own handler prints the task too, with its arguments and its exception's message."""
    _log.error("%s", context["message"].partition("(")[0], exc_info=context.get("exception"))


def _traceback(error: BaseException, seen: set[int]) -> str:
    seen.add(id(error))
    cause = error.__cause__ or (None if error.__suppress_context__ else error.__context__)
    causes = [cause, *(error.exceptions if isinstance(error, BaseExceptionGroup) else ())]
    earlier = "".join(
        f"{_traceback(one, seen)}\nwhich led to:\n" for one in causes if one and id(one) not in seen
    )
    frames = "".join(traceback.format_tb(error.__traceback__))
    return f"{earlier}Traceback (most recent call last):\n{frames}{_summary(error)}"


def _summary(error: BaseException) -> str:
    kind = type(error)
    if isinstance(error, _QUOTABLE) or kind.__module__ in _QUOTABLE_MODULES:
        return f"{kind.__name__}: {error}"
    return f"{kind.__name__}: {error.code}" if isinstance(error, (Refusal, RulesError)) else kind.__name__
