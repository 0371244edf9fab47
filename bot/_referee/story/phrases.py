"""Joins tokens that belong together, and settles those that could be two things: "a 9", "three cards"."""

import itertools
import re
from collections.abc import Callable
from dataclasses import replace

from bot._referee.spoken_cards import HIGHEST_TOTAL, Spoken
from bot._referee.story.tokens import (
    CLAUSE_ENDS,
    DRAWS,
    PERSONS,
    PLAYS,
    VALUES,
    WAGERS,
    Kind,
    Token,
    at,
    past,
)
from bot._referee.story.told import Doubts, Unreadable
from bot.engine import Card

_ORDINALS = {Kind.FIRST: 1, Kind.SECOND: 2, Kind.THIRD: 3, Kind.FOURTH: 4}
_LABELS = {*PERSONS, Kind.COLON, Kind.LINE, Kind.STOP, Kind.SUM}
_MOST_CARDS = 21

# What replaces the tokens from a place on, and how many of them it replaces.
_Joined = tuple[list[Token], int] | None


def join_phrases(tokens: list[Token], doubts: Doubts) -> list[Token]:
    shouted = sum(len(token.words) > 2 and token.words.isupper() and not token.spoken for token in tokens) > 1
    tokens = _rewrite(tokens, lambda tokens, place: _lookalike(tokens, place, doubts, shouted))
    tokens = _rewrite(_rewrite(tokens, _ace_value), _table_number)
    tokens = [token for token in tokens if token.kind not in (Kind.FILLER, Kind.TABLE, Kind.NOW)]
    tokens = [replace(token, kind=Kind.NOT) if token.kind is Kind.NOT_YET else token for token in tokens]
    _check_question_marks(tokens)
    for rule in (_idle_number, _player_label, _counted, _which_hand, _facing, _taken):
        tokens = _rewrite(tokens, rule)
    return tokens


def is_card(token: Token) -> bool:
    return token.kind in (Kind.CARDS, Kind.NUMBER) and bool(token.spoken and token.spoken.cards)


def _rewrite(tokens: list[Token], rule: Callable[[list[Token], int], _Joined]) -> list[Token]:
    """Each rule sees what it has already made of the tokens before."""
    tokens, place = list(tokens), 0
    while place < len(tokens):
        made, used = rule(tokens, place) or ([tokens[place]], 1)
        tokens[place : place + used] = made
        place += len(made)
    return tokens


def _check_question_marks(tokens: list[Token]) -> None:
    """In "me 10 6 ?, dealer 18" the mark stands for a card."""
    for before, mark, after in zip(tokens, tokens[1:], tokens[2:], strict=False):
        is_apart = mark.kind is Kind.QUESTION and mark.words == "?" and mark.start > before.end
        if is_apart and is_card(before) and (after.kind is Kind.COMMA or is_card(after)):
            raise Unreadable("card", mark.words)


def _as(token: Token, kind: Kind, number: int | None = None) -> list[Token]:
    return [Token(kind, token.start, token.end, token.words, number=number)]


def _lookalike(tokens: list[Token], place: int, doubts: Doubts, shouted: bool) -> _Joined:
    token, before, after = tokens[place], at(tokens, place - 1), at(tokens, place + 1)
    if not token.spoken or not token.spoken.cards or token.kind is Kind.NUMBER:
        return None
    word, cards = token.words.casefold(), token.spoken.cards
    doubtful = token.spoken.doubtful or shouted
    if word == "a" and doubtful:
        return None if _is_ace(tokens, place, doubts) else (_as(token, Kind.ARTICLE), 1)
    if not word.isascii():
        return _measured(tokens, place, doubts)
    stands_alone = before.kind in {*_LABELS, Kind.VERSUS, Kind.HAD, Kind.GOT, Kind.SPLIT, Kind.AND}
    if word in ("as", "ah", "ad", "th", "ts") and doubtful:
        meant = _is_suited_card(tokens, place)
        if meant and word[1] == "s" and before.kind is not Kind.SPLIT:
            token = replace(token, spoken=Spoken(token.start, token.end, (Card(cards[0].rank, "S"),)))
    elif word in ("at", "ta", "jk", "qq", "ahah") and (doubtful or word == "qq"):
        meant = (
            stands_alone
            and after.kind in {*CLAUSE_ENDS, *PERSONS, *PLAYS, Kind.VERSUS}
            and (place > 0 or after.kind is Kind.VERSUS)
        )
    elif token.kind is Kind.CARDS or word in ("at", "as"):
        meant = True
    else:
        return None
    if meant:
        return [replace(token, kind=Kind.CARDS)], 1
    return _as(token, Kind.FILLER if token.kind is Kind.CARDS else token.kind), 1


