"""One round, from the deal to settlement."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from bot.engine import _actions
from bot.engine._actions import Action
from bot.engine._cards import Card, total
from bot.engine._chips import to_decimal
from bot.engine._dealer import dealer_draws, dealer_peeks
from bot.engine._hand import Ending, Hand, Seat, is_natural
from bot.engine._record import Decision, RoundRecord, SeatRecord
from bot.engine._refusal import Refusal
from bot.engine._settlement import SeatResult, awaits_dealer, settle
from bot.engine._view import DealerStep, Event, Phase, RoundView
from rulesets import Ruleset

MAX_SEATS = 7

OPEN_TO = {
    Phase.EARLY_SURRENDER: (Action.SURRENDER, Action.DECLINE),
    Phase.INSURANCE: (Action.INSURANCE, Action.EVEN_MONEY, Action.DECLINE),
    Phase.PLAYING: (Action.HIT, Action.STAND, Action.DOUBLE, Action.SPLIT, Action.SURRENDER),
    Phase.SETTLED: (),
}

# Before Python 3.12, to look a member up in its enum takes as long as a call.
_PLAYING, _SETTLED, _HIT, _STAND = Phase.PLAYING, Phase.SETTLED, Action.HIT, Action.STAND
_ACTIONS = tuple(Action)


class Round:
    """Deals on creation, then runs by itself from each decision to the next.

    `bets` are in hundredths of a chip, in dealing order. If `cards` run out, `Refusal("too_few_cards")` is
    raised and the round cannot go on; any other refusal leaves it as it was.
    """

    def __init__(self, rules: Ruleset, bets: Sequence[int], cards: Iterable[Card]) -> None:
        if not 1 <= len(bets) <= MAX_SEATS:
            raise Refusal("seat_count", high=MAX_SEATS, count=len(bets))
        if min(bets) <= 0:
            raise Refusal("amount_not_positive")
        self._rules = rules
        self._cards = iter(cards)
        self._drawn: list[Card] = []
        self._seats: list[Seat] = []
        self._dealer: tuple[Card, ...] = ()
        self._hole: Card | None = None
        self._phase = _PLAYING
        self._step = 0
        self._waiting: tuple[int, ...] = ()
        self._hand = 0
        self._results: tuple[SeatResult, ...] = ()
        self._events: list[Event] = []
        self._decisions: list[tuple[int, Action, int | None, bool]] = []
        self._deal(bets)

    @property
    def phase(self) -> Phase:
        return self._phase

    @property
    def step(self) -> int:
        """Goes up whenever the table asks something new."""
        return self._step

    @property
    def waiting(self) -> tuple[int, ...]:
        """The seats that may act now."""
        return self._waiting

    @property
    def seats(self) -> tuple[Seat, ...]:
        return tuple(self._seats)

    @property
    def default_action(self) -> Action:
        """What an absent player does: decline an offer, or stand."""
        return Action.STAND if self._phase is _PLAYING else Action.DECLINE

    def legal(self, seat: int) -> tuple[Action, ...]:
        """What the seat may do now."""
        return tuple(action for action in OPEN_TO[self._phase] if self.check(seat, action) is None)

    def check(self, seat: int, action: Action, amount: int | None = None) -> Refusal | None:
        """Why the seat may not do this now, or None if it may."""
        if self._phase is _SETTLED:
            return Refusal("round_over")
        if seat not in self._waiting:
            return Refusal("not_your_turn" if self._phase is _PLAYING else "nothing_to_answer")
        if amount is not None and action not in (Action.DOUBLE, Action.INSURANCE):
            return Refusal("takes_no_amount", text=action.value)
        holder, check = self._seats[seat], _actions.CHECKS.get(action)
        refusal = (
            check(self._rules, holder, holder.hands[self._hand], self._dealer[0], amount) if check else None
        )
        if refusal or action in OPEN_TO[self._phase]:
            return refusal
        if self._phase is not _PLAYING:
            return Refusal(f"answer_{self._phase}")
        return Refusal("nothing_to_decline" if action is Action.DECLINE else "offer_closed")

    def cost(self, seat: int, action: Action) -> int:
        """The chips that an action adds to the table when no smaller amount is named."""
        return _actions.full_cost(self._rules, self._seats[seat].bet, action)

    def act(self, seat: int, action: Action, amount: int | None = None, *, timed_out: bool = False) -> None:
        """Apply a decision, or raise the refusal that `check` gives."""
        action = action if type(action) is Action else Action(action)
        if refusal := self.check(seat, action, amount):
            raise refusal
        self._decisions.append((seat, action, amount, timed_out))
        added = self.cost(seat, action) if amount is None else amount
        self._apply(seat, action, added)
        self._events.append(Event(action, seat, self._hand, self._held(seat).cards, added, timed_out))
        if self._phase is _PLAYING:
            self._play_on(seat)
            return
        self._waiting = tuple(other for other in self._waiting if other != seat)
        if self._waiting:
            return
        if self._phase is Phase.EARLY_SURRENDER:
            self._offer_insurance()
        else:
            self._peek()

    def view(self) -> RoundView:
        legal = {action for seat in self._waiting for action in self.legal(seat)}
        return RoundView(
            rules=self._rules,
            phase=self._phase,
            step=self._step,
            dealer=self._dealer,
            face_down=self._hole is not None,
            seats=self.seats,
            waiting=self._waiting,
            hand=self._hand,
            legal=tuple(action for action in _ACTIONS if action in legal),
            results=self._results,
            events=tuple(self._events),
        )

    def record(self) -> RoundRecord:
        seats = tuple([self._seat_record(seat) for seat in range(len(self._seats))])
        cards = " ".join([rank + suit for rank, suit in self._drawn])
        return RoundRecord(rules=self._rules, cards=cards, seats=seats)

    def _seat_record(self, seat: int) -> SeatRecord:
        actions: list[str] = []
        timeouts = []
        for who, action, amount, timed_out in self._decisions:
            if who == seat:
                if timed_out:
                    timeouts.append(len(actions))
                actions.append(str(Decision(action, amount)))
        return SeatRecord(to_decimal(self._seats[seat].bet), tuple(actions), tuple(timeouts))

    def _has_choice(self, seat: Seat, hand: Hand, phase: Phase) -> bool:
        if hand.ended is None:
            for action in OPEN_TO[phase]:
                check = _actions.CHECKS.get(action)
                if check and check(self._rules, seat, hand, self._dealer[0], None) is None:
                    return True
        return False

    def _apply(self, seat: int, action: Action, added: int) -> None:
        hand = self._held(seat)
        if action is _HIT:
            self._put(seat, Hand((*hand.cards, self._draw()), hand.stake, hand.split))
        elif action is _STAND:
            self._end(seat, "stood")
        elif action is Action.DOUBLE:
            self._put(seat, Hand((*hand.cards, self._draw()), hand.stake + added, hand.split, "doubled"))
        elif action is Action.SPLIT:
            self._put(seat, *(Hand((card,), added, split=True) for card in hand.cards))
        elif action is Action.SURRENDER:
            self._end(seat, "late_surrender" if self._phase is _PLAYING else "early_surrender")
        elif action is Action.EVEN_MONEY:
            self._end(seat, "even_money")
        elif action is Action.INSURANCE:
            self._seats[seat] = replace(self._seats[seat], insurance=added)

    def _deal(self, bets: Sequence[int]) -> None:
        firsts = [self._draw() for _ in bets]
        for seat, first in enumerate(firsts):
            self._events.append(Event("card", seat, 0, (first,)))
        self._dealer = (self._draw(),)
        self._note_dealer("card")
        for seat, bet in enumerate(bets):
            cards = (firsts[seat], self._draw())
            self._seats.append(Seat(bet, (Hand(cards, bet),)))
            self._events.append(Event("card", seat, 0, cards))
        if self._rules.hole_card != "none":
            self._hole = self._draw()
            self._note_dealer("hole")
        early = _actions.offers_early_surrender(self._rules, self._dealer[0])
        if not (early and self._offer(Phase.EARLY_SURRENDER)):
            self._offer_insurance()

    def _offer_insurance(self) -> None:
        if not (_actions.is_insurable(self._dealer[0]) and self._offer(Phase.INSURANCE)):
            self._peek()

    def _offer(self, phase: Phase) -> bool:
        """Ask every seat that could say yes, all at once. No card moves, so their order does not matter."""
        seats = tuple(
            at for at, seat in enumerate(self._seats) if self._has_choice(seat, seat.hands[0], phase)
        )
        if seats:
            self._ask(phase, seats)
        return bool(seats)

    def _peek(self) -> None:
        if self._hole and dealer_peeks(self._rules, self._dealer[0]):
            self._note_dealer("peek")
            if is_natural((*self._dealer, self._hole)):
                self._finish()
                return
        self._play_on(0)

    def _play_on(self, first: int) -> None:
        """Go on to the next hand that has a choice to make, or to the dealer."""
        for seat in range(first, len(self._seats)):
            while self._hand < len(self._seats[seat].hands):
                hand = self._seats[seat].hands[self._hand]
                if len(hand.cards) == 1:
                    hand = self._deal_second(seat)
                if self._has_choice(self._seats[seat], hand, _PLAYING) and not _actions.is_complete(
                    self._rules, hand
                ):
                    self._ask(_PLAYING, (seat,))
                    return
                if hand.ended is None:
                    self._end(seat, "stood")
                self._hand += 1
            self._hand = 0
        self._finish()

    def _finish(self) -> None:
        self._dealer += (self._hole or self._draw(),)
        self._note_dealer("reveal" if self._hole else "draw")
        self._hole = None
        if self._is_awaited():
            while dealer_draws(self._rules, total(self._dealer)):
                self._dealer += (self._draw(),)
                self._note_dealer("draw")
        self._results = tuple([settle(self._rules, seat, self._dealer) for seat in self._seats])
        self._ask(_SETTLED, ())

    def _is_awaited(self) -> bool:
        """Whether any hand's result depends on what the dealer draws."""
        for seat in self._seats:
            for hand in seat.hands:
                if awaits_dealer(self._rules, hand):
                    return True
        return False

    def _ask(self, phase: Phase, seats: tuple[int, ...]) -> None:
        self._phase, self._waiting = phase, seats
        self._step += 1

    def _draw(self) -> Card:
        card = next(self._cards, None)
        if card is None:
            raise Refusal("too_few_cards", count=len(self._drawn))
        self._drawn.append(card)
        return card

    def _deal_second(self, seat: int) -> Hand:
        """To a hand that has been split."""
        hand = self._held(seat)
        hand = replace(hand, cards=(*hand.cards, self._draw()))
        self._put(seat, hand)
        self._events.append(Event("card", seat, self._hand, hand.cards))
        return hand

    def _note_dealer(self, kind: DealerStep) -> None:
        self._events.append(Event(kind, None, 0, self._dealer))

    def _held(self, seat: int) -> Hand:
        return self._seats[seat].hands[self._hand]

    def _end(self, seat: int, ending: Ending) -> None:
        hand = self._held(seat)
        self._put(seat, Hand(hand.cards, hand.stake, hand.split, ending))

    def _put(self, seat: int, *hands: Hand) -> None:
        """Put these hands in the place of the one being played."""
        old, place = self._seats[seat], self._hand
        self._seats[seat] = Seat(old.bet, old.hands[:place] + hands + old.hands[place + 1 :], old.insurance)
