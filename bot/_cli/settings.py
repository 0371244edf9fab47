"""Settings from the environment, or else from `.env` in the working folder."""

import io
import os
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import urlsplit

import platformdirs
from dotenv import dotenv_values

from bot._cli.decoding import read_lines
from bot.engine import Refusal
from locales import Language, language_of

_LONGEST_LINE = 10_000


@dataclass(frozen=True)
class Settings:
    token: str = field(repr=False)
    database: Path
    api_url: str
    gateway_url: str


def read_settings() -> Settings:
    saved = dotenv_values(stream=io.StringIO(_read(Path(".env"))), interpolate=False)

    def setting(name: str) -> str:
        return _unquoted(os.environ.get(name, "")) or _unquoted(saved.get(name) or "")

    return Settings(
        token=clean_token(setting("DISCORD_TOKEN")),
        database=_database(setting("HOLECARD_DB")),
        api_url=_url("DISCORD_API_URL", setting("DISCORD_API_URL"), "http", "https").rstrip("/"),
        gateway_url=_url("DISCORD_GATEWAY_URL", setting("DISCORD_GATEWAY_URL"), "ws", "wss"),
    )


def clean_token(typed: str) -> str:
    """People paste the header's "Bot " too."""
    return _unquoted(typed).removeprefix("Bot ").strip()


def _unquoted(value: str) -> str:
    """`docker run --env-file` keeps quotes, and some editors curl them."""
    return value.strip().strip("\"'“”‘’").strip()


def _database(value: str) -> Path:
    if not value:
        return platformdirs.user_data_path("holecard", False) / "holecard.db"
    if "://" in value:
        # The URL is left out of the message, since it may hold a password.
        raise Refusal("database_url")
    try:
        path = Path(value).expanduser()
        # The system says why it cannot open a file, where SQLite says only that it cannot.
        with suppress(FileNotFoundError):
            path.open("rb").close()
    except (RuntimeError, ValueError, OSError) as error:
        raise Refusal("database_unusable", path=value, cause=str(error)) from None
    return path


def _url(name: str, value: str, *schemes: str) -> str:
    try:
        parts = urlsplit(value)
        good = not value or (parts.scheme in schemes and parts.hostname and parts.port != 0)
    except ValueError:
        good = False
    if not good:
        raise Refusal("bad_url", name=name, scheme=schemes[0])
    return value


def _read(file: Path) -> str:
    try:
        with file.open("rb") as data:
            return "\n".join(read_lines(data.read, _LONGEST_LINE))
    except (FileNotFoundError, IsADirectoryError):
        # `.env` is also a common name for a virtual environment.
        return ""
    except OSError as error:
        raise Refusal("file_unreadable", path=str(file), cause=error.strerror or "") from None


def system_language() -> Language:
    return language_of(next(filter(None, map(os.environ.get, ("LC_ALL", "LC_MESSAGES", "LANG"))), "en"))