def _is_suited_card(tokens: list[Token], place: int) -> bool:
    """Whether "as", "ah" or "th" is a card, as it is among others that are written with a suit's letter."""
    token, before, after = (at(tokens, place + step) for step in (0, -1, 1))
    suited = [
        other
        for other in tokens
        if other is not token and re.fullmatch("(?:10|[2-9atjqk])[shdc]", other.words.lower())
    ]
    is_capitalised = token.words[0].isupper() and before.kind not in (Kind.STOP, Kind.LINE, Kind.QUESTION)
    is_drawn = before.kind in (*DRAWS, Kind.GOT, Kind.THEN, Kind.ARTICLE, Kind.REVEAL, Kind.VERSUS)
    if before.end == token.start and before.kind is Kind.NUMBER:
        return False
    return (
        before in suited
        or after in suited
        or (is_capitalised and not token.words.isupper())
        or (is_drawn and bool(suited))
    )


def _measured(tokens: list[Token], place: int, doubts: Doubts) -> _Joined:
    """對 is "a pair of" or "against", and 兩張A 9 is two cards or three."""
    token, before = tokens[place], at(tokens, past(tokens, place - 1, {Kind.FILLER}, -1))
    assert token.spoken
    one = replace(token, spoken=token.spoken._replace(cards=token.spoken.cards[:1], doubtful=False))
    if token.words[0] in "對对" and before.kind in {*VALUES, *PLAYS} - {Kind.SPLIT}:
        return [*_as(token, Kind.VERSUS), one], 1
    if token.kind is not Kind.CARDS or not token.spoken.doubtful or len(token.spoken.cards) != 2:
        return None
    words = f"{token.words} {at(tokens, past(tokens, place + 1, {Kind.COMMA, Kind.AND})).words}"
    return ([one], 1) if before.kind in DRAWS or doubts.whether("two_cards", token.start, words) else None


def _is_ace(tokens: list[Token], place: int, doubts: Doubts) -> bool:
    token, before, card, beyond = tokens[place], *(at(tokens, place + step) for step in (-1, 1, 2))
    if card.start == token.end or not card.words.isascii():
        return card.kind is not Kind.FILLER or not card.words.isascii()
    if not is_card(card) or (card.spoken and len(card.spoken.cards) > 1):
        follows = {
            *CLAUSE_ENDS,
            *PERSONS,
            Kind.AND,
            Kind.THEN,
            Kind.VERSUS,
            Kind.AGAINST,
            Kind.UP,
            Kind.SHOWS,
        }
        return (
            card.kind in follows - {Kind.OTHER, Kind.PLAYER, Kind.BUT}
            and before.kind is not Kind.UNKNOWN
            and (card.kind is not Kind.DEALER or is_card(before))
        )
    if len(card.words) > 2 and card.words.isalpha():
        return False
    if is_card(before) or card.words == "a":
        return True
    if beyond.kind in (Kind.AND, Kind.UP, Kind.SHOWS, Kind.UNDER) and not is_card(at(tokens, place + 3)):
        return before.kind is Kind.COLON and beyond.kind is Kind.AND and _splits_aces(tokens, place)
    if (
        before.kind in _LABELS
        and at(tokens, place - 2).kind not in (Kind.GOT, Kind.HIT)
        and beyond.kind is not Kind.AND
    ):
        return card.words.islower() or card.words.isdigit() or token.words == "A"
    return _may_be_ace(tokens, place, doubts)


