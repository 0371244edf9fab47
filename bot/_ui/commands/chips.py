"""A player's chips."""

from bot._ui.replies import Notice, Reply, Visit
from bot._ui.topic import Topic
from bot.engine import Chips

topic = Topic()


@topic.command
async def chips_balance(visit: Visit) -> Reply:
    wallet = await visit.casino.wallet(visit.caller)
    lines = [visit.words.style.bold(visit.words("notice.balance", amount=Chips(wallet.balance)))]
    if wallet.on_tables:
        lines.append(visit.words("notice.on_tables", amount=Chips(wallet.on_tables)))
    return Notice([*lines, visit.words.style.small(visit.words("notice.play_chips"))])


@topic.command
async def chips_refill(visit: Visit) -> Reply:
    added = await visit.casino.refill(visit.caller)
    wallet = await visit.casino.wallet(visit.caller)
    return Notice([visit.words("notice.refilled", amount=Chips(added), balance=Chips(wallet.balance))])
