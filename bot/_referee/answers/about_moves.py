"""Answers about hitting, doubling, splitting and surrendering."""

from collections.abc import Mapping
from itertools import combinations_with_replacement

from bot._referee.answers.examples import cards_of, counted, deal, labelled, play
from bot._referee.answers.findings import Finding, Inquiry, line
from bot._referee.answers.positions import Position, may, obstacle, position, require, tried
from bot.engine import Action, Chips, Phase, is_natural, total
from rulesets import Ruleset

_OPENINGS = [
    cards
    for cards in combinations_with_replacement(cards_of("A 2 3 4 5 6 7 8 9 T"), 2)
    if not is_natural(cards)
]


def _asking(action: Action, at: Position, kinds: str, *others: tuple[Position, Action]) -> Inquiry:
    """An entry that comes down to one move, with some neighbouring ones as its examples."""

    def find(rules: Ruleset, bet: int) -> Finding:
        # A yes already names its hand.
        moves = ((at, action), *others) if obstacle(rules, at, action) else others
        examples = (tried(rules, *move) for move in moves)
        return may(rules, at, action)._replace(examples=tuple(examples))

    return Inquiry(find, kinds)


def _actions(rules: Ruleset, bet: int) -> Finding:
    pair = cards_of("5S 5S")
    moves = [line(f"move.{action}") for action in deal(rules, bet, pair, "9 8").legal(0)]
    lead = line("actions.lead", cards=cards_of("5 5"), moves=moves)
    return Finding(lead, examples=(tried(rules, position("T 9"), Action.INSURANCE),))


def _hit_stand(rules: Ruleset, bet: int) -> Finding:
    hit = play(rules, bet, "T 4 5", "T 8", Action.HIT)
    examples = (
        labelled("hit-stand.hit", counted(hit.seat.hands[0].cards)),
        labelled("hit-stand.stand", counted(play(rules, bet, "T 4", "T 8").seat.hands[0].cards)),
    )
    return Finding(line("hit-stand.lead"), examples=examples)


def _double(rules: Ruleset, bet: int) -> Finding:
    played = play(rules, bet, "6 5 9", "T 8", Action.DOUBLE)
    for_less = deal(rules, bet, "6 5", "9 8").check(0, Action.DOUBLE, bet - 1) is None
    lead = line("double.up_to" if for_less else "double.exactly", amount=Chips(played.seat.staked - bet))
    return Finding(
        lead, line("double.gist", bet=Chips(bet), staked=Chips(played.seat.staked)), (played.told(),)
    )


def _double_limits(rules: Ruleset, bet: int) -> Finding:
    require(rules, position("6 5"), Action.DOUBLE)
    allowed = [
        total(cards).points for cards in _OPENINGS if not obstacle(rules, Position(cards), Action.DOUBLE)
    ]
    low, high = min(allowed), max(allowed)
    scope = "any" if len(allowed) == len(_OPENINGS) else "range" if low < high else "one"
    examples = (tried(rules, position(cards), Action.DOUBLE) for cards in ("5 4", "A 7", "2 4 5"))
    return Finding(line(f"double-limits.{scope}", low=low, high=high), examples=tuple(examples))


def _split_pairs(rules: Ruleset, bet: int) -> Finding:
    require(rules, position("8S 8S"), Action.SPLIT)
    pairs = {"value": "K Q", "rank": "8S 8H", "identical": "8S 8S"}
    widest = next(name for name, cards in pairs.items() if not obstacle(rules, position(cards), Action.SPLIT))
    examples = (tried(rules, position(cards), Action.SPLIT) for cards in ("8S 8H", "K Q", "7 8"))
    return Finding(line(f"split-pairs.{widest}"), examples=tuple(examples))


def _split_bet(rules: Ruleset, bet: int) -> Finding:
    played = play(rules, bet, "9 9 K 8", "T 8", Action.SPLIT)
    lead = line("split-bet.lead", added=Chips(played.seat.staked - bet))
    gist = line("split-bet.gist", staked=Chips(played.seat.staked))
    return Finding(lead, gist, (played.told(0), played.told(1)))