def _may_be_ace(tokens: list[Token], place: int, doubts: Doubts) -> bool:
    """ "had a k", "had a 6 4" and "vs a 9", from somebody who writes no capitals."""
    token, before, card, beyond = tokens[place], *(at(tokens, place + step) for step in (-1, 1, 2))
    if (
        any(re.fullmatch("[AKQJT]+", other.words) for other in tokens if other is not token)
        and token.words == "a"
    ):
        return False
    subject = at(tokens, place - 2).kind
    opens = before.kind is Kind.VERSUS or (before.kind in (Kind.HAD, Kind.GOT) and subject in PERSONS)
    if not opens or beyond.kind in (Kind.AND, Kind.THEN):
        return False
    if (
        before.kind is Kind.VERSUS
        and at(tokens, place - 3).kind is Kind.CARDS
        and at(tokens, place - 3).words == "a"
    ):
        return True
    lettered, is_first = card.words.isalpha(), not any(other.kind in VALUES for other in tokens[:place])
    if lettered and is_first and subject is Kind.ME and not is_card(beyond):
        return True
    is_ten = bool(card.spoken and card.spoken.cards[0].value == 10)
    unclear = (is_card(beyond) and not is_ten) or (
        not is_card(beyond)
        and (before.kind is Kind.VERSUS or (before.kind is Kind.HAD and (lettered or is_first)))
    )
    return unclear and doubts.whether("ace", token.start, f"{token.words} {card.words}")


def _splits_aces(tokens: list[Token], place: int) -> bool:
    return any(token.spoken and token.spoken.cards == (Card("A"),) * 2 for token in tokens[:place])


def _ace_value(tokens: list[Token], place: int) -> _Joined:
    """What an ace counts is not another card: "ace as 11", "A (1)", "A當1"."""
    token = tokens[place]
    if not (is_card(token) and token.spoken and token.spoken.cards[-1].rank == "A"):
        return None
    between = {Kind.FILLER, Kind.SAYS, Kind.SUM, Kind.HAD, Kind.SHOULD, Kind.ARTICLE, Kind.ASKS, Kind.REACH}
    bracketed = at(tokens, place + 1).words == "(" and at(tokens, place + 3).words == ")"
    end = place + 2 if bracketed else past(tokens, place + 1, between)
    if end == place + 1 or not at(tokens, end).is_("ace_worth"):
        return None
    if bracketed:
        return [token], 4
    while at(tokens, end + 1).kind in (Kind.OR, Kind.NOT) and at(tokens, end + 2).kind in VALUES:
        end += 2
    listing = is_card(at(tokens, past(tokens, place - 1, {Kind.AND, Kind.ARTICLE}, -1)))
    return [token] * (listing or not any(map(is_card, tokens[:place]))), end + 1 - place


def _table_number(tokens: list[Token], place: int) -> _Joined:
    is_numbered = tokens[place].is_("table") and at(tokens, place + 1).words.isdigit()
    return ([], 2) if is_numbered and at(tokens, place + 2).kind in CLAUSE_ENDS else None


