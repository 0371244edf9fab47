"""Settings from the environment, or else from `.env` in the working folder."""

import codecs
import io
import os
from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import urlsplit

import platformdirs
from dotenv import dotenv_values

from bot.engine import Refusal


@dataclass(frozen=True)
class Settings:
    token: str = field(repr=False)
    database: Path
    api_url: str
    gateway_url: str


def read_settings() -> Settings:
    saved = dotenv_values(stream=io.StringIO(_read(Path(".env")), newline=None), interpolate=False)

    def setting(name: str) -> str:
        return os.environ.get(name, "").strip() or (saved.get(name) or "").strip()

    def url(name: str, *schemes: str) -> str:
        value = setting(name)
        try:
            good = not value or (urlsplit(value).scheme in schemes and urlsplit(value).hostname)
        except ValueError:
            good = False
        if not good:
            raise Refusal("bad_url", name=name, scheme=schemes[0])
        return value

    database = setting("HOLECARD_DB")
    if "://" in database:
        # The URL is left out of the message, since it may hold a password.
        raise Refusal("database_url")
    return Settings(
        token=clean_token(setting("DISCORD_TOKEN")),
        database=Path(database).expanduser()
        if database
        else platformdirs.user_data_path("holecard", False) / "holecard.db",
        api_url=url("DISCORD_API_URL", "http", "https").rstrip("/"),
        gateway_url=url("DISCORD_GATEWAY_URL", "ws", "wss"),
    )


def clean_token(typed: str) -> str:
    """`docker run --env-file` keeps quotes, and people paste the header's "Bot " too."""
    return typed.strip().strip("\"'").removeprefix("Bot ").strip()


def _read(file: Path) -> str:
    try:
        data = file.read_bytes()
    except (FileNotFoundError, IsADirectoryError):
        return ""
    except OSError as error:
        raise Refusal("file_unreadable", path=str(file), cause=error.strerror or "") from None
    return decode(data)


def decode(data: bytes) -> str:
    """Text as editors save it. Windows PowerShell writes UTF-16."""
    utf16 = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    return data.decode("utf-16" if utf16 else "utf-8-sig", errors="replace")
