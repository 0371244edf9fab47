"""The path of one action: lock the table, read it, apply the command, commit, and only then show it."""

import asyncio
import logging
from collections.abc import AsyncIterator, Awaitable, Callable, Mapping, Sequence
from contextlib import asynccontextmanager
from typing import NamedTuple
from weakref import WeakValueDictionary

from bot._casino import pace
from bot._casino.caller import Caller, Remark, Stamp
from bot._casino.draft import Draft
from bot._casino.house import House
from bot._casino.limits.gate import admission, find_stopped, require_present
from bot._casino.occupancy import Occupancy
from bot._casino.odds import Odds
from bot._casino.opening import Opening
from bot._casino.table import Broken, Table, restore, salvage_shoe
from bot._casino.timers import Timers
from bot._casino.view import TableView, view_of
from bot._odds.facts import Edge
from bot._store import rounds, tables
from bot._store.database import Database, StoreError
from bot._store.ledger import Entry, Occasion
from bot._store.tables import Change, StoredTable, Unbalanced
from bot.engine import Refusal
from rulesets import Ruleset

log = logging.getLogger(__name__)

_RETRY_SECONDS = 10
_SHOW_AGAIN_SECONDS = 6
_SHOW_TRIES = 10
# Alarms run on another clock than deadlines do, and may be this early.
_SLACK_SECONDS = 0.01

Command = Callable[[Draft], None]


class Update(NamedTuple):
    """A table after an action."""

    view: TableView
    remarks: Sequence[Remark] = ()
    turned_away: Mapping[int, Refusal] = {}
    """Those whose waiting bet was returned at the deal, and what each of them alone is to be told."""
    rules_before: Ruleset | None = None
    """What the caller has just changed the rules from."""
    bring_down: bool = False
    """Whether the point was to see the table, so that it must be posted anew."""
    sealed: bool = False
    """Whether the command itself must stay out of others' sight. Its first remark then confirms it."""


class Refunded(NamedTuple):
    """A frozen table that has been closed. There is no view of it, since its state cannot be trusted."""

    table: int
    message: int | None
    amount: int