def _idle_number(tokens: list[Token], place: int) -> _Joined:
    """Numbers that count something else: "for 20 minutes", "round 3"."""
    token, after = tokens[place], at(tokens, place + 1)
    if token.kind is Kind.NUMBER and after.kind is Kind.UNIT:
        return [], 2
    if token.kind is Kind.LABEL and after.kind in (Kind.NUMBER, Kind.CARDS) and after.start <= token.end + 1:
        beyond = at(tokens, place + 2)
        if beyond.kind in (Kind.UNIT, Kind.CARD, Kind.TIMES):
            return [], 3
        is_hour = after.words.endswith(("點", "点")) and bool(
            after.spoken and (after.spoken.points or 0) <= 12
        )
        is_label = after.words.isdigit() and token.words.isascii() and not is_card(beyond)
        if (is_hour or is_label) and at(tokens, place - 1).kind not in (Kind.HAND, Kind.PLAYER, Kind.SEAT):
            return [], 2
    return ([], 1) if token.kind in (Kind.UNIT, Kind.LABEL) else None


def _player_label(tokens: list[Token], place: int) -> _Joined:
    """ "Player 2" and 玩家B are names, where "player 2 9" is a hand."""
    token, label = tokens[place], at(tokens, place + 1)
    if token.kind not in (Kind.PLAYER, Kind.SEAT, Kind.OTHER):
        return None
    is_series = any(
        first.kind in (Kind.PLAYER, Kind.SEAT, Kind.OTHER)
        and first.words.lower() == token.words.lower()
        and second.words.lower() == "b"
        for first, second in itertools.pairwise(tokens)
    )
    numbered = label.number is not None and (
        label.number == 1
        or token.kind is Kind.SEAT
        or at(tokens, place + 2).kind in (Kind.COLON, Kind.HAD)
        or any(other.kind is Kind.OTHER and other.number == label.number - 1 for other in tokens[:place])
    )
    lettered = label.is_("seat_letter") or (is_series and label.words.lower() in ("a", "b", "c", "d"))
    if (numbered and label.number in range(1, 8) and token.kind is not Kind.OTHER) or lettered:
        words = f"{token.words}{' ' * token.words.isascii()}{label.words}"
        return [Token(Kind.OTHER, token.start, label.end, words, number=label.number)], 2
    return ([], 1) if token.kind is Kind.SEAT else None


def _counted(tokens: list[Token], place: int) -> _Joined:
    """How many cards a hand has, or how many were drawn."""
    token = tokens[place]
    before = at(tokens, past(tokens, place - 1, {Kind.AGAIN}, -1))
    if token.kind is Kind.TWICE:
        return _repeated(before, 2), 1
    is_one_more = (
        before.kind is Kind.AND
        and at(tokens, past(tokens, place - 1, {Kind.AND, Kind.AGAIN}, -1)).kind in VALUES
    )
    if token.kind is Kind.REVEAL and is_one_more and at(tokens, place + 1).kind in CLAUSE_ENDS:
        return _as(token, Kind.DREW), 1
    if token.kind is Kind.CARD:
        return [], 1
    count = 1 if token.kind in (Kind.ARTICLE, Kind.AGAIN) else token.number
    if token.kind not in (Kind.ARTICLE, Kind.AGAIN, Kind.NUMBER) or not count or count > _MOST_CARDS:
        return None
    end = past(tokens, place + 1, {Kind.AGAIN})
    more = end > place + 1 or Kind.AGAIN in (token.kind, at(tokens, place - 1).kind)
    noun, used = at(tokens, end), end + 1 - place
    if noun.kind is Kind.TIMES:
        return _repeated(before, count), used
    if noun.kind is not Kind.CARD:
        asks_for = before.kind in (*DRAWS, Kind.GOT) and noun.kind not in VALUES
        asks_for = asks_for or (is_one_more and more and noun.kind in CLAUSE_ENDS)
        is_word = token.kind is not Kind.ARTICLE and (count == 1 or more)
        if not (asks_for and is_word):
            return None
        used -= 1
    elif count > 1 and not more and before.kind not in (*DRAWS, Kind.THEN):
        return [Token(Kind.COUNT, token.start, noun.end, f"{token.words} {noun.words}", number=count)], used
    if before.kind in DRAWS:
        before.number = count if count > 1 else None
        return [], used
    if count == 1 and (
        at(tokens, end + 1).kind is Kind.EACH or not (is_one_more or before.kind in (Kind.GOT, Kind.THEN))
    ):
        return [], used
    return _as(token, Kind.DREW, count if count > 1 else None), used


