"""The settings of a table and the values that each may take."""

import re
from collections.abc import Mapping
from fractions import Fraction
from functools import lru_cache
from typing import Literal, get_args

import msgspec


class RulesError(Exception):
    """Rules that cannot be read or dealt. `code` names the cause and `facts` gives its details."""

    def __init__(self, code: str, /, **facts: object) -> None:
        super().__init__(code, facts)
        self.code = code
        self.facts: Mapping[str, object] = facts


class Ruleset(msgspec.Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """Everything that varies from table to table. The defaults are the `classic` preset."""

    decks: int = 6
    shuffle: Literal["cut-card", "csm"] = "cut-card"
    penetration: int = 75
    blackjack_pays: str = "3:2"
    dealer_hits_soft_17: bool = False
    hole_card: Literal["peek", "peek-ace", "no-peek", "none"] = "peek"
    dealer_blackjack_takes: Literal["all", "original"] = "all"
    double_on: Literal["any", "9-11", "10-11", "11", "none"] = "any"
    double_for_less: bool = True
    double_after_split: bool = True
    split_by: Literal["value", "rank", "identical"] = "value"
    max_hands: int = 4
    resplit_aces: bool = False
    hit_split_aces: bool = False
    double_split_aces: bool = False
    split_blackjack: bool = False
    surrender: Literal["late", "none", "early", "early-not-ace"] = "late"
    surrender_after_split: bool = False
    surrender_refund: str = "1:2"
    insurance: bool = True
    insurance_max: str = "1:2"
    insurance_pays: str = "2:1"
    even_money: bool = True

    def __post_init__(self) -> None:
        for setting in self.__struct_fields__:
            msgspec.structs.force_setattr(self, setting, checked(setting, getattr(self, setting)))

    @property
    def generous(self) -> bool:
        """Whether it pays better than `classic` somewhere, and so would mint chips."""
        return self.split_blackjack or any(
            ratio(getattr(self, payout)) > ratio(getattr(CLASSIC, payout))
            for payout in ("blackjack_pays", "insurance_pays", "surrender_refund")
        )


SETTINGS: tuple[str, ...] = Ruleset.__struct_fields__
NUMBERS = {"decks": (1, 8), "penetration": (50, 85), "max_hands": (1, 8)}
# A lowest value of None means anything above zero.
RATIOS = {
    "blackjack_pays": ("1:1", "3:1"),
    "surrender_refund": (None, "3:4"),
    "insurance_max": (None, "1:1"),
    "insurance_pays": ("1:1", "3:1"),
}
CHOICES: Mapping[str, tuple[str, ...]] = {
    setting: get_args(kind) for setting, kind in Ruleset.__annotations__.items() if get_args(kind)
}


@lru_cache(maxsize=256)
def ratio(text: str) -> Fraction:
    """The value of a ratio setting such as `"3:2"`."""
    match = re.fullmatch(r"([1-9][0-9]{0,3}):([1-9][0-9]{0,3})", text)
    if not match:
        raise ValueError(f"not a ratio: {text!r}")
    return Fraction(int(match[1]), int(match[2]))


def checked(setting: str, value: object) -> object:
    """The value as a rule set keeps it, with a ratio in its lowest terms."""
    if setting in RATIOS:
        return _checked_ratio(setting, value)
    if setting in NUMBERS:
        low, high = NUMBERS[setting]
        if type(value) is not int or not low <= value <= high:
            raise RulesError("out_of_range", setting=setting, value=str(value), low=low, high=high)
    elif setting in CHOICES:
        if value not in CHOICES[setting]:
            raise RulesError(
                "not_a_choice", setting=setting, value=str(value), choices=", ".join(CHOICES[setting])
            )
    elif type(value) is not bool:
        raise RulesError("not_a_choice", setting=setting, value=str(value), choices="true, false")
    return value


def _checked_ratio(setting: str, value: object) -> str:
    low, high = RATIOS[setting]
    try:
        share = ratio(str(value))
    except ValueError:
        share = None
    if share is not None and share <= ratio(high) and (low is None or share >= ratio(low)):
        return f"{share.numerator}:{share.denominator}"
    if low is None:
        raise RulesError("share_out_of_range", setting=setting, value=str(value), high=high)
    raise RulesError("ratio_out_of_range", setting=setting, value=str(value), low=low, high=high)


CLASSIC = Ruleset()
