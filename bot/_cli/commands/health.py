"""`holecard health`: asking the running bot how it is, for Docker or any other supervisor."""

import json
from argparse import Namespace
from contextlib import closing
from http.client import HTTPConnection, HTTPException

from bot._cli import json_lines
from bot._cli.options import Options
from bot._cli.screen import say
from bot._cli.settings import Address, Settings
from bot._ui.words import Words
from bot.engine import Refusal

# Longer than the bot waits for its gateway and database.
_PATIENCE_SECONDS = 8
_LONGEST_REPLY = 10_000
_EVERY_ADDRESS = {"0.0.0.0": "127.0.0.1", "::": "::1"}


def declare(options: Options, words: Words) -> None:
    options.add_argument("--json", action="store_true", help=words("cli.help.json"))


def run(options: Namespace, words: Words) -> int:
    if not (address := Settings().monitor):
        raise Refusal("monitor_off")
    states = _ask(address)
    ailing = {part: state for part, state in states.items() if state != "ok"}
    if options.json:
        json_lines.write({"ok": not ailing, **states})
    else:
        lines = [words(f"cli.health.{part}", state=words.quote(state)) for part, state in ailing.items()]
        say(lines or [words("cli.health.ok")])
    return 1 if ailing else 0


def _ask(address: Address) -> dict[str, str]:
    host = _EVERY_ADDRESS.get(address.host, address.host)
    try:
        # Not urllib, which would go through any proxy in the environment.
        with closing(HTTPConnection(host, address.port, timeout=_PATIENCE_SECONDS)) as connection:
            connection.request("GET", "/health")
            reply = json.loads(connection.getresponse().read(_LONGEST_REPLY))
        return {part: str(reply[part]) for part in ("gateway", "database")}
    except (OSError, HTTPException, ValueError, KeyError, TypeError) as error:
        raise Refusal("bot_silent", address=str(address), cause=str(error)) from None
