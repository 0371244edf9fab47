"""A server's saved rules: who may change them, and turning a name back into a placard."""

from collections.abc import Callable

from bot._casino.caller import DIRECT_MESSAGES, Caller
from bot._casino.saved_rules.names import key_of, read_name, rules_named
from bot._store import saved_rules as store
from bot._store.database import Database
from bot._store.saved_rules import Saved
from bot.engine import Refusal
from rulesets import Ruleset, placard

# As many as one of Discord's lists can show.
MOST_SAVED = 25


class SavedRules:
    def __init__(self, db: Database, clock: Callable[[], float]) -> None:
        self._db = db
        self._clock = clock

    async def listed(self, caller: Caller) -> list[Saved]:
        return await store.saved_in(self._db, caller.server)

    async def spelt_out(self, caller: Caller, typed: str) -> str:
        return await spelt_out(self._db, caller.server, typed)

    async def save(self, caller: Caller, typed: str, rules: Ruleset) -> Saved:
        """Gives what the name now stands for. If it was taken, that is what it stood for before."""
        require_saver(caller)
        name = read_name(typed)
        new = Saved(key_of(name), name, placard(rules))
        return (
            await store.add(self._db, caller.server, new, caller.occasion(self._clock()).at, MOST_SAVED)
            or new
        )

    async def overwrite(self, caller: Caller, old: Saved, rules: Ruleset) -> Saved:
        require_saver(caller)
        if not await store.replace(
            self._db, caller.server, old, placard(rules), caller.occasion(self._clock()).at
        ):
            raise Refusal("saved_changed")
        return old._replace(placard=placard(rules))

    async def delete(self, caller: Caller, old: Saved) -> None:
        require_saver(caller)
        if not await store.delete(self._db, caller.server, old):
            raise Refusal("saved_changed")


async def spelt_out(db: Database, server: int, typed: str) -> str:
    """Typed rules with no saved name in them, so that whatever reads them keeps a copy and not a link."""
    rules = rules_named(typed, await store.saved_in(db, server)) if typed.strip() else None
    # The preset keeps them from being read as changes to the rules in force.
    return typed if rules is None else f"classic {placard(rules)}"


def may_save(caller: Caller) -> bool:
    """All direct messages count as one server, so a name saved there would be everyone's."""
    return caller.server != DIRECT_MESSAGES and (caller.manages_server or caller.has_host_role)


def require_server(caller: Caller) -> None:
    if caller.server == DIRECT_MESSAGES:
        raise Refusal("servers_only")


def require_saver(caller: Caller) -> None:
    require_server(caller)
    if not may_save(caller):
        raise Refusal("savers_only")
