"""What a question's tokens say, in any language: its concepts, what its numbers are, and who does what."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from bot._referee.matching.lexicon import Token
from bot.engine._cards import RANKS, Card, Total, total
from bot.engine._dealer import dealer_draws
from bot.engine._hand import is_natural
from rulesets import Ruleset

_RANK_OF = {"ace": "A", "jack": "J", "queen": "Q", "king": "K", "face": "K", "tens": "T"}
_PICTURES = ("jack", "queen", "king")
_ACTORS = {"dealer": "dealer", "he": "dealer", "me": "me", "both": "both"}
_DEEDS = frozenset(
    {"hit", "stand", "double", "split", "surrender", "bust", "blackjack", "choose", "win", "peek"}
)
_DENIABLE = _DEEDS | {"hole", "pay", "insurance", "ace", "deal", "21", "17"}
_COUNTED = frozenset({"card", "hand", "deck", "measure"})
_LARGEST_TOTAL = 30
_CLASSIC = Ruleset()


def ideas(tokens: Sequence[Token]) -> list[str]:
    """The ideas in the order said. A word outside the vocabulary is none."""
    said = list(_said(tokens))
    return [idea for idea in said if not idea.startswith("#")] + list(_hands(said))


def relations(said: Sequence[str]) -> Iterator[str]:
    """Who does each deed or holds each total, and what is denied."""
    actor, denied_until = "", -1
    for at, idea in enumerate(said):
        actor = _ACTORS.get(idea, actor)
        if actor and (idea in _DEEDS or idea in _TOTALS):
            yield f"{actor}>{idea}"
        if idea == "not":
            denied_until = at + 3
        elif at <= denied_until and idea in _DENIABLE:
            yield f"not>{idea}"
            denied_until = -1


def _said(tokens: Sequence[Token]) -> Iterator[str]:
    """Ideas, and after a # the rank of each card or the points of each total."""
    for at, token in enumerate(tokens):
        word = token.atoms[0]
        if token.concepts:
            yield from _concepts(token.concepts)
        elif word[0].isdigit():
            after = tokens[at + 1].concepts if at + 1 < len(tokens) else ()
            yield from _number(word, counts=not _COUNTED.isdisjoint(after))


def _concepts(concepts: Sequence[str]) -> Iterator[str]:
    for concept in concepts:
        if concept not in ("filler", "measure"):
            yield "face" if concept in _PICTURES else concept
        if concept in _RANK_OF:
            yield f"#{_RANK_OF[concept]}"


def _number(word: str, *, counts: bool) -> Iterator[str]:
    if word.endswith("s"):
        yield "pair"
    elif not word.isdigit() or len(word) > 3:
        yield "amount"
    elif counts:
        yield "count_1" if word == "1" else "count_2" if word == "2" else "count_more"
    elif (number := int(word)) in (1, 11):
        yield word
    elif 2 <= number <= 10:
        yield from ("tens" if number == 10 else "pip", f"#{RANKS[number - 1]}")
    elif 0 < number <= _LARGEST_TOTAL:
        yield from (_kind_of(Total(number, soft=False)), f"#{number}")
    else:
        yield "pair" if word in ("33", "44", "55", "66", "77", "88", "99") else "amount"


_TOTALS = frozenset({"under_17", "17", "over_17", "21"})


def _kind_of(count: Total) -> str:
    if count.bust:
        return "bust"
    if count.points in (17, 21):
        return str(count.points)
    return "under_17" if dealer_draws(_CLASSIC, count) else "over_17"


def _hands(said: Sequence[str]) -> Iterator[str]:
    """What the cards and totals come to: a pair, a natural, the dealer's 17, a tie."""
    totals = [idea for idea in said if idea[0] == "#" and len(idea) == 3]
    if any(first == second for first, second in pairwise(totals)):
        yield "equal_totals"
    if said.count("bust") > 1:
        yield "two_busts"
    if said.count("blackjack") > 1:
        yield "two_blackjacks"
    for actor, cards in _runs_of_cards(said):
        if len(cards) > 1:
            yield from _hand(cards, dealers=actor == "dealer")


def _runs_of_cards(said: Sequence[str]) -> Iterator[tuple[str, tuple[Card, ...]]]:
    actor, cards = "", list[Card]()
    for idea in said:
        if idea[0] == "#" and len(idea) == 2:
            cards.append(Card(idea[1]))
        elif idea not in ("pip", "tens", "face", "ace", "card", "count_1"):
            yield actor, tuple(cards)
            actor, cards = _ACTORS.get(idea, actor), []
    yield actor, tuple(cards)


def _hand(cards: tuple[Card, ...], *, dealers: bool) -> Iterator[str]:
    count = total(cards)
    if is_natural(cards):
        yield "ace_and_ten"
    elif dealers:
        yield f"dealer_holds_{_kind_of(count)}"
    elif len(cards) > 2:
        yield f"cards_make_{_kind_of(count)}"
    elif cards[0].rank == cards[1].rank:
        yield "pair"
    else:
        yield "unlike_tens" if cards[0].value == cards[1].value else "ace_and_pip" if count.soft else "unlike"
