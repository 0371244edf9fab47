"""The analyser's strategy played through the real engine, by chance or in every way that a pack can fall."""

from collections import Counter
from functools import cache

from bot._odds._spot import weigh
from bot._odds.facts import Spot
from bot._odds.settings import lacking
from bot.engine import Action, Card, Phase, Round

# So large that no payout is rounded by much, and a double for a hundredth adds next to nothing.
BET = 10**14


class BestPlayer:
    """Plays as the house edge assumes: split hands like dealt ones, and every resplit that is allowed."""

    def __init__(self, rules, pack, *, takes_offers=False):
        self._rules, self._takes_offers = rules, takes_offers
        self._odds = cache(lambda cards, upcard: weigh(Spot(rules, (cards,), 0, upcard), pack))

    def decide(self, round_):
        view = round_.view()
        hand = view.seats[0].hands[view.hand]
        if hand.split and Action.SPLIT in view.legal:
            return Action.SPLIT, None
        if view.phase is Phase.INSURANCE and not self._takes_offers:
            return Action.DECLINE, None
        odds = self._odds(*self._seen(hand.cards, view.dealer[0]))
        advice = odds[view.phase]
        values = {action: value for action, value in advice.values.items() if action in view.legal}
        if view.phase is Phase.EARLY_SURRENDER and Phase.INSURANCE in odds and not self._takes_offers:
            values[Action.DECLINE] = odds[Phase.INSURANCE].values[Action.DECLINE]
        decisions = {(action, None): value for action, value in values.items()}
        if view.phase is Phase.PLAYING and Action.HIT not in values and not round_.check(0, Action.DOUBLE, 1):
            decisions[Action.DOUBLE, 1] = advice.value_of(Action.DOUBLE, 0)
        return max(decisions, key=decisions.get)

    def play(self, cards, opening=()):
        """The profit of one round per original bet. `opening` decides for it at first."""
        round_, script = Round(self._rules, [BET], cards), list(opening)
        while round_.waiting:
            scripted = script and not round_.check(0, *script[0])
            round_.act(0, *(script.pop(0) if scripted else self.decide(round_)))
        return None if script else round_.view().results[0].net / BET

    def _seen(self, cards, upcard):
        """No more than matters, so that fewer hands have to be worked out."""
        if len(cards) == 2 and lacking(self._rules, cards):
            return tuple(sorted(cards)), Card(upcard.rank)
        if self._rules.split_by == "value" or len(cards) > 2:
            *cards, upcard = (Card("T" if card.value == 10 else card.rank) for card in (*cards, upcard))
        return tuple(sorted(cards)), upcard


def every_deal(pack, play, fixed=None):
    """Each result of `play(cards)`, with its chance. `fixed` names cards by their place in the order."""
    fixed = fixed or {}
    rest = Counter(pack)
    rest.subtract(fixed.values())
    untried = [()]
    while untried:
        deal = _Deal(rest, fixed, untried.pop(), untried)
        result = play(deal)
        yield result, deal.chance


class _Deal:
    """Deals `begun` and then the first card left, noting in `untried` every other that could have come."""

    def __init__(self, pack, fixed, begun, untried):
        self._left, self._fixed, self._begun, self._untried = dict(pack), fixed, begun, untried
        self._dealt = ()
        self.chance = 1.0

    def __iter__(self):
        return self

    def __next__(self):
        place = len(self._dealt)
        card = self._fixed.get(place)
        if card is None:
            if place < len(self._begun):
                card = self._begun[place]
            else:
                card, *others = (card for card, count in self._left.items() if count)
                self._untried.extend((*self._dealt, other) for other in others)
            self.chance *= self._left[card] / sum(self._left.values())
            self._left[card] -= 1
        self._dealt += (card,)
        return card
