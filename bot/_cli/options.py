"""What the subcommands that answer requests have in common."""

from argparse import Namespace, _ArgumentGroup
from collections.abc import Callable, Mapping, Sequence

from bot._cli import json_lines
from bot._cli.screen import say
from bot._referee.matching import language_of_text
from bot._ui.words import Words
from bot.engine import Refusal
from locales import language_of

Options = _ArgumentGroup
Request = Mapping[str, object]


def add_json(options: Options, words: Words) -> None:
    options.add_argument("--json", nargs="?", const="-", metavar="FILE", help=words("cli.help.json_lines"))


def with_defaults(defaults: Request, request: Request) -> Request:
    """The arguments stand in for what a line leaves out."""
    return {**defaults, **{key: value for key, value in request.items() if value is not None}}


def words_for(words: Words, request: Request, typed: str) -> Words:
    """In the language that the request names, or else that of what was typed."""
    tag = request.get("lang")
    if not isinstance(tag, str | None):
        raise Refusal("request_field", field="lang")
    return Words(language_of(tag) if tag else language_of_text(typed), words.style)


def answer(
    options: Namespace,
    words: Words,
    request: Request | None,
    reply: json_lines.Answer,
    report: Callable[[Words, Request], Sequence[str]],
) -> int:
    """Answer the request that the arguments make, or if they make none, those in the `--json` file."""
    if request is None:
        json_lines.serve(options.json, reply, words)
    elif options.json not in (None, "-"):
        json_lines.write(json_lines.error_reply(Refusal("arguments_and_file"), words))
        return 1
    elif not options.json:
        say(report(words, request))
    else:
        return json_lines.serve_one(request, reply, words)
    return 0
