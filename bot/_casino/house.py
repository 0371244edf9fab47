"""A server's settings, and what they allow at its tables."""

from collections.abc import Callable, Mapping
from functools import lru_cache
from typing import Literal

import msgspec

from bot._casino.caller import DIRECT_MESSAGES, Caller
from bot._casino.terms import Terms
from bot._store import preferences
from bot._store.database import Database
from bot.engine import CHIP, Chips, Refusal
from locales import Language

MAX_CHANNELS = 50
LONGEST_REFILL_HOURS = 30 * 24


class House(msgspec.Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    version: Literal[1] = 1
    terms: Terms = Terms()
    """What a new table starts with."""
    bounded: bool = False
    """Whether a manager has set the bet limits, which no table may then go beyond."""
    language: Language | None = None
    starting_stack: int = 1_000 * CHIP
    refill_hours: int = 24
    """The wait between refills, or 0 for no refills."""
    pictures: bool = True
    channels: tuple[int, ...] = ()
    """Where tables may be, or anywhere if empty."""
    host_role: int | None = None
    caps: Mapping[str, int] = {}

    @staticmethod
    @lru_cache(maxsize=1024)
    def decode(settings: str | None) -> "House":
        return msgspec.json.decode(settings, type=House) if settings else House()

    def require_channel(self, caller: Caller) -> None:
        if self.channels and not {caller.channel, *caller.within} & set(self.channels):
            raise Refusal("wrong_channel", channels=Channels(self.channels))

    def require_within_bounds(self, *bets: int) -> None:
        if self.bounded and not all(map(self.terms.allows, bets)):
            raise Refusal(
                "beyond_server_limits", low=Chips(self.terms.min_bet), high=Chips(self.terms.max_bet)
            )

    def permit(self, old: Terms, new: Terms, caller: Caller) -> None:
        """Refuse a change of terms that the caller may not make here."""
        if (new.min_bet, new.max_bet) != (old.min_bet, old.max_bet):
            self.require_within_bounds(new.min_bet, new.max_bet)
        # Generous rules mint chips, and faster with higher bets.
        unsaved = new.rules not in (old.rules, self.terms.rules)
        if new.rules.generous and (unsaved or new.max_bet > old.max_bet) and not caller.may_be_generous:
            raise Refusal("rules_too_generous")


class Channels(tuple[int, ...]):
    """Channels among a refusal's facts."""


def require_manager(caller: Caller) -> None:
    """Discord's default permissions can be overridden, so they are not relied on."""
    if caller.server == DIRECT_MESSAGES:
        raise Refusal("servers_only")
    if not caller.manages_server:
        raise Refusal("server_manager_only")


async def house_of(db: Database, server: int) -> House:
    return House.decode(await preferences.server_settings(db, server))


async def amend(db: Database, caller: Caller, change: Callable[[House], House]) -> House:
    require_manager(caller)
    stored = await preferences.change_server_settings(
        db, caller.server, lambda settings: msgspec.json.encode(change(House.decode(settings))).decode()
    )
    return House.decode(stored)
