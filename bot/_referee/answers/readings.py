"""What a question with cards or amounts in it may be asking.

Each reader gives its reading or None, and gives None whenever it is in doubt: the entry's own example is
then used, which is less to the point but never wrong.
"""

from collections.abc import Iterator
from typing import NamedTuple

from bot._referee.answers import worked
from bot._referee.answers.answer import EXAMPLE_BET, Question, question_of
from bot._referee.answers.entries import ENTRIES
from bot._referee.answers.examples import Cards, cards_of
from bot._referee.answers.findings import line
from bot._referee.answers.particulars import Holding, Particulars
from bot._referee.answers.positions import Position
from bot.engine import Action, Total, dealer_draws, is_natural, total
from rulesets import Ruleset

# Twenty aces, and one card more, is as long as a hand can get.
_MOST_CARDS = 21


class Reading(NamedTuple):
    """It stands if the question is wholly understood, or if the matcher chose an entry that it `refines`."""

    question: Question
    refines: frozenset[str]


def _entries(*names: str) -> frozenset[str]:
    """The entries with these ids, or in these topics."""
    return frozenset(entry.id for entry in ENTRIES.values() if {entry.id, entry.topic} & set(names))


def readings(asked: Particulars, rules: Ruleset, matched: str | None) -> Iterator[Reading]:
    if max(len(asked.player.cards), len(asked.dealer.cards)) > _MOST_CARDS:
        return
    if "should" in asked.words and not any(move.by_dealer for move in asked.moves):
        if asked.player:
            yield Reading(_strategy(asked), _entries("strategy"))
        return
    found = (
        _money(asked),
        _dealer(asked, rules, matched),
        _winner(asked, rules),
        _move(asked),
        _blackjack(asked),
        _count(asked, matched),
    )
    yield from filter(None, found)


def _strategy(asked: Particulars) -> Question:
    """For "should I hit 16 against a 10?". The hand is `hand_in(asked.player)`; the answer names `/hint`."""
    return question_of("strategy")


def hand_in(holding: Holding) -> worked.Hand | None:
    """The one whole hand that was told of, as cards or as a total."""
    cards, totals = tuple(holding.cards), {(spoken.points, spoken.soft) for spoken in holding.totals}
    if holding.strays:
        return None
    if len(cards) > 1:
        agrees = all(points == total(cards).points for points, _ in totals)
        return worked.hand_of(cards) if agrees else None
    if holding.blackjack and not cards and not totals:
        return worked.Hand(cards_of("A K"), line("position.blackjack"), is_exact=False)
    if cards or len(totals) != 1:
        return None
    [(points, soft)] = totals
    return worked.hand_worth(Total(points or 0, bool(soft)))


def _asked_of(asked: Particulars, *, dealer: bool) -> set[Action]:
    return {move.action for move in asked.moves if move.by_dealer == dealer and not move.made}


def _made(asked: Particulars, action: Action) -> bool:
    return any(move.action is action and move.made for move in asked.moves)


def _money(asked: Particulars) -> Reading | None:
    moves = {move.action for move in asked.moves} - {Action.HIT, Action.STAND}
    bet, side_bet = asked.bet, asked.side_bet
    if side_bet and moves == {Action.INSURANCE}:
        return Reading(worked.insure_for(bet, side_bet), _entries("insurance", "insurance-payout"))
    if side_bet and moves == {Action.DOUBLE} and "may" in asked.words and "pay" not in asked.words:
        return Reading(worked.double_for(bet or EXAMPLE_BET, side_bet), _entries("hitting"))
    natural = is_natural(tuple(asked.player.cards))
    if not (bet or (natural and "pay" in asked.words)) or len(moves) > 1 or hand_in(asked.dealer):
        return None
    if asked.player.cards and "pay" not in asked.words:
        return None
    if moves:
        return _stake_of_move(asked, *moves)
    if natural or "blackjack" in asked.words:
        return Reading(question_of("blackjack-payout"), _entries("natural", "blackjack-payout"))
    if bet and "win" in asked.words and "pay" in asked.words and "lose" not in asked.words:
        return Reading(worked.win_pays(bet, doubled=False), _entries("goal"))
    return None