def _repeated(before: Token, count: int) -> list[Token]:
    if before.kind in (*DRAWS, Kind.SPLIT, Kind.RESPLIT):
        before.number = count
    elif before.kind is Kind.DOUBLE:
        raise Unreadable("foreign", before.words)
    return []


def _which_hand(tokens: list[Token], place: int) -> _Joined:
    """ "first hand", "hand 2", "the other", 一手, and "three hands"."""
    token, after = tokens[place], at(tokens, place + 1)
    splits = any(other.kind in (Kind.SPLIT, Kind.RESPLIT) for other in tokens)
    with_noun = after.kind is Kind.HAND or (
        after.number == 1 and after.words.isalpha() and after.words.isascii()
    )
    if token.kind in _ORDINALS or token.kind is Kind.OTHER_HAND:
        has_split = any(other.kind in (Kind.SPLIT, Kind.RESPLIT) for other in tokens[:place])
        is_marker = has_split or (with_noun and token.kind not in (Kind.FIRST, Kind.OTHER_HAND))
        return _as(token, Kind.WHICH_HAND, _ORDINALS.get(token.kind, 0)) * is_marker, 1 + with_noun
    if token.kind is Kind.HAND:
        numbered = [other.number for other in tokens[:place] if other.kind is Kind.WHICH_HAND]
        if after.number and (after.number == 1 or after.number - 1 in numbered):
            return _as(token, Kind.WHICH_HAND, after.number), 2
        return [], 1
    if token.kind is not Kind.NUMBER or token.number is None:
        return None
    if token.number == 1 and token.words != "1" and at(tokens, place - 1).kind is not Kind.BET:
        return _as(token, Kind.WHICH_HAND) * (splits and (with_noun or token.words.isascii())), 1 + with_noun
    if after.kind is Kind.HAND and after.start <= token.end + 1 and 2 <= token.number <= 8:
        return _as(token, Kind.HANDS, token.number), 2
    return None


def _taken(tokens: list[Token], place: int) -> _Joined:
    """ "took 1:1" is even money, and the 要了 of 要了保險 draws no card."""
    token, after = tokens[place], at(tokens, place + 1)
    if token.kind is Kind.DOWN:
        before = at(tokens, place - 1)
        is_bet = before.kind is Kind.NUMBER and (before.number is None or before.number > HIGHEST_TOTAL)
        return _as(token, Kind.BET) * is_bet, 1
    if token.kind is Kind.AFTER_DOUBLE:
        return [replace(token, kind=Kind.DOUBLE, is_done=after.kind not in (*VALUES, Kind.ON))], 1
    if token.kind is Kind.DREW and after.kind in WAGERS:
        return _as(token, Kind.GOT), 1
    if token.is_("chose") and after.is_("evens"):
        return _as(after, Kind.EVEN_MONEY), 2
    return None


def _facing(tokens: list[Token], place: int) -> _Joined:
    """ "a 6 up" and "a ten in the hole" put their verb last."""
    token, after = tokens[place], at(tokens, place + 1)
    beyond = at(tokens, past(tokens, place + 2, {Kind.ARTICLE, Kind.HAD, Kind.COLON}))
    if is_card(token) and after.kind in (Kind.UP, Kind.SHOWS, Kind.UNDER):
        if after.kind is Kind.SHOWS and beyond.kind in VALUES:
            return None
        return [*_as(after, Kind.REVEAL if after.kind is Kind.UNDER else Kind.SHOWS), token], 2
    if token.kind is Kind.UP and is_card(at(tokens, past(tokens, place + 1, {Kind.COLON}))):
        return _as(token, Kind.SHOWS), 1
    return ([], 1) if token.kind in (Kind.UP, Kind.UNDER) else None
