"""`--json`: one reply for each request, in order, whatever is wrong with the others."""

import codecs
import io
import json
import sys
from collections.abc import Callable, Iterator, Mapping
from contextlib import nullcontext
from pathlib import Path
from typing import TextIO

from bot._ui.words import Words
from bot.engine import Refusal
from locales import language_of
from rulesets import RulesError

LONGEST_LINE = 1_000_000

Answer = Callable[[Mapping[str, object]], Mapping[str, object]]


def serve(source: str, answer: Answer, words: Words) -> None:
    """`source` is a file, or "-" for standard input. Blank lines are passed over."""
    try:
        opened = nullcontext(sys.stdin.buffer) if source == "-" else Path(source).open("rb")  # noqa: SIM115
    except OSError as error:
        raise Refusal("file_unreadable", path=source, cause=error.strerror or "") from None
    with opened as data:
        assert isinstance(data, io.BufferedReader)
        utf16 = data.peek(2).startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
        for line in _lines(io.TextIOWrapper(data, "utf-16" if utf16 else "utf-8", errors="replace")):
            write(_reply(line, answer, words))


def write(reply: Mapping[str, object]) -> None:
    print(json.dumps(reply, ensure_ascii=False), flush=True)


def error_reply(error: Refusal | RulesError, words: Words) -> dict[str, object]:
    reply: dict[str, object] = {"error": error.code, "message": words.refusal(error)}
    if isinstance(reason := error.facts.get("reason"), Refusal):
        reply["reason"] = reason.code
    return reply


def _lines(text: TextIO) -> Iterator[str]:
    """Lines that are not blank. Of an overlong one, only enough is kept to show that it was."""
    while line := text.readline(LONGEST_LINE + 1):
        rest = line
        while rest and not rest.endswith("\n"):
            rest = text.readline(LONGEST_LINE)
        if line.strip("\ufeff \t\r\n"):
            yield line


def _reply(line: str, answer: Answer, words: Words) -> Mapping[str, object]:
    try:
        request = _request(line)
        if isinstance(tag := request.get("lang"), str):
            words = Words(language_of(tag), words.style)
        return answer(request)
    except (Refusal, RulesError) as error:
        return error_reply(error, words)


def _request(line: str) -> Mapping[str, object]:
    if len(line) > LONGEST_LINE:
        raise Refusal("line_too_long", high=LONGEST_LINE)
    try:
        request = json.loads(line.strip().lstrip("\ufeff"))
    except (ValueError, RecursionError):
        request = None
    if not isinstance(request, dict):
        raise Refusal("bad_json")
    return request