def _stake_of_move(asked: Particulars, action: Action) -> Reading | None:
    if action is Action.DOUBLE and "win" in asked.words and asked.bet:
        return Reading(worked.win_pays(asked.bet, doubled=True), _entries("double", "payouts"))
    if action is Action.SPLIT and ("blackjack" in asked.words or is_natural(tuple(asked.player.cards))):
        return Reading(question_of("split-blackjack"), _entries("blackjack-payout"))
    entry, *refines = {
        Action.SURRENDER: ("surrender-refund", "surrender", "payouts"),
        Action.INSURANCE: ("insurance-payout", "insurance"),
        Action.EVEN_MONEY: ("even-money",),
        Action.DOUBLE: ("double",),
        Action.SPLIT: ("split-bet",),
    }[action]
    return Reading(question_of(entry), frozenset((entry, *refines)))


def _dealer(asked: Particulars, rules: Ruleset, matched: str | None) -> Reading | None:
    hand = hand_in(asked.dealer)
    others = {move.action for move in asked.moves} - {Action.HIT, Action.STAND}
    if (
        not hand
        or asked.dealer.blackjack
        or others
        or _asked_of(asked, dealer=False)
        or "vague" in asked.words
    ):
        return None
    moves = any(move.by_dealer for move in asked.moves)
    if (asked.words & {"win", "lose"} and asked.player) or (
        not moves and (asked.player or "count" in asked.words)
    ):
        return None
    count = total(hand.cards)
    refines = _entries("dealer-16", "dealer-17", "s17-h17", "dealer-overdrew", "dealer-stood-early")
    if count.points == 17 and not hand.is_exact and asked.dealer.totals[0].soft is None:
        return Reading(question_of("dealer-17"), refines - {"dealer-overdrew", "s17-h17"})
    mistake = "dealer-stood-early" if dealer_draws(rules, count) else "dealer-overdrew"
    if count == Total(17, soft=True) and matched == "s17-h17":
        entry = matched
    else:
        entry = mistake if matched == mistake else "dealer-16" if count.points < 17 else "dealer-17"
    return Reading(worked.dealer(entry, hand), refines)


def _winner(asked: Particulars, rules: Ruleset) -> Reading | None:
    ours, theirs = hand_in(asked.player), hand_in(asked.dealer)
    stakes_changed = {move.action for move in asked.moves} - {Action.HIT, Action.STAND}
    if not (ours and theirs) or stakes_changed or "vague" in asked.words:
        return None
    if "may" in asked.words and _asked_of(asked, dealer=False):
        return None
    # A card or a bust that was told of but not named would change the result.
    if "bust" in asked.words and not any(total(hand.cards).bust for hand in (ours, theirs)):
        return None
    if any(move.by_dealer and move.action is Action.HIT and not move.made for move in asked.moves):
        return None
    may_be_soft = not theirs.is_exact and all(spoken.soft is None for spoken in asked.dealer.totals)
    question = worked.winner(ours, theirs, rules, may_be_soft=may_be_soft)
    return Reading(question, _entries("results", "goal", "natural") - {"tricky-cases"})


def _split_hand(holding: Holding) -> Cards:
    """Of "split 8s and drew a 3", the 8 and the 3. A pair that drew nothing is left as it is."""
    cards = tuple(holding.cards)
    opens_with_pair = len(cards) > 2 and holding.dealt == 2 and cards[0].value == cards[1].value
    return cards[1:] if opens_with_pair else cards


def _move(asked: Particulars) -> Reading | None:
    wanted = _asked_of(asked, dealer=False)
    first = asked.moves[0].action if asked.moves else None
    # In "split aces and drew a 5, can I hit", the split is past though nothing says so.
    split = _made(asked, Action.SPLIT) or (first is Action.SPLIT and len(wanted) == 2)
    if split and len(wanted) == 2:
        wanted -= {Action.SPLIT}
    if len(wanted) != 1 or asked.words & {"or", "vague", "win", "lose", "pay"} or asked.player.strays:
        return None
    if "may" not in asked.words and not (asked.understood and wanted == {Action.SPLIT}):
        return None
    [action] = wanted
    upcard = asked.dealer.cards[0] if len(asked.dealer.cards) == 1 and not asked.dealer.strays else None
    if (asked.dealer and not upcard) or ("dealer" in asked.words and not asked.dealer):
        return None
    told = _position(asked, action, split)
    if told is None:
        return None
    at, shown = told
    at = at._replace(upcard=upcard)
    question = worked.move(_entry_of_move(at, action), at, action, shown.shown if shown else None)
    return Reading(question, _entries(*_REFINED_BY_MOVE[action]))


