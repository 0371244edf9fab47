"""How much of each cap is used."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import count, groupby
from typing import NamedTuple

from bot._casino.limits.caps import AWAY_ENDS_SITTING, CAPS, REMINDER, WINDOWS, Cap
from bot._referee.typed.durations import DAY, MINUTE
from bot._store.usage import EVERYWHERE, Sitting, Usage

_NO_CAPS = {str(REMINDER)}


class Gauge(NamedTuple):
    """A cap in force. A server's own is measured on play in that server alone."""

    cap: Cap
    limit: int
    scope: int

    @property
    def servers_own(self) -> bool:
        return self.scope != EVERYWHERE


def gauges(own: Mapping[str, int], servers: Mapping[str, int], server: int) -> Iterator[Gauge]:
    if own.keys() <= _NO_CAPS and not servers:
        return
    for key, cap in CAPS.items():
        for limits, scope in ((own, EVERYWHERE), (servers, server)):
            if key in limits and cap != REMINDER:
                yield Gauge(cap, limits[key], scope)


class Meter:
    """One user's play as of `now`, read from within a transaction."""

    def __init__(self, usage: Usage, now: float) -> None:
        self._usage = usage
        self._now = round(now * 1000)
        self._sittings: dict[int, list[Sitting]] = {}

    async def used(self, gauge: Gauge, staking: Mapping[int, int] = {}) -> int:
        """`staking` is more chips, by server, to count as if they were on a table."""
        if gauge.cap.on_chips:
            tally = await self._tally(gauge)
            tally.update(staking)
            return _over_all(tally)
        return _played(gauge.cap, await self.sittings(gauge.scope), self._now)

    async def left(self, gauge: Gauge, server: int) -> int:
        """The most that can be staked in this server, where winnings go before anything is lost."""
        return _left(gauge, await self._tally(gauge), server)

    async def eases_at(self, gauge: Gauge, server: int) -> float:
        """When a cap next allows more, if the user does not play meanwhile."""
        if not gauge.cap.on_chips:
            sittings = await self.sittings(gauge.scope)
            soonest = sittings[-1].last_at + AWAY_ENDS_SITTING * 1000 if sittings else 0
            moments = count(max(soonest, self._now), MINUTE * 1000)
            return next(at for at in moments if _played(gauge.cap, sittings, at) < gauge.limit) / 1000
        window, tally = WINDOWS[gauge.cap.period] * 1000, await self._tally(gauge)
        present = _left(gauge, tally, server)
        rounds = sorted(
            [played for place in tally for played in await self._usage.oldest(place, self._now - window)]
        )
        for at, together in groupby(rounds, lambda played: played.at):
            for played in together:
                tally[played.server] -= played.staked if gauge.cap.kind == "spend" else -played.net
            if _left(gauge, tally, server) > present:
                return float(at + window) / 1000
        return (self._now + window) / 1000

    async def sittings(self, scope: int) -> list[Sitting]:
        """Those of the last day, oldest first."""
        if scope not in self._sittings:
            self._sittings[scope] = await self._usage.sittings(scope, self._now - DAY * 1000)
        return self._sittings[scope]

    async def sitting(self, scope: int) -> Sitting:
        """The present sitting as it would be with an action now, which may be its first."""
        sittings = _up_to(await self.sittings(scope), self._now)
        return (
            sittings[-1] if sittings and sittings[-1].last_at >= self._now else Sitting(self._now, self._now)
        )

    async def count_action(self, server: int) -> None:
        """Carry the user's sittings on to now, or start them."""
        scopes = (EVERYWHERE, server)
        if await self._usage.extend_sittings(scopes, self._now - AWAY_ENDS_SITTING * 1000, self._now) < len(
            scopes
        ):
            for scope in scopes:
                await self._usage.set_sitting(scope, await self.sitting(scope))

    async def used_before(self, gauge: Gauge) -> int:
        """Of a time cap, as of the user's last action."""
        sittings = await self.sittings(gauge.scope)
        return _played(gauge.cap, sittings, sittings[-1].last_at) if sittings else 0

    async def _tally(self, gauge: Gauge) -> Counter[int]:
        """Chips staked or lost in the window, by server. Open stakes count as both."""
        tally = await self._usage.on_tables()
        for server, sums in (await self._usage.settled(self._now - WINDOWS[gauge.cap.period] * 1000)).items():
            tally[server] += sums.staked if gauge.cap.kind == "spend" else -sums.net
        return Counter({gauge.scope: tally[gauge.scope]}) if gauge.servers_own else tally


def _over_all(tally: Counter[int]) -> int:
    # Winnings in one wallet do not offset losses in another.
    return sum(max(0, amount) for amount in tally.values())


def _left(gauge: Gauge, tally: Counter[int], server: int) -> int:
    room = gauge.limit - _over_all(tally)
    return 0 if room < 0 else room + max(0, -tally[server])


def _up_to(sittings: Sequence[Sitting], now: int) -> list[Sitting]:
    """A pause shorter than half an hour is part of the sitting."""
    if sittings and now - sittings[-1].last_at < AWAY_ENDS_SITTING * 1000:
        return [*sittings[:-1], sittings[-1]._replace(last_at=max(now, sittings[-1].last_at))]
    return list(sittings)


def _played(cap: Cap, sittings: Sequence[Sitting], now: int) -> int:
    sittings = _up_to(sittings, now)
    if cap.period == "sitting":
        return sum(last - start for start, last in sittings if last >= now) // 1000
    return sum(max(0, last - max(start, now - DAY * 1000)) for start, last in sittings) // 1000
