"""Everything that a player can ask for. Discord and the terminal both come through here."""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import replace

import msgspec

from bot._casino.boards import BoardView
from bot._casino.caller import Caller
from bot._casino.cashier import Cashier
from bot._casino.house import House, amend, house_of
from bot._casino.limits.gate import require_present
from bot._casino.limits.office import LimitsOffice
from bot._casino.odds import Odds
from bot._casino.privacy import Privacy
from bot._casino.quiz.quizzes import Quizzes
from bot._casino.records import Records
from bot._casino.saved_rules.office import SavedRules
from bot._casino.table import bets, hosting, play, seats
from bot._casino.table.draft import Draft
from bot._casino.table.opening import Opening
from bot._casino.table.tables import Tables
from bot._casino.table.update import Update
from bot._casino.table.view import TableView
from bot._casino.terms import Wishes
from bot._casino.timers import Timers
from bot._casino.tournament.director import Director
from bot._casino.tournament.office import TournamentOffice
from bot._casino.tournament.venue import Threadless, Venue
from bot._store import preferences, tables
from bot._store.database import Database, StoreError
from bot._store.preferences import Preferences
from bot.engine import Action, Refusal
from locales import Language
from rulesets import CLASSIC, Ruleset

_SWEEP_SECONDS = 3600