def _position(asked: Particulars, action: Action, split: bool) -> tuple[Position, worked.Hand | None] | None:
    """The hand that the move is asked of, with what stands in for its cards if they were not named."""
    holding = asked.player
    cards = _split_hand(holding) if split else tuple(holding.cards)
    doubled, hit = _made(asked, Action.DOUBLE), _made(asked, Action.HIT)
    if action is Action.SPLIT and len(cards) == 1:
        cards *= 2
    if len(cards) > 1:
        is_only_the_pair = (
            split
            and action is not Action.SPLIT
            and len(holding.cards) == 2 == holding.dealt
            and cards[0].rank == cards[1].rank
        )
        if is_only_the_pair or ((doubled or hit) and len(cards) < 3):
            return None
        return Position(cards, split, doubled), None
    if doubled or hit or action is Action.SPLIT:
        return None
    if cards and cards[0].rank != "A" and not holding.totals and not split:
        stand_in = worked.hand_worth(Total(cards[0].value, soft=False))  # "double on 9"
    elif not holding and asked.dealer:
        stand_in = worked.Hand(cards_of("T 6"), line("position.any"))
        stand_in = stand_in if action in (Action.INSURANCE, Action.SURRENDER) else None
    else:
        stand_in = hand_in(holding)
    return (Position(stand_in.cards, split), stand_in) if stand_in else None


_REFINED_BY_MOVE = {
    Action.HIT: ("hit-stand", "hit-limit", "double-one-card", "split-aces"),
    Action.STAND: ("hit-stand", "hit-limit"),
    Action.DOUBLE: ("double", "double-one-card", "double-limits", "das", "double-split-aces", "split-aces"),
    Action.SPLIT: ("split-pairs", "split-tens", "resplit", "resplit-aces", "split-aces"),
    Action.SURRENDER: ("surrender",),
    Action.INSURANCE: ("insurance", "insurance-payout"),
    Action.EVEN_MONEY: ("even-money",),
}


def _entry_of_move(at: Position, action: Action) -> str:
    first, second, *drawn = at.cards
    split_ace = at.split and first.rank == "A"
    unlike_tens = first.value == second.value == 10 and first.rank != second.rank
    choices = {
        Action.HIT: {"double-one-card": at.doubled, "split-aces": split_ace, "hit-limit": True},
        Action.STAND: {"hit-stand": True},
        Action.DOUBLE: {"double-split-aces": split_ace, "das": at.split, "double-limits": True},
        Action.SPLIT: {
            "resplit-aces": split_ace,
            "resplit": at.split,
            "split-tens": unlike_tens,
            "split-pairs": True,
        },
        Action.SURRENDER: {"surrender-when": at.split or bool(drawn), "surrender": True},
        Action.INSURANCE: {"insurance": True},
        Action.EVEN_MONEY: {"even-money": True},
    }
    return next(entry for entry, applies in choices[action].items() if applies)


def _blackjack(asked: Particulars) -> Reading | None:
    moves = {move.action for move in asked.moves} - {Action.HIT}
    split = moves == {Action.SPLIT}
    cards = _split_hand(asked.player) if split else tuple(asked.player.cards)
    if "blackjack" not in asked.words or len(cards) < 2 or asked.dealer or asked.player.strays:
        return None
    if (moves and not split) or (
        total(cards).points != 21 and (split or not asked.understood or "count" in asked.words)
    ):
        return None
    return Reading(
        worked.blackjack(cards, split=split),
        _entries("natural", "split-blackjack") if split else _entries("natural"),
    )


def _count(asked: Particulars, matched: str | None) -> Reading | None:
    if asked.player and asked.dealer:
        return None
    holding = asked.player or asked.dealer
    cards = tuple(holding.cards)
    if len(cards) < 2 or any(not move.made or move.action is not Action.HIT for move in asked.moves):
        return None
    # A figure apart from the cards is a guess at their total ("6 or 16?"), but a picture card is not.
    if any(stray.amount is None for stray in holding.strays) or asked.words & {
        "win",
        "lose",
        "pay",
        "amount",
    }:
        return None
    guesses = [spoken.points for spoken in holding.totals]
    if guesses and total(cards).points not in guesses and not (matched and asked.understood):
        return None
    has_ace = any(card.rank == "A" for card in cards)
    if not (has_ace or asked.words & {"count", "bust"} or any(card.rank in "JQK" for card in cards)):
        return None
    entry = matched if matched == "soft-hard" else "ace-value" if has_ace else "card-values"
    if total(cards).bust and not has_ace and asked.player:
        entry = "bust"
    asks_bust = "bust" in asked.words and not guesses and "count" not in asked.words
    refines = _entries("card-values", "ace-value", "soft-hard", "bust")
    return Reading(worked.count(entry, cards, asks_bust=asks_bust), refines)