class Tables:
    """`show` is given each table that has changed by itself, since no reply will carry it."""

    def __init__(
        self,
        db: Database,
        clock: Callable[[], float],
        odds: Odds,
        show: Callable[[Update], Awaitable[None]],
    ) -> None:
        self._db = db
        self._clock = clock
        self._odds = odds
        self._announce = show
        self._ours: Callable[[int], bool] = lambda server: True
        self._locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        # Players can act before `resume` comes. A deadline that they have set needs no second restart.
        self._restarted: set[int] = set()
        self._unseen: dict[int, int] = {}
        # Tables whose players lost time through no fault of theirs, and so get a fresh deadline.
        self._owed_time: set[int] = set()
        self._occupancy = Occupancy()
        self._timers = Timers(clock, self._expire)
        self.check_line: Callable[[], Awaitable[None]] | None = None
        """Awaited before a deadline is enforced. It calls `pause` if players cannot reach us after all."""
        self.on_contest: Callable[[int], None] = lambda tournament: None
        """Told when a table has news for its tournament."""

    async def run(
        self, caller: Caller, command: Command, opening: Opening | None = None, *, joining: bool = False
    ) -> Update:
        """Carry out one command at the caller's table."""
        async with self._locked(caller.channel, caller) as (stored, balance, house):
            if joining:
                # A bet's transaction checks too. This makes a break the reason, and not an empty wallet.
                await require_present(self._db, caller, self._clock())
            if stored and stored.frozen:
                raise Refusal("table_frozen")
            if stored:
                draft = self._draft(stored, house)
                draft.require_current(caller.stamp)
            elif opening and caller.stamp is None:
                draft = opening.draft(
                    caller, house, await rounds.count(self._db, caller.channel), self._clock()
                )
            else:
                raise Refusal("table_gone" if caller.stamp else "no_table")
            if draft.table.contest:
                balance = (
                    draft.table.stacks().get(caller.user, 0) - draft.table.stakes(draft.round)[caller.user]
                )
            draft.balance = balance
            draft.table.language = caller.table_language
            await find_stopped(self._db, draft)
            pace.run(draft, command)
            with self._occupancy.claim(draft.table, caller.user):
                return await self._commit(draft, stored, caller.interaction)

    async def change(self, channel: int, command: Command) -> bool:
        """Carry out a command at a table that the caller is not at, and show it there. False if it failed."""

        def carry_out(draft: Draft) -> None:
            if self._ours(draft.table.server):
                pace.run(draft, command)
            else:
                # Deleting a user's data reaches the tables of other processes, which do their own dealing.
                command(draft)

        update = await self._by_itself(channel, carry_out)
        if update:
            await self._show(update)
        return update is not None

    async def open(self, table: Table, command: Command) -> bool:
        """Open a table that no caller has asked for, and show it. False if its channel has one."""
        async with self._locked(table.channel, server=table.server) as (stored, _, house):
            if stored:
                return False
            table.rounds = await rounds.count(self._db, table.channel)
            draft = Draft(table=table, round=None, house=house, now=self._clock())
            pace.run(draft, command)
            update = await self._commit(draft, None, None)
        await self._show(update)
        return True

    async def look(self, caller: Caller) -> TableView | None:
        return await self.view(caller.channel, caller.stamp)

    async def view(self, channel: int, stamp: Stamp | None = None) -> TableView | None:
        """A channel's table as it stands, changing nothing."""
        async with self._locked(channel) as (stored, _, house):
            if stored is None:
                return None
            if stored.frozen:
                raise Refusal("table_frozen")
            draft = self._draft(stored, house)
            draft.require_current(stamp)
            balances = await rounds.balances(self._db, channel)
            return view_of(draft, stored.version, stored.message, balances, self._edge(draft))

    async def resume(self, ours: Callable[[int], bool], found: Callable[[TableView], None]) -> None:
        """Start the timers of our servers' tables afresh, so that an outage costs nobody a turn."""
        self._ours = ours
        self._timers.stop()
        for server, channel in await tables.open_channels(self._db):
            if (
                ours(server)
                and channel not in self._restarted
                and (update := await self._by_itself(channel, pace.restart_timer))
            ):
                found(update.view)
        self._restarted.clear()
        self._timers.start()

    def shown(self, view: TableView, *, delivered: bool) -> None:
        """Hear whether a table reached its players. If not, it is shown again with a fresh deadline."""
        tries = self._unseen.pop(view.channel, 0)
        self._owed_time.discard(view.channel)
        if not (delivered or view.closed) and tries < _SHOW_TRIES:
            self._unseen[view.channel] = tries + 1
            self._owed_time.add(view.channel)
            self._timers.set(view.channel, self._clock() + _SHOW_AGAIN_SECONDS)

    def pause(self) -> None:
        """Stop the timers until `resume`, for as long as players cannot reach us."""
        self._restarted.clear()
        self._timers.stop()

    async def close(self) -> None:
        await self._timers.close()

    async def thaw(self, caller: Caller) -> Update:
        """Go on with a frozen table, if its record and the ledger now agree."""
        async with self._locked(caller.channel, caller) as (stored, _, house):
            try:
                draft = self._draft(_frozen(stored, caller), house)
                draft.note("resumed", caller)
                pace.restart_timer(draft)
                return await self._commit(draft, stored, caller.interaction)
            except (Broken, Unbalanced):
                raise Refusal("cannot_resume") from None

    async def refund(self, caller: Caller) -> Refunded:
        async with self._locked(caller.channel, caller) as (found, _, _):
            stored = _frozen(found, caller)
            if stored.tournament:
                raise Refusal("refund_in_tournament")
            return await self._refund(stored, caller.interaction)

    async def abandon(self, channel: int) -> None:
        """Close a frozen table whose tournament has no more use for it."""
        async with self._locked(channel) as (stored, _, _):
            if stored and stored.frozen:
                await self._refund(stored, None)

    async def _refund(self, stored: StoredTable, interaction: int | None) -> Refunded:
        """Close a frozen table and give back its stakes, by the ledger alone."""
        stakes = await tables.stakes(self._db, stored.id)
        change = Change(
            occasion=Occasion(
                stored.server, round(self._clock() * 1000), interaction, stored.id, stored.tournament
            ),
            channel=stored.channel,
            version=stored.version,
            state=None,
            stakes={},
            entries=[Entry(user, "refund", amount) for user, amount in stakes.items()],
            retired=salvage_shoe(stored.state),
        )
        await tables.commit(self._db, change)
        self._forget(stored.channel)
        return Refunded(stored.id, stored.message, stakes.total())

    @asynccontextmanager
    async def _locked(
        self, channel: int, caller: Caller | None = None, server: int | None = None
    ) -> AsyncIterator[tuple[StoredTable | None, int | None, House]]:
        """The table, the caller's balance and the server's settings. A fault freezes that table alone."""
        async with self._locks.setdefault(channel, asyncio.Lock()):
            who = (caller.server, caller.user, caller.interaction) if caller else (server, None, None)
            stored, balance, repeated, settings = await tables.load(self._db, channel, *who)
            if repeated:
                raise Refusal("repeated")
            try:
                yield stored, balance, House.decode(settings)
            except (Broken, Unbalanced) as fault:
                if stored is None:
                    raise
                log.error("Freezing table %d in channel %d: %r", stored.id, channel, fault)
                await tables.freeze(self._db, stored.id)
                self._timers.clear(channel)
                raise Refusal("table_frozen") from None

    def _draft(self, stored: StoredTable, house: House) -> Draft:
        table, round_ = restore(stored.state)
        draft = Draft(table=table, round=round_, house=house, now=self._clock())
        pace.follow_clock(draft)
        return draft

    def _forget(self, channel: int) -> None:
        self._timers.clear(channel)
        self._unseen.pop(channel, None)
        self._owed_time.discard(channel)
        self._occupancy.clear(channel)

    def _edge(self, draft: Draft) -> Edge | None:
        return self._odds.known_edge(draft.table.terms.rules)

    async def _commit(self, draft: Draft, stored: StoredTable | None, interaction: int | None) -> Update:
        table, version = draft.table, stored.version if stored else 0
        tournament = table.contest.tournament if table.contest else None
        change = Change(
            occasion=Occasion(table.server, round(draft.now * 1000), interaction, table.id, tournament),
            channel=table.channel,
            version=version,
            state=None if draft.closed else table.encode(),
            stakes={} if draft.closed else table.stakes(draft.round),
            stacks=table.stacks(),
            entries=draft.entries,
            settled=draft.settled,
            retired=draft.retired,
            admit=admission(draft),
        )
        try:
            balances = await tables.commit(self._db, change)
        except StoreError:
            # A commit whose answer was lost may have gone through, and a new table has no alarm yet.
            self._timers.set(table.channel, self._clock() + _RETRY_SECONDS)
            raise
        if draft.closed or not self._ours(table.server):
            self._forget(table.channel)
        else:
            self._occupancy.note(table)
            self._timers.set(table.channel, table.deadline)
            if draft.timer_restarted and interaction and not self._timers.running:
                self._restarted.add(table.channel)
        if stored and stored.channel != table.channel:
            self._forget(stored.channel)
        if table.contest and (draft.settled or draft.turned_away or table.contest.finished):
            self.on_contest(table.contest.tournament)
        message = stored.message if stored and stored.channel == table.channel else None
        view = view_of(draft, version + 1, message, balances, self._edge(draft))
        return Update(view, draft.remarks, draft.turned_away, draft.rules_before, sealed=draft.sealed)

    async def _show(self, update: Update) -> None:
        if self._ours(update.view.server):
            await self._announce(update)

    async def _expire(self, channel: int) -> None:
        def if_due(draft: Draft) -> None:
            if not self._ours(draft.table.server):
                return
            if channel in self._owed_time:
                self._owed_time.remove(channel)
                pace.restart_timer(draft)
            # An action may have come in, or Discord gone away, while the alarm waited for the lock.
            elif self._timers.running and draft.table.deadline <= draft.now + _SLACK_SECONDS:
                pace.run(draft, pace.expire)

        if self.check_line:
            await self.check_line()
        if update := await self._by_itself(channel, if_due):
            await self._show(update)

    async def _by_itself(self, channel: int, command: Command) -> Update | None:
        """Run a command that has no caller to hear of a failure."""
        try:
            async with self._locked(channel) as (stored, _, house):
                if stored is None or stored.frozen:
                    self._forget(channel)
                    return None
                draft = self._draft(stored, house)
                await find_stopped(self._db, draft)
                try:
                    command(draft)
                except Exception as fault:
                    # Trying again would fail again, and leave the table stuck.
                    raise Broken(type(fault).__name__) from None
                return await self._commit(draft, stored, None)
        except Refusal as refusal:
            if isinstance(refusal, StoreError):
                log.error("Channel %d's table could not be saved: %s", channel, refusal)
                self._owed_time.add(channel)
            if refusal.code != "table_frozen":
                self._timers.set(channel, self._clock() + _RETRY_SECONDS)
            return None


def _frozen(stored: StoredTable | None, caller: Caller) -> StoredTable:
    if not caller.manages_channel:
        raise Refusal("manager_only")
    if stored is None or not stored.frozen:
        # Returning the stakes of a sound table would be a way out of a bad hand.
        raise Refusal("not_frozen")
    return stored