def _resplit(rules: Ruleset, bet: int) -> Finding:
    round_ = deal(rules, bet, "8 " * (rules.max_hands + 2), "8 8")
    round_.act(0, Action.SPLIT)
    while round_.check(0, Action.SPLIT) is None:
        round_.act(0, Action.SPLIT)
    seat = round_.seats[0]
    hands = len(seat.hands)
    example = line("resplit.example", bet=Chips(bet), hands=hands, staked=Chips(seat.staked))
    return Finding(line("resplit.again" if hands > 2 else "resplit.once", hands=hands), examples=(example,))


def _surrender(rules: Ruleset, bet: int) -> Finding:
    found = may(rules, position("T 6"), Action.SURRENDER)
    if obstacle(rules, position("T 6"), Action.SURRENDER):
        return found
    return found._replace(examples=_surrender_refund(rules, bet).examples)


def _surrender_when(rules: Ruleset, bet: int) -> Finding:
    moments = (position("T 6"), position("T 2 4"), position("8 7", split=True))
    require(rules, moments[0], Action.SURRENDER)
    after_hit, after_split = (
        line("surrender-when.closed" if obstacle(rules, at, Action.SURRENDER) else "surrender-when.open")
        for at in moments[1:]
    )
    return Finding(
        line("surrender-when.lead", after_hit=after_hit, after_split=after_split),
        examples=tuple(tried(rules, at, Action.SURRENDER) for at in moments),
    )


def _surrender_refund(rules: Ruleset, bet: int) -> Finding:
    played = play(rules, bet, "T 6", "T 9", Action.SURRENDER)
    net = played.first.net
    lead = line("surrender-refund.lead", refund=Chips(bet + net), bet=Chips(bet))
    gist = line("surrender-refund.gist", lost=Chips(-net))
    return Finding(lead, gist, (played.told(), *[line("rounded")] * played.result.rounded))


def _early_late_surrender(rules: Ruleset, bet: int) -> Finding:
    require(rules, position("T 6"), Action.SURRENDER)
    ten, ace = (deal(rules, bet, "T 6", dealer).phase is Phase.EARLY_SURRENDER for dealer in ("K A", "A K"))
    timing = "early" if ace else "early_not_ace" if ten else "late"
    played = play(rules, bet, "T 6", "K A", Action.SURRENDER)
    return Finding(line(f"early-late-surrender.{timing}"), examples=(played.told(),))


_SPLIT_ACE = position("A 5", split=True)
INQUIRIES: Mapping[str, Inquiry] = {
    "actions": Inquiry(_actions),
    "hit-stand": Inquiry(_hit_stand),
    "hit-limit": _asking(
        Action.HIT,
        position("2 3 2 4 5"),
        "no-charlie",
        (position("7 5 9"), Action.HIT),
        (_SPLIT_ACE, Action.HIT),
    ),
    "double": Inquiry(_double, "for-less in-full"),
    "double-one-card": _asking(Action.HIT, position("6 5 2", doubled=True), ""),
    "double-limits": Inquiry(_double_limits, "da2 d9"),
    "das": _asking(Action.DOUBLE, position("8 3", split=True), "das ndas", (position("8 3"), Action.DOUBLE)),
    "split-pairs": Inquiry(_split_pairs, "by-value by-rank"),
    "split-tens": _asking(Action.SPLIT, position("J K"), "by-value by-rank", (position("K K"), Action.SPLIT)),
    "split-bet": Inquiry(_split_bet),
    "resplit": Inquiry(_resplit, "sp4 sp2"),
    "split-aces": _asking(Action.HIT, _SPLIT_ACE, "hsa nhsa", (position("8 5", split=True), Action.HIT)),
    "resplit-aces": _asking(
        Action.SPLIT, position("A A", split=True), "rsa nrsa", (position("8 8", split=True), Action.SPLIT)
    ),
    "double-split-aces": _asking(
        Action.DOUBLE, _SPLIT_ACE, "dsa ndsa", (position("8 3", split=True), Action.DOUBLE)
    ),
    "surrender": Inquiry(_surrender, "ls ns"),
    "surrender-when": Inquiry(_surrender_when, "split-surrender no-split-surrender"),
    "surrender-refund": Inquiry(_surrender_refund, "classic ns"),
    "early-late-surrender": Inquiry(_early_late_surrender, "ls es"),
}
