"""Interactions already carried out, so that a repeat changes nothing."""

from bot._store.database import Transaction
from bot._store.ledger import Occasion
from bot.engine import Refusal

# Far longer than Discord would ever take to repeat one.
REMEMBER_MS = 24 * 3600 * 1000


async def remember(tx: Transaction, occasion: Occasion) -> None:
    sql = "INSERT INTO interactions (id, at) VALUES (?, ?) ON CONFLICT DO NOTHING"
    if occasion.interaction is not None and not await tx.run(sql, occasion.interaction, occasion.at):
        raise Refusal("repeated")
