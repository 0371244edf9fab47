"""Tables as they were last committed, so that the next action need not decode one and replay its round."""

from bot._casino.table.draft import Draft
from bot._casino.table.state import Table
from bot._store.tables import StoredTable
from bot.engine import Round


class Recent:
    """The database stays the truth: a table is used only if its stored state is still what it was."""

    def __init__(self) -> None:
        self._tables: dict[int, tuple[str, Table, Round | None]] = {}

    def keep(self, draft: Draft, state: str) -> None:
        # A view shares its table's contest, which the next action must not change under it.
        if not draft.table.contest:
            self._tables[draft.table.channel] = state, draft.table, draft.round

    def take(self, stored: StoredTable) -> tuple[Table, Round | None] | None:
        """It is kept again only by a commit, so an action that is refused or fails leaves nothing behind."""
        kept = self._tables.pop(stored.channel, None)
        return kept[1:] if kept and kept[0] == stored.state else None

    def forget(self, channel: int) -> None:
        self._tables.pop(channel, None)
