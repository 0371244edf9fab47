"""`holecard chart`: basic strategy for a rule set."""

from argparse import Namespace
from collections.abc import Mapping
from pathlib import Path

from bot._cli.options import Options, Request, add_json, answer
from bot._odds import strategy_chart
from bot._odds.settings import chart_caveats
from bot._referee.requests import rules_of
from bot._ui.odds.chart import grid_lines
from bot._ui.picture.chart import draw_chart
from bot._ui.words import Words
from bot.engine import Refusal
from rulesets import placard


def declare(options: Options, words: Words) -> None:
    options.add_argument("placard", nargs="*", help=words("cli.help.placard"))
    options.add_argument("--rules", default="", metavar="PLACARD", help=words("cli.help.rules_too"))
    options.add_argument("--png", type=Path, metavar="FILE", help=words("cli.help.png"))
    add_json(options, words)


def run(options: Namespace, words: Words) -> int:
    request = {"rules": " ".join([*options.placard, options.rules]).strip()}
    if options.png:
        _save_picture(request, options.png)
    from_file = options.json and not (request["rules"] or options.png)
    return answer(options, words, None if from_file else request, _reply, _report)


def _reply(request: Request) -> Mapping[str, object]:
    rules = rules_of(request)
    rows = strategy_chart(rules)
    chart = {f"{row.section}{row.number}": " ".join(cell.code for cell in row.cells) for row in rows}
    return {"chart": chart, "caveats": chart_caveats(rules), "placard": placard(rules)}


def _report(words: Words, request: Request) -> list[str]:
    rules = rules_of(request)
    return grid_lines(words, rules, strategy_chart(rules))


def _save_picture(request: Request, path: Path) -> None:
    picture = draw_chart(strategy_chart(rules_of(request)))
    try:
        path.write_bytes(picture)
    except OSError as error:
        raise Refusal("chart_not_saved", path=str(path), cause=error.strerror or "") from None
