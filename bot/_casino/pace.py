"""What a table does by itself: when it deals, how long it waits, and when it closes."""

from collections.abc import Callable
from typing import NamedTuple

from bot._casino import play, seats
from bot._casino.draft import Draft

# When every bet was in before the round ended, its result still has to be read.
RESULT_SECONDS = 6


class _Wait(NamedTuple):
    """What the table is waiting for. Its deadline stands for as long as this stays the same."""

    seconds: int
    round: int
    step: object
    idle: bool = False


def run(draft: Draft, command: Callable[[Draft], None]) -> None:
    """Carry out a command, and all that follows from it."""
    table = draft.table
    before, was_due = _wait(draft), table.in_round or table.all_have_bet
    command(draft)
    seats.tidy(draft)
    if table.all_have_bet and not (was_due or table.in_round):
        play.deal(draft)
    play.carry_on(draft)
    seats.tidy(draft)
    if not table.in_round and (table.closing or not table.players):
        _close(draft)
    elif _wait(draft) != before or not table.deadline:
        restart_timer(draft)


def restart_timer(draft: Draft) -> None:
    draft.table.deadline = draft.now + _wait(draft).seconds
    draft.timer_restarted = True


def follow_clock(draft: Draft) -> None:
    """A clock that is put back must not make a wait longer than it can be."""
    draft.table.deadline = min(draft.table.deadline, draft.now + _wait(draft).seconds)


def expire(draft: Draft) -> None:
    """The deadline has come."""
    if draft.table.in_round:
        play.time_out(draft)
    elif _wait(draft).idle:
        draft.drop_old_notes()
        draft.note("idle")
        draft.table.closing = True
    else:
        play.deal(draft)


def _wait(draft: Draft) -> _Wait:
    table, terms = draft.table, draft.table.terms
    if table.in_round and draft.round:
        return _Wait(terms.turn_seconds, table.rounds, draft.round.step)
    if any(player.bet for player in table.players):
        return _Wait(RESULT_SECONDS if table.all_have_bet else terms.betting_seconds, table.rounds, None)
    # Looking at a table does not keep it open, or anyone could hold a channel for ever.
    return _Wait(terms.idle_minutes * 60, table.rounds, (table.revision, len(table.players)), idle=True)


def _close(draft: Draft) -> None:
    draft.closed = True
    # A secret revealed by this very round is the one that people want to see.
    if draft.table.shoes.shoe or not draft.table.shoes.revealed:
        draft.retire_shoe()
