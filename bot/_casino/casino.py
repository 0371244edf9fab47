"""Everything that a player can ask for. Discord and the terminal both come through here."""

import secrets
from collections.abc import Awaitable, Callable
from dataclasses import replace

from bot._casino import bets, hosting, play, seats, wallets
from bot._casino.caller import Caller, is_private
from bot._casino.draft import Draft
from bot._casino.records import Records
from bot._casino.tables import Opening, Tables, Update
from bot._casino.terms import Terms, Wishes, amended
from bot._casino.view import TableView
from bot._store import preferences, tables
from bot._store.database import Database
from bot._store.preferences import Preferences
from bot._store.wallets import Wallet
from bot.engine import Action, Refusal
from locales import Language
from rulesets import Ruleset


def _new_secret() -> str:
    return secrets.token_hex(32)


class Casino:
    """Amounts arrive as typed, since `all` and `half` mean something only under the table's lock."""

    def __init__(
        self, db: Database, clock: Callable[[], float], show: Callable[[TableView], Awaitable[None]]
    ) -> None:
        self.db = db
        self.clock = clock
        self.tables = Tables(db, clock, _new_secret, show)
        self.records = Records(db, clock)

    async def open(self, caller: Caller, wishes: Wishes) -> Update:
        """Open a lobby, or make one of the table that is already here."""

        def command(draft: Draft) -> None:
            hosting.set_terms(draft, caller, wishes)
            seats.gather(draft, caller)

        return await self.tables.run(caller, command, _opening(caller, wishes, lobby=True))

    async def bet(self, caller: Caller, amount: str | None, wishes: Wishes) -> Update:
        """Bet, opening a table if there is none. An amount of None repeats the caller's last bet."""

        def command(draft: Draft) -> None:
            hosting.set_terms(draft, caller, wishes)
            bets.place(draft, caller, amount)

        return await self.tables.run(caller, command, _opening(caller, wishes, lobby=False))

    async def take_back(self, caller: Caller) -> Update:
        return await self.tables.run(caller, lambda draft: bets.take_back(draft, caller))

    async def act(self, caller: Caller, action: Action, amount: str | None = None) -> Update:
        return await self.tables.run(caller, lambda draft: play.act(draft, caller, action, amount))

    async def deal(self, caller: Caller) -> Update:
        return await self.tables.run(caller, lambda draft: hosting.deal_now(draft, caller))

    async def sit(self, caller: Caller) -> Update:
        return await self.tables.run(caller, lambda draft: seats.sit(draft, caller))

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
        return (view.terms if view else Terms()).rules

    async def wallet(self, caller: Caller) -> Wallet:
        return await wallets.wallet(self.db, caller)

    async def refill(self, caller: Caller) -> int:
        return await wallets.refill(self.db, caller, self.clock())

    async def preferences(self, server: int, user: int) -> Preferences:
        return await preferences.preferences(self.db, server, user)

    async def set_language(self, caller: Caller, language: Language | None, *, whole_server: bool) -> None:
        if not whole_server or is_private(caller.server):
            await preferences.set_user_language(self.db, caller.user, language)
        elif caller.manages_server:
            await preferences.set_server_language(self.db, caller.server, language)
        else:
            raise Refusal("server_manager_only")

    async def set_ping(self, caller: Caller, ping: bool) -> None:
        await preferences.set_ping(self.db, caller.user, ping)

    async def moved(self, table: int, message: int) -> None:
        """Note which message shows a table, so that it can be found after a restart."""
        await tables.set_message(self.db, table, message)


def _opening(caller: Caller, wishes: Wishes, *, lobby: bool) -> Opening:
    return Opening(lambda: amended(Terms(), wishes, caller), lobby)
