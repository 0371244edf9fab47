"""Looking a database over without creating, upgrading or changing it."""

from typing import NamedTuple

from bot._store.database import require_asyncpg
from bot._store.location import Location, Postgres


class Description(NamedTuple):
    """`version` is 0 until it is first used. `dealing` is the shards that bots are dealing from it now."""

    engine: str
    version: int
    size: int
    dealing: tuple[int, ...]


async def describe(location: Location) -> Description:
    """Raises a `StoreError`, which says how to fix it, for whatever would keep a bot from using it."""
    if isinstance(location, Postgres):
        require_asyncpg()
        from bot._store.postgres.opening import describe_server

        return await describe_server(location)
    from bot._store.sqlite.opening import describe_file

    return await describe_file(location)
