"""What is offered before the dealer peeks: early surrender, insurance and even money."""

import numpy as np

from bot._odds._hands import Floats
from bot._odds._terms import BET, profits
from bot.engine import Action, Card, Hand, Seat, _actions
from rulesets import Ruleset


class Offers:
    """The profits of each offer to a dealt hand, by the dealer's finish. They are the same for every hand."""

    def __init__(self, rules: Ruleset) -> None:
        self._rules = rules
        limit = _actions.insurance_limit(rules, BET)
        self.profits: dict[Action, Floats] = {
            Action.SURRENDER: np.array(profits(rules, Hand((), BET, ended="early_surrender"))),
            Action.EVEN_MONEY: np.array(profits(rules, Hand((), BET, ended="even_money"))),
            Action.INSURANCE: np.array(profits(rules, insurance=limit)),
        }
        """Insurance is a bet of its own, and comes on top of the hand."""

    def open_to(self, cards: tuple[Card, ...], upcard: Card) -> list[Action]:
        rules, hand = self._rules, Hand(cards, BET)
        early = _actions.offers_early_surrender(rules, upcard)
        made = {
            Action.SURRENDER: early and not _actions.check_surrender(rules, hand, upcard),
            Action.EVEN_MONEY: not _actions.check_even_money(rules, hand, upcard),
            Action.INSURANCE: not _actions.check_insurance(rules, Seat(BET, (hand,)), upcard, None),
        }
        return [action for action, is_made in made.items() if is_made]
