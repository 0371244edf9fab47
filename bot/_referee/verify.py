"""Checking dealt rounds against the shoe that they came from."""

from collections.abc import Sequence
from itertools import islice, pairwise
from typing import Literal, NamedTuple

from bot.engine import Refusal, RoundRecord, Shoe, commitment, parse_cards, replay


class DealtRound(NamedTuple):
    """`shoe` stands at the round's first card. It is None while the secret is kept."""

    number: int
    record: RoundRecord
    commitment: str
    shoe: Shoe | None


class Flaw(NamedTuple):
    """`card` counts from 1 within the round."""

    code: Literal["commitment", "decks", "card", "record", "gap", "inputs"]
    round: int
    card: int = 0


def flaws(rounds: Sequence[DealtRound]) -> list[Flaw]:
    """What is wrong with rounds of one shoe, given in order. Some may be missing from between them."""
    found = [flaw for dealt in rounds if (flaw := round_flaw(dealt))]
    for earlier, later in pairwise(rounds):
        if earlier.shoe is None or later.shoe is None:
            continue
        end = earlier.shoe.position + len(earlier.record.cards.split())
        if earlier.shoe.inputs != later.shoe.inputs:
            found.append(Flaw("inputs", later.number))
        elif later.shoe.position < end or (later.number == earlier.number + 1 and later.shoe.position != end):
            found.append(Flaw("gap", later.number))
    return found


def round_flaw(dealt: DealtRound) -> Flaw | None:
    number, record, shoe = dealt.number, dealt.record, dealt.shoe
    if shoe is None:
        return None
    if commitment(shoe.secret) != dealt.commitment:
        return Flaw("commitment", number)
    if shoe.decks != record.rules.decks:
        return Flaw("decks", number)
    cards = parse_cards(record.cards)
    for place, (recorded, due) in enumerate(zip(cards, islice(shoe.cards(), len(cards)), strict=True), 1):
        if recorded != due:
            return Flaw("card", number, place)
    try:
        # A card that the round did not use would be a card skipped.
        whole = replay(record).record().cards == record.cards
    except Refusal:
        whole = False
    return None if whole else Flaw("record", number)
