"""Settings from the environment, or else from `.env` in the working folder."""

import io
import os
import re
import unicodedata
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import urlsplit

from dotenv import dotenv_values

from bot._cli.decoding import read_lines
from bot._store.location import Location, Postgres, data_folder
from bot._store.shards import Shards
from bot.engine import Refusal
from locales import Language, language_of

_LONGEST_LINE = 10_000
_MOST_SHARDS = 4096


@dataclass(frozen=True)
class Settings:
    token: str = field(repr=False)
    database: Location
    api_url: str
    gateway_url: str
    shards: Shards


def read_settings() -> Settings:
    saved = dotenv_values(stream=io.StringIO(_read(Path(".env"))), interpolate=False)

    def setting(name: str) -> str:
        return _unquoted(os.environ.get(name, "")) or _unquoted(saved.get(name) or "")

    return Settings(
        token=clean_token(setting("DISCORD_TOKEN")),
        database=read_location(setting("HOLECARD_DB")),
        api_url=_url("DISCORD_API_URL", setting("DISCORD_API_URL"), "http", "https").rstrip("/"),
        gateway_url=_url("DISCORD_GATEWAY_URL", setting("DISCORD_GATEWAY_URL"), "ws", "wss"),
        shards=_shards(setting("HOLECARD_SHARD_COUNT"), setting("HOLECARD_SHARDS")),
    )


def clean_token(typed: str) -> str:
    """People paste the header's "Bot " too."""
    return _unquoted(typed).removeprefix("Bot ").strip()


def _unquoted(value: str) -> str:
    """`docker run --env-file` keeps quotes, and some editors curl them."""
    return value.strip().strip("\"'“”‘’").strip()


def read_location(value: str) -> Location:
    if not value:
        return data_folder() / "holecard.db"
    # A mistyped URL must not become the name of a new file, password and all.
    if re.search(r"://|^postgres(ql)?:|\b(password|dbname)=", value, re.IGNORECASE):
        return Postgres(value)
    try:
        path = Path(value).expanduser()
        # The system says why it cannot open a file, where SQLite says only that it cannot.
        with suppress(FileNotFoundError):
            path.open("rb").close()
    except (RuntimeError, ValueError, OSError) as error:
        raise Refusal("database_unusable", path=value, cause=str(error)) from None
    return path


def _shards(typed_total: str, typed_ids: str) -> Shards:
    if not (typed_total or typed_ids):
        return Shards()
    if not (re.fullmatch(r"\d{1,4}", typed_total) and 1 <= (total := int(typed_total)) <= _MOST_SHARDS):
        raise Refusal("bad_shard_count", most=_MOST_SHARDS)
    ids: set[int] = set()
    plain = re.sub(r"\s*(?:[-–—~]|\.\.)\s*", "-", unicodedata.normalize("NFKC", typed_ids))
    for part in re.findall(r"[^,、\s]+", plain) or [plain or f"0-{total - 1}"]:
        ends = re.fullmatch(r"(\d{1,4})(?:-(\d{1,4}))?", part)
        if not (ends and int(ends[1]) <= (last := int(ends[2] or ends[1])) < total):
            raise Refusal("bad_shards", last=total - 1)
        ids.update(range(int(ends[1]), last + 1))
    return Shards(total, tuple(sorted(ids)))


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
