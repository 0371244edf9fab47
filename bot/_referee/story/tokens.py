"""The kinds of word in a story, and ways to look along a row of them."""

from dataclasses import dataclass, field
from enum import StrEnum, auto

from bot._referee.amounts import Amount
from bot._referee.spoken_cards import Spoken


class Kind(StrEnum):
    """Most are the names of lists in vocabulary/story.toml."""

    # Who
    ME = auto()
    MY = auto()
    YOU = auto()
    PLAYER = auto()
    DEALER = auto()
    OTHER = auto()
    PRONOUN = auto()
    BOTH = auto()
    NEITHER = auto()
    LIKEWISE = auto()
    DEALS = auto()
    SEAT = auto()
    SIDE = auto()
    # What leads to a value
    HAD = auto()
    GOT = auto()
    OPENING = auto()
    ON = auto()
    SHOWS = auto()
    UP = auto()
    REVEAL = auto()
    UNDER = auto()
    REACH = auto()
    TO = auto()
    SUM = auto()
    FOR = auto()
    THEN = auto()
    AND = auto()
    OR = auto()
    VERSUS = auto()
    AGAINST = auto()
    ARTICLE = auto()
    # Values
    CARDS = auto()
    NUMBER = auto()
    RATIO = auto()
    BUST = auto()
    BLACKJACK = auto()
    NO_BLACKJACK = auto()
    COUNT = auto()
    # Plays
    HIT = auto()
    DREW = auto()
    STAND = auto()
    DOUBLE = auto()
    LESS = auto()
    SPLIT = auto()
    RESPLIT = auto()
    SURRENDER = auto()
    EARLY_SURRENDER = auto()
    INSURANCE = auto()
    EVEN_MONEY = auto()
    # Counting cards and hands
    AGAIN = auto()
    CARD = auto()
    TIMES = auto()
    TWICE = auto()
    HAND = auto()
    FIRST = auto()
    SECOND = auto()
    THIRD = auto()
    FOURTH = auto()
    OTHER_HAND = auto()
    WHICH_HAND = auto()
    HANDS = auto()
    EACH = auto()
    # Money and results
    BET = auto()
    BUY = auto()
    BET_OR_SURRENDER = auto()
    LIKELY_BET = auto()
    PAID = auto()
    BACK = auto()
    WIN = auto()
    LOSE = auto()
    PUSH = auto()
    # Whether it happened
    NOT = auto()
    NOT_YET = auto()
    NOW = auto()
    WISH = auto()
    SHOULD = auto()
    SUPPOSE = auto()
    OFFERED = auto()
    ACCEPTED = auto()
    SAYS = auto()
    ASKS = auto()
    CORRECTION = auto()
    UNSURE = auto()
    # Punctuation
    COMMA = auto()
    COLON = auto()
    LINE = auto()
    STOP = auto()
    QUESTION = auto()
    BUT = auto()
    # The rest
    FOREIGN = auto()
    TABLE = auto()
    UNIT = auto()
    LABEL = auto()
    FILLER = auto()
    UNKNOWN = auto()


CLAUSE_ENDS = {Kind.COMMA, Kind.COLON, Kind.LINE, Kind.STOP, Kind.QUESTION, Kind.BUT}
VALUES = {Kind.CARDS, Kind.NUMBER, Kind.BUST, Kind.BLACKJACK}
DRAWS = {Kind.HIT, Kind.DREW}
# Plays that change what is at stake.
WAGERS = {Kind.DOUBLE, Kind.SPLIT, Kind.RESPLIT, Kind.SURRENDER, Kind.EARLY_SURRENDER}
WAGERS |= {Kind.INSURANCE, Kind.EVEN_MONEY}
PLAYS = {*DRAWS, *WAGERS, Kind.STAND}
PERSONS = {Kind.ME, Kind.MY, Kind.YOU, Kind.PLAYER, Kind.DEALER, Kind.OTHER, Kind.PRONOUN}


@dataclass
class Token:
    """`words` are as typed. The passes after this one fill in the rest."""

    kind: Kind
    start: int = 0
    end: int = 0
    words: str = ""
    spoken: Spoken | None = None
    number: int | None = None
    amount: Amount | None = None
    is_money: bool = False
    """Whether it can be nothing else: $20, 12.50, 1k."""
    is_negative: bool = False
    typed: slice = field(default_factory=lambda: slice(0, 0))
    sides: tuple[str, ...] = ()
    opinion: int = 0
    """Which question or report it is part of, counting from 1."""
    reported: bool = False
    """Whether somebody says it of a side that they name."""
    deals: bool = False
    everyone: bool = False
    """Whether a bet is each player's."""
    after_unknown: str = ""
    """The unknown word just before a value, which may be saying anything about it."""
    unplayed: bool = False
    """Whether it is the object of a play that was not made: the 8s of "didn't split my 8s"."""


# Stands beyond each end of the story, so that looking ahead or behind needs no check.
EDGE = Token(Kind.STOP)


def at(tokens: list[Token], place: int) -> Token:
    return tokens[place] if 0 <= place < len(tokens) else EDGE


def past(tokens: list[Token], place: int, kinds: set[Kind], step: int = 1) -> int:
    """The first place from here on whose token is none of these kinds."""
    while 0 <= place < len(tokens) and tokens[place].kind in kinds:
        place += step
    return place
