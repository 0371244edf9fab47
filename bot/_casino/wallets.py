"""Starting stacks and refills."""

from bot._casino.caller import Caller, Moment
from bot._store import wallets
from bot._store.database import Database
from bot._store.ledger import Occasion
from bot._store.wallets import Wallet
from bot.engine import CHIP, Chips, Refusal

STARTING_STACK = 1_000 * CHIP
REFILL_SECONDS = 24 * 3600

# A wallet is only stored with its first bet.
_NEWCOMER = Wallet(STARTING_STACK, 0, None)


def whole_chips(amount: int) -> int:
    return amount - amount % CHIP


async def wallet(db: Database, caller: Caller) -> Wallet:
    return await wallets.wallet(db, caller.server, caller.user) or _NEWCOMER


async def refill(db: Database, caller: Caller, now: float) -> int:
    """Top the caller up to the starting stack, counting their chips on tables, and give the amount added."""

    def due(stored: Wallet | None) -> int:
        balance, on_tables, refilled_at = stored or _NEWCOMER
        if balance + on_tables >= STARTING_STACK:
            raise Refusal("refill_not_needed", amount=Chips(balance + on_tables), limit=Chips(STARTING_STACK))
        if refilled_at is not None and now < refilled_at / 1000 + REFILL_SECONDS:
            raise Refusal("refill_too_soon", when=Moment(refilled_at / 1000 + REFILL_SECONDS))
        return STARTING_STACK - balance - on_tables

    return await wallets.refill(
        db, Occasion(caller.server, int(now * 1000), caller.interaction), caller.user, due
    )
