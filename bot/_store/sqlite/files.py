"""The files beside a database: made for their owner alone, never half written, and locked."""

import asyncio
import os
import tempfile
import time
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager, suppress
from itertools import count
from pathlib import Path

from filelock import BaseFileLock, FileLock, Timeout

from bot._store.database import StoreError
from bot._store.shards import Dealer

SIDECARS = ("-wal", "-shm", "-journal")

# Long enough for another process to finish making a new database, or for a killed one to be gone.
_CLAIM_SECONDS = 1


def create_private(path: Path) -> None:
    """Whoever can read the file can read the shoe."""
    path.parent.mkdir(parents=True, exist_ok=True)
    # Only a new file is opened here: closing one would drop the locks that SQLite holds on it.
    with suppress(FileExistsError):
        _create(path.resolve())


@asynccontextmanager
async def claim(path: Path, dealer: Dealer) -> AsyncIterator[None]:
    """Keep other processes from being this dealer. The system lets go if the process is killed."""
    name = "terminal" if dealer == "terminal" else "bot"
    lock = _lock(path, name)
    try:
        await asyncio.to_thread(lock.acquire, timeout=_CLAIM_SECONDS)
    except Timeout:
        raise StoreError(f"{name}_running", path=str(path)) from None
    try:
        yield
    finally:
        lock.release()


def is_claimed(path: Path) -> bool:
    """Whether a bot in another process is dealing from it."""
    try:
        with _lock(path, "bot").acquire(blocking=False):
            return False
    except Timeout:
        return True


def size_of(path: Path) -> int | None:
    return path.stat().st_size if path.exists() else None


def try_creating(path: Path) -> None:
    """Fail as creating it would, but leave nothing behind."""
    tempfile.TemporaryFile(dir=next(folder for folder in path.absolute().parents if folder.exists())).close()


def unused_name(path: Path, label: str) -> Path:
    """Such as `holecard.replaced.20260131-093000.db`, beside `path`."""
    stem = f"{path.stem}.{label}.{time.strftime('%Y%m%d-%H%M%S')}"
    names = (path.with_name(f"{stem}{f'-{n}' if n > 1 else ''}{path.suffix}") for n in count(1))
    return next(name for name in names if not name.exists())


@contextmanager
def scratch_file(beside: Path) -> Iterator[Path]:
    """An empty private file, which is deleted unless it has been moved."""
    handle, name = tempfile.mkstemp(dir=beside.parent, prefix=f"{beside.name}.", suffix=".part")
    os.close(handle)
    try:
        yield Path(name)
    finally:
        for ending in ("", *SIDECARS, ".bot.lock"):
            Path(name + ending).unlink(missing_ok=True)


@contextmanager
def new_file(path: Path, *, replace: bool = False) -> Iterator[Path]:
    """A file to fill, which takes the name `path` only once it is whole and on disk."""
    with scratch_file(path) as draft:
        yield draft
        put_in_place(draft, path, replace=replace)


def put_in_place(draft: Path, path: Path, *, replace: bool = False) -> None:
    _sync(draft, os.O_RDWR)
    if not replace:
        _create(path)
    draft.replace(path)
    # Windows cannot sync a folder.
    with suppress(OSError):
        _sync(path.parent, os.O_RDONLY)


def _lock(path: Path, name: str) -> BaseFileLock:
    return FileLock(f"{path.resolve()}.{name}.lock", mode=0o600, thread_local=False, is_singleton=True)


def _create(path: Path) -> None:
    os.close(os.open(path, os.O_WRONLY | os.O_CREAT | os.O_EXCL, 0o600))


def _sync(path: Path, mode: int) -> None:
    handle = os.open(path, mode)
    try:
        os.fsync(handle)
    finally:
        os.close(handle)
