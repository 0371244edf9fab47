"""PostgreSQL's errors, sorted by what the operator should do about them, and never with the password."""

import asyncpg

from bot._store.database import StoreError
from bot._store.location import Postgres

FAILURES = (asyncpg.PostgresError, asyncpg.InterfaceError, asyncpg.InternalClientError, OSError)

# By SQLSTATE, or by its class.
_CODES = {
    "08": "database_unreachable",
    "57": "database_unreachable",
    "25P03": "database_unreachable",
    "53300": "database_unreachable",
    "28": "database_login",
    "3D000": "database_not_created",
    "53100": "database_full",
    "58": "database_disk_failed",
    "55P03": "database_locked",
    "40": "database_locked",
    "25006": "database_read_only",
    "42501": "database_read_only",
    "XX001": "database_damaged",
    "XX002": "database_damaged",
}


def explained(error: Exception, server: Postgres) -> StoreError:
    """Raise it `from None`, since the original can quote the URL, or a row with a secret in it."""
    cause = str(error).partition("\n")[0] or type(error).__name__
    if isinstance(error, asyncpg.DataError):
        code, cause = "database_failed", cause.partition(":")[0]
    elif isinstance(error, asyncpg.PostgresError):
        state = error.sqlstate or ""
        code = _CODES.get(state) or _CODES.get(state[:2], "database_failed")
    else:
        code = "database_unreachable"
    return StoreError(code, path=str(server), cause=server.redact(cause))