class Casino:
    """Amounts arrive as typed, since `all` and `half` mean something only under the table's lock.

    `show` is given each table and board that has changed by itself, since no reply will carry it.
    """

    def __init__(
        self,
        db: Database,
        clock: Callable[[], float],
        show: Callable[[Update | BoardView], Awaitable[None]],
        venue: Venue | None = None,
    ) -> None:
        self.db = db
        self.clock = clock
        self._show = show
        self._ours: Callable[[int], bool] = lambda server: True
        self.odds = Odds(clock)
        self.tables = Tables(db, clock, self.odds, self._show_ours)
        self.quizzes = Quizzes(db, clock, self._show_ours)
        venue = venue or Threadless()
        self._director = Director(db, clock, self.tables, venue, self._show_ours)
        self.tournaments = TournamentOffice(db, clock, self.tables, venue, self._director)
        self.records = Records(db, clock)
        self.saved_rules = SavedRules(db, clock)
        self.cashier = Cashier(db, clock)
        self.limits = LimitsOffice(db, clock)
        self.privacy = Privacy(db, clock, self.tables, self.quizzes, self.tournaments)
        self._sweeper = Timers(clock, self._sweep)

    async def prepare(self) -> None:
        """Most tables are classic, and should show their edge from the first message."""
        await self.odds.edge(CLASSIC)

    async def resume(self, ours: Callable[[int], bool], found: Callable[[TableView], None]) -> None:
        """Start the clocks: our servers' games, and the sweep of what has lapsed."""
        self._ours = ours
        await self.tables.resume(ours, found)
        await self._director.resume(ours)
        # After the other games' clocks have started, since this waits for Discord.
        await self.quizzes.resume(ours)
        self._sweeper.start()
        await self._sweep(0)

    def pause(self) -> None:
        """Stop the clocks until `resume`, for as long as players cannot reach us."""
        self.tables.pause()
        self.quizzes.pause()
        self._director.timers.stop()

    async def shut_down(self) -> None:
        await self._director.timers.close()
        await self.tables.close()
        await self.quizzes.close()
        await self._sweeper.close()
        await self.odds.close()

    async def _show_ours(self, changed: Update | BoardView) -> None:
        """Deleting a user's data reaches games that other processes run, and show."""
        if self._ours((changed.view if isinstance(changed, Update) else changed).server):
            await self._show(changed)

    async def _sweep(self, key: int) -> None:
        self._sweeper.set(key, self.clock() + _SWEEP_SECONDS)
        # Whatever is missed now goes next time.
        with suppress(StoreError):
            await self.privacy.lapse()

    async def open(self, caller: Caller, wishes: Wishes) -> Update:
        """Open a lobby, or make one of the table that is already here."""

        def command(draft: Draft) -> None:
            hosting.set_terms(draft, caller, wishes)
            seats.gather(draft, caller)

        return await self.tables.run(caller, command, Opening(wishes, lobby=True), joining=True)

    async def bet(self, caller: Caller, amount: str | None, wishes: Wishes) -> Update:
        """Bet, opening a table if there is none. An amount of None repeats the caller's last bet."""

        def command(draft: Draft) -> None:
            hosting.set_terms(draft, caller, wishes)
            bets.place(draft, caller, amount)

        return await self.tables.run(caller, command, Opening(wishes, lobby=False), joining=True)

    async def take_back(self, caller: Caller) -> Update:
        return await self.tables.run(caller, lambda draft: bets.take_back(draft, caller))

    async def act(self, caller: Caller, action: Action, amount: str | None = None) -> Update:
        return await self.tables.run(caller, lambda draft: play.act(draft, caller, action, amount))

    async def deal(self, caller: Caller) -> Update:
        return await self.tables.run(caller, lambda draft: hosting.deal_now(draft, caller))

    async def sit(self, caller: Caller) -> Update:
        return await self.tables.run(caller, lambda draft: seats.sit(draft, caller), joining=True)

    async def leave(self, caller: Caller) -> Update:
        return await self.tables.run(caller, lambda draft: seats.leave(draft, caller))

    async def kick(self, caller: Caller, user: int) -> Update:
        return await self.tables.run(caller, lambda draft: seats.kick(draft, caller, user))

    async def show(self, caller: Caller) -> Update:
        return (await self.tables.run(caller, lambda draft: None))._replace(bring_down=True)

    async def set_terms(self, caller: Caller, wishes: Wishes) -> Update:
        return await self.tables.run(caller, lambda draft: hosting.set_terms(draft, caller, wishes))

    async def seed(self, caller: Caller, typed: str) -> Update:
        def command(draft: Draft) -> None:
            seats.require_welcome(draft, caller)
            word, shoe = draft.table.shoes.add_word(caller.user, typed)
            draft.note("seeded", caller, shoe, word)

        return await self.tables.run(caller, command)

    async def shuffle(self, caller: Caller) -> Update:
        return await self.tables.run(caller, lambda draft: hosting.retire_shoe(draft, caller))

    async def close(self, caller: Caller) -> Update:
        return await self.tables.run(caller, lambda draft: hosting.close(draft, caller))

    async def rules_in_force(self, caller: Caller) -> Ruleset:
        """Those of the table here, or else those that a new one would have."""
        try:
            view = await self.tables.look(replace(caller, stamp=None))
        except Refusal as refusal:
            if refusal.code != "table_frozen":
                raise
            view = None
        return (view or await self.house(caller)).terms.rules

    async def refill(self, caller: Caller) -> int:
        await require_present(self.db, caller, self.clock())
        return await self.cashier.refill(caller)

    async def house(self, caller: Caller) -> House:
        return await house_of(self.db, caller.server)

    async def amend_house(self, caller: Caller, change: Callable[[House], House]) -> House:
        return await amend(self.db, caller, change)

    async def set_off_board(self, caller: Caller, off_board: bool) -> None:
        await preferences.set_off_board(self.db, caller.user, off_board)

    async def preferences(self, server: int, user: int) -> Preferences:
        return await preferences.preferences(self.db, server, user)

    async def set_language(self, caller: Caller, language: Language | None, *, whole_server: bool) -> None:
        if whole_server and not caller.private:
            await self.amend_house(caller, lambda house: msgspec.structs.replace(house, language=language))
        else:
            await preferences.set_user_language(self.db, caller.user, language)

    async def set_ping(self, caller: Caller, ping: bool) -> None:
        await preferences.set_ping(self.db, caller.user, ping)

    async def moved(self, table: int, message: int) -> None:
        """Note which message shows a table, so that it can be found after a restart."""
        await tables.set_message(self.db, table, message)
