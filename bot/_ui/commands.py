"""Every command, once, for Discord and the terminal. A function's parameters are the command's options."""

from collections.abc import Awaitable, Callable
from typing import Literal

from bot._casino.terms import Terms, Wishes
from bot._ui.replies import Notice, Reply, Visit
from bot._ui.rules_text import terms_lines
from bot._ui.story import past_round_lines
from bot._ui.words import Words
from bot.engine import Action, Chips

Handler = Callable[..., Awaitable[Reply]]
LanguageChoice = Literal["en", "zh-TW", "zh-CN", "auto"]
Recovery = Literal["resume", "refund"]


async def blackjack(visit: Visit, bet: str | None = None, rules: str | None = None) -> Reply:
    if bet is None:
        return await visit.casino.open(visit.caller, Wishes(rules))
    return await visit.casino.bet(visit.caller, bet, Wishes(rules))


async def bet(visit: Visit, amount: str) -> Reply:
    return await visit.casino.bet(visit.caller, amount, Wishes())


async def takeback(visit: Visit) -> Reply:
    return await visit.casino.take_back(visit.caller)


async def deal(visit: Visit) -> Reply:
    return await visit.casino.deal(visit.caller)


async def hit(visit: Visit) -> Reply:
    return await visit.casino.act(visit.caller, Action.HIT)


async def stand(visit: Visit) -> Reply:
    return await visit.casino.act(visit.caller, Action.STAND)


async def double(visit: Visit, amount: str | None = None) -> Reply:
    return await visit.casino.act(visit.caller, Action.DOUBLE, amount)


async def split(visit: Visit) -> Reply:
    return await visit.casino.act(visit.caller, Action.SPLIT)


async def surrender(visit: Visit) -> Reply:
    return await visit.casino.act(visit.caller, Action.SURRENDER)


async def insurance(visit: Visit, amount: str | None = None) -> Reply:
    return await visit.casino.act(visit.caller, Action.INSURANCE, amount)


async def evenmoney(visit: Visit) -> Reply:
    return await visit.casino.act(visit.caller, Action.EVEN_MONEY)


async def decline(visit: Visit) -> Reply:
    return await visit.casino.act(visit.caller, Action.DECLINE)


async def sit(visit: Visit) -> Reply:
    return await visit.casino.sit(visit.caller)


async def leave(visit: Visit) -> Reply:
    return await visit.casino.leave(visit.caller)


async def table_open(visit: Visit, wishes: Wishes) -> Reply:
    return await visit.casino.open(visit.caller, wishes)


async def table_show(visit: Visit) -> Reply:
    return await visit.casino.show(visit.caller)


async def table_rules(visit: Visit, wishes: Wishes) -> Reply:
    if wishes != Wishes():
        return await visit.casino.set_terms(visit.caller, wishes)
    view = await visit.casino.tables.look(visit.caller)
    if view is None:
        return Notice([visit.words("notice.default_rules"), *terms_lines(visit.words, Terms())])
    return Notice(terms_lines(visit.words, view.terms))


async def table_seed(visit: Visit, word: str) -> Reply:
    return await visit.casino.seed(visit.caller, word)


async def table_kick(visit: Visit, player: int) -> Reply:
    return await visit.casino.kick(visit.caller, player)


async def table_close(visit: Visit) -> Reply:
    return await visit.casino.close(visit.caller)


async def table_ping(visit: Visit, on: bool | None = None) -> Reply:
    if on is None:
        on = not (await visit.casino.preferences(visit.caller.server, visit.caller.user)).ping
    await visit.casino.set_ping(visit.caller, on)
    return Notice([visit.words("notice.ping_on" if on else "notice.ping_off")])


async def table_recover(visit: Visit, how: Recovery) -> Reply:
    if how == "resume":
        return await visit.casino.tables.thaw(visit.caller)
    refunded = await visit.casino.tables.refund(visit.caller)
    lines = [visit.table_words("notice.refunded", amount=Chips(refunded.amount))]
    return Notice(lines, public=True, replaces=refunded)


async def judge(visit: Visit, round: int | None = None) -> Reply:
    past = await visit.casino.past_round(visit.caller, round)
    return Notice(past_round_lines(visit.table_words, past), public=True)


async def chips_balance(visit: Visit) -> Reply:
    wallet = await visit.casino.wallet(visit.caller)
    lines = [visit.words.style.bold(visit.words("notice.balance", amount=Chips(wallet.balance)))]
    if wallet.on_tables:
        lines.append(visit.words("notice.on_tables", amount=Chips(wallet.on_tables)))
    return Notice([*lines, visit.words.style.small(visit.words("notice.play_chips"))])


async def chips_refill(visit: Visit) -> Reply:
    added = await visit.casino.refill(visit.caller)
    wallet = await visit.casino.wallet(visit.caller)
    return Notice([visit.words("notice.refilled", amount=Chips(added), balance=Chips(wallet.balance))])


async def language(visit: Visit, language: LanguageChoice, server: bool = False) -> Reply:
    chosen = None if language == "auto" else language
    await visit.casino.set_language(visit.caller, chosen, whole_server=server)
    words = Words(chosen, visit.words.style) if chosen else visit.words
    whose = "server" if server else "own"
    return Notice([words(f"notice.language_{whose}" if chosen else f"notice.language_{whose}_auto")])


async def help(visit: Visit) -> Reply:
    words = visit.words
    lines = []
    for topic in ("start", "hand", "friends", "host", "chips", "more"):
        lines += [words.style.bold(words(f"help.{topic}.title")), words(f"help.{topic}.text")]
    return Notice([*lines, words.style.small(words("notice.play_chips"))])


COMMANDS: dict[str, Handler] = {
    handler.__name__.replace("_", " "): handler
    for handler in (
        *(
            blackjack,
            bet,
            takeback,
            deal,
            hit,
            stand,
            double,
            split,
            surrender,
            insurance,
            evenmoney,
            decline,
        ),
        *(sit, leave, table_open, table_show, table_rules, table_seed, table_kick, table_close, table_ping),
        *(table_recover, judge, chips_balance, chips_refill, language, help),
    )
}
