"""SQLite's errors, sorted by what the operator should do about them."""

import errno
import sqlite3
from pathlib import Path

from bot._store.database import StoreError

_BY_SQLITE = {
    sqlite3.SQLITE_FULL: "database_full",
    sqlite3.SQLITE_IOERR: "database_disk_failed",
    sqlite3.SQLITE_BUSY: "database_locked",
    sqlite3.SQLITE_READONLY: "database_read_only",
    sqlite3.SQLITE_CORRUPT: "database_damaged",
    sqlite3.SQLITE_NOTADB: "database_unreadable",
    sqlite3.SQLITE_CANTOPEN: "database_unusable",
}
_BY_SYSTEM: dict[int | None, str] = {
    errno.ENOSPC: "database_full",
    errno.EROFS: "database_read_only",
    errno.EACCES: "database_read_only",
}


def primary_code(error: sqlite3.Error) -> int:
    # An error that Python raised by itself has no code.
    return getattr(error, "sqlite_errorcode", 0) & 0xFF


def explained(error: sqlite3.Error | OSError, path: Path) -> StoreError:
    if isinstance(error, OSError):
        code = _BY_SYSTEM.get(error.errno, "database_unusable")
    else:
        code = _BY_SQLITE.get(primary_code(error), "database_failed")
    return StoreError(code, path=str(path), cause=str(error))
