"""Opening, moving, pausing and closing a tournament's tables."""

from copy import deepcopy
from functools import partial

from bot._casino import hosting
from bot._casino.draft import Draft
from bot._casino.shoes import Shoes, new_secret
from bot._casino.table import Table
from bot._casino.tables import Tables
from bot._casino.tournament import hands
from bot._casino.tournament.contest import Contest
from bot._casino.tournament.event import Heat, Tournament
from bot._casino.tournament.scoring import restack, review
from bot._casino.tournament.venue import Venue
from bot._store.tables import StoredTable
from bot.engine import Refusal


class Floor:
    def __init__(self, open_tables: Tables, venue: Venue) -> None:
        self._tables = open_tables
        self._venue = venue

    async def tend(self, tournament: Tournament, heat: Heat, stored: StoredTable | None) -> Contest:
        """Bring a heat's table into line with the tournament, and give its contest as it now stands."""
        if heat.contest.finished:
            # Only now that its result is stored can it go.
            if stored:
                await self.close(stored)
            return heat.contest
        where = stored.channel if stored else None
        if heat.channel and where != heat.channel and not (stored and stored.frozen):
            where = await self._seat(tournament, heat, heat.channel, where)
        contest = await self._contest(where)
        if where and contest and not contest.finished:
            gone = [user for user in tournament.gone if hands.can_leave(contest, user)]
            if gone or contest.paused != tournament.held:
                await self._tables.change(where, partial(_follow, tournament))
                contest = await self._contest(where)
        return contest or heat.contest

    async def close(self, stored: StoredTable) -> None:
        if stored.frozen:
            await self._tables.abandon(stored.channel)
        else:
            await self._tables.change(stored.channel, hosting.wind_up)

    async def _seat(self, tournament: Tournament, heat: Heat, channel: int, where: int | None) -> int | None:
        """Open the table in a channel, or move it there from `where`. Gives where it then is."""
        if not await self._make_way(channel, tournament.id):
            return where
        await self._venue.summon(channel, tournament.language, heat.contest)
        if where is None:
            return channel if await self._tables.open(_table(tournament, heat), _stack) else None
        return channel if await self._tables.change(where, partial(_move, channel)) else where

    async def _make_way(self, channel: int, tournament: int) -> bool:
        """Close any other table in the channel. It finishes its round first."""
        try:
            view = await self._tables.view(channel)
        except Refusal as refusal:
            if refusal.code != "table_frozen":
                raise
            return False
        if view and not view.closing:
            await self._tables.change(channel, hosting.wind_up)
            view = await self._tables.view(channel)
        if view:
            self._tables.on_contest(tournament)
        return view is None

    async def _contest(self, channel: int | None) -> Contest | None:
        try:
            view = await self._tables.view(channel) if channel else None
        except Refusal as refusal:
            if refusal.code != "table_frozen":
                raise
            return None
        return view.contest if view else None


def _table(tournament: Tournament, heat: Heat) -> Table:
    assert heat.table
    assert heat.channel
    contest = deepcopy(heat.contest)
    contest.paused = tournament.held
    return Table(
        id=heat.table,
        server=tournament.server,
        channel=heat.channel,
        language=tournament.language,
        host=0,
        terms=tournament.plan.terms,
        shoes=Shoes(secret=new_secret(), next_secret=new_secret()),
        rounds=0,
        contest=contest,
    )


def _stack(draft: Draft) -> None:
    contest = draft.table.contest
    assert contest
    for one in contest.contestants:
        restack(draft, one, contest.stack)
    review(draft, contest)


def _follow(tournament: Tournament, draft: Draft) -> None:
    assert draft.table.contest
    hands.follow(draft, draft.table.contest, paused=tournament.held, gone=tournament.gone)


def _move(channel: int, draft: Draft) -> None:
    draft.table.channel = channel
    # Its players have to find it again.
    draft.table.deadline = draft.now + hands.FIRST_BET_SECONDS
