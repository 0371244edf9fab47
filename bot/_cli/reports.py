"""`holecard rules`, `replay` and `audit`, for a person and as JSON."""

import asyncio
from collections.abc import Mapping
from pathlib import Path

import msgspec

from bot._casino.audit import Audit, audit
from bot._referee.requests import read_round, rules_of
from bot._store.database import Database
from bot._ui.rules_text import rules_lines
from bot._ui.story import story_lines
from bot._ui.words import Words
from bot.engine import Refusal, RoundView, replay, to_decimal, total
from rulesets import placard, presets


def rules_reply(request: Mapping[str, object]) -> Mapping[str, object]:
    rules = rules_of(request)
    return {"settings": msgspec.structs.asdict(rules), "placard": placard(rules)}


def rules_report(words: Words, request: Mapping[str, object]) -> list[str]:
    lines = rules_lines(words, rules_of(request))
    if request["rules"]:
        return lines
    width = max(map(len, presets()))
    listed = (f"  {name:{width}}  {placard(preset.rules)}" for name, preset in presets().items())
    return [*lines, "", words.style.bold(words("cli.presets")), *listed]


def replay_reply(request: Mapping[str, object]) -> Mapping[str, object]:
    view = _replayed(request)
    seats = [
        {
            "net": to_decimal(result.net),
            "staked": to_decimal(seat.staked),
            "insurance_net": to_decimal(result.insurance),
            "rounded": result.rounded,
            "hands": [
                {
                    "cards": list(map(str, hand.cards)),
                    "total": hand.total.points,
                    "stake": to_decimal(hand.stake),
                    "outcome": settled.outcome,
                    "reason": settled.reason,
                    "net": to_decimal(settled.net),
                }
                for hand, settled in zip(seat.hands, result.hands, strict=True)
            ],
        }
        for seat, result in zip(view.seats, view.results, strict=True)
    ]
    return {"dealer": list(map(str, view.dealer)), "dealer_total": total(view.dealer).points, "seats": seats}


def replay_report(words: Words, request: Mapping[str, object]) -> list[str]:
    view = _replayed(request)
    seats = view.seats
    names = [
        words("cli.seat", number=number + 1) if len(seats) > 1 else words("cli.player")
        for number in range(len(seats))
    ]
    return [words.style.bold(placard(view.rules)), *story_lines(words, view, names)]


async def run_audit(database: Path) -> Audit:
    if not await asyncio.to_thread(database.exists):
        # A mistyped path must not pass as clean books.
        raise Refusal("database_missing", path=str(database))
    db = await Database.open(database)
    try:
        return await audit(db)
    finally:
        await db.close()


def audit_reply(words: Words, found: Audit) -> Mapping[str, object]:
    problems = [
        {"code": code, "where": where, "message": words(f"cli.problem.{code}", where=where)}
        for code, where in found.problems
    ]
    return {"ok": not problems, **found.totals, "problems": problems}


def audit_report(words: Words, found: Audit) -> list[str]:
    problems = [f"• {words(f'cli.problem.{code}', where=where)}" for code, where in found.problems]
    verdict = words("cli.audit_failed", count=len(problems)) if problems else words("cli.audit_ok")
    return [words.style.bold(verdict), words("cli.audit_totals", **found.totals), *problems]


def _replayed(request: Mapping[str, object]) -> RoundView:
    record, rounded = read_round(request)
    view = replay(record).view()
    results = (
        msgspec.structs.replace(result, rounded=result.rounded or on_input)
        for result, on_input in zip(view.results, rounded, strict=True)
    )
    return msgspec.structs.replace(view, results=tuple(results))
