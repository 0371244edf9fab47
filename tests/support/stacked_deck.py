"""Rounds dealt from cards that the test names, hand by hand."""

from bot.engine import Decision, Round, from_decimal, parse_cards, to_decimal
from rulesets import Ruleset


def deal(*players, dealer, then="", bet=100, **settings):
    """Deal two cards to each player, and to the dealer an upcard and any hole card. `then` is drawn next."""
    firsts, seconds = zip(*(hand.split() for hand in players), strict=True)
    upcard, *hole = dealer.split()
    rules = Ruleset(**settings)
    assert len(hole) == (rules.hole_card != "none")
    cards = parse_cards(" ".join([*firsts, upcard, *seconds, *hole, then]))
    return StackedRound(Round(rules, [from_decimal(str(bet))] * len(players), cards))


def written(cards):
    return " ".join(map(str, cards))


class StackedRound:
    """A round in the notation of records: cards, actions and chips are all text."""

    def __init__(self, round_):
        self.round = round_

    def play(self, actions, seat=None):
        """Each action is taken by `seat`, or else by the first seat that is waiting."""
        for action in actions.split():
            self.round.act(self.round.waiting[0] if seat is None else seat, *Decision.parse(action))
        return self

    def refusal(self, action, seat=0):
        return self.round.check(seat, *Decision.parse(action))

    def allows(self, action, seat=0):
        return self.refusal(action, seat) is None

    @property
    def view(self):
        return self.round.view()

    @property
    def legal(self):
        return set(self.view.legal)

    @property
    def dealer(self):
        return written(self.view.dealer)

    @property
    def hands(self):
        return [written(hand.cards) for seat in self.view.seats for hand in seat.hands]

    @property
    def outcomes(self):
        return [hand.outcome for result in self.view.results for hand in result.hands]

    @property
    def nets(self):
        return [to_decimal(result.net) for result in self.view.results]

    @property
    def net(self):
        """The only seat's profit or loss. The round must be over."""
        (net,) = self.nets
        return net
