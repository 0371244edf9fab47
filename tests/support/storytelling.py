"""Random rounds of the engine, and ways to tell them in words."""

from dataclasses import dataclass

from bot.engine import CHIP, Action, Round, is_natural, to_decimal, total
from bot.engine._cards import DECK
from rulesets import placard, read_rules

PLACARDS = (
    *("classic", "H17 6:5", "ENHC", "OBO ES10", "european", "8D RSA HSA DSA", "ES"),
    *("hole_card=no-peek", "hole_card=peek-ace", "split_blackjack=true", "2D H17 NS"),
)


def random_round(chance, seats=1):
    """Pairs, aces and tens come more often than from a real shoe, so that every play does too."""
    rules = read_rules(chance.choice(PLACARDS))
    shoe = list(DECK) * rules.decks
    chance.shuffle(shoe)
    favourite = chance.choice("A8T5")
    top = sorted(shoe[:40], key=lambda card: chance.random() * (0.2 if card.rank == favourite else 1))
    bets = [chance.choice((10, 25, 50, 100, 300, 1500)) * CHIP for _ in range(seats)]
    round_ = Round(rules, bets, top + shoe[40:])
    while round_.waiting:
        seat = round_.waiting[0]
        legal = round_.legal(seat)
        weights = [
            6 if action is Action.SPLIT else 0.4 if action is Action.SURRENDER else 1 for action in legal
        ]
        round_.act(seat, chance.choices(legal, weights)[0])
    return round_.view()


@dataclass(frozen=True)
class Style:
    """Templates for each part of a story. With `totals`, a hand is told by its total."""

    names: tuple[str, ...]
    dealer: str
    ranks: dict[str, str]
    suits: dict[str, str]
    card: str
    join: str
    comma: str
    stop: str
    held: str
    drew: str
    doubled: str
    split: str
    hand: tuple[str, ...]
    surrendered: str
    insured: str
    even_money: str
    bet: str
    totals: tuple[str, str, str] | None = None

    def tell(self, view, chance):
        parts = [self._seat(self.names[place], seat) for place, seat in enumerate(view.seats)]
        parts.insert(chance.choice((0, len(parts))), self.dealer + self._cards(view.dealer, self.held))
        return self.stop.join([placard(view.rules), *parts])

    def _seat(self, name, seat):
        parts = [name + self.bet.format(to_decimal(seat.bet)), *[self.insured] * bool(seat.insurance)]
        if len(seat.hands) == 1:
            return self.comma.join([*parts, self._hand(seat.hands[0])])
        hands = [self.hand[place] + self._hand(hand) for place, hand in enumerate(seat.hands)]
        return self.comma.join([*parts, self.split.format(self._card(seat.hands[0].cards[0])), *hands])

    def _hand(self, hand):
        if hand.ended == "doubled" and not self.totals:
            return self._cards(hand.cards[:2], self.held) + self.doubled.format(self._card(hand.cards[2]))
        endings = {"even_money": self.even_money, "stood": "", None: "", "doubled": self.doubled}
        return self._cards(hand.cards, self.held) + endings.get(hand.ended, self.surrendered)

    def _cards(self, cards, held):
        if self.totals:
            plain, natural, counted = self.totals
            count = total(cards)
            if is_natural(cards):
                return held.format(natural)
            return held.format((counted if count.points == 21 else plain).format(count.points, len(cards)))
        if not self.drew:
            return held.format(self.join.join(map(self._card, cards)))
        draws = (self.drew.format(self._card(card)) for card in cards[2:])
        return held.format(self.join.join(map(self._card, cards[:2]))) + "".join(draws)

    def _card(self, card):
        rank = self.ranks.get(card.rank, card.rank)
        return self.card.format(rank=rank, suit=self.suits.get(card.suit, ""))


def _by(keys, words):
    return dict(zip(keys, words.split(), strict=True))


_TEN = {"T": "10"}
_ENGLISH = {
    "names": ("I", "Bob", "Carol"),
    "dealer": "the dealer",
    "comma": ", ",
    "stop": ". ",
    "held": " had {}",
    "split": "split {}",
    "hand": ("first hand", "second hand", "third hand", "fourth hand"),
    "surrendered": " and surrendered",
    "insured": "took insurance",
    "even_money": " and took even money",
    "bet": " bet {}",
}
_TRADITIONAL = {
    "names": ("我", "阿明", "小美"),
    "dealer": "莊家",
    "comma": "，",
    "stop": "。",
    "held": "{}",
    "split": "分{}",
    "hand": ("第一手", "第二手", "第三手", "第四手"),
    "surrendered": "投降",
    "insured": "買了保險",
    "even_money": "，收等額派彩",
    "bet": "下注{}",
}
_SIMPLIFIED = _TRADITIONAL | {
    "dealer": "庄家",
    "insured": "买了保险",
    "even_money": "，选等额赔付",
    "bet": "押了{}",
}
_CANTONESE = _TRADITIONAL | {"dealer": "個莊", "insured": "買咗保險", "bet": "落{}蚊", "split": "拆{}"}
_PLAIN = {"ranks": _TEN, "suits": {}, "card": "{rank}", "join": " ", "drew": ""}

STYLES = {
    "en ranks": Style(**_ENGLISH | _PLAIN, doubled=", doubled and got {}"),
    "en symbols": Style(
        **_ENGLISH | _PLAIN | {"suits": _by("SHDC", "♠ ♥️ ♦ ♣️"), "card": "{rank}{suit}", "stop": "\n"},
        doubled=" dd {}",
    ),
    "en letters": Style(
        **_ENGLISH | _PLAIN | {"ranks": {}, "suits": _by("SHDC", "s h d c"), "card": "{rank}{suit}"},
        doubled=" doubled for {}",
    ),
    "en words": Style(
        **_ENGLISH | {"split": "split the {} pair"},
        ranks=_by("A23456789TJQK", "ace two three four five six seven eight nine ten jack queen king"),
        suits={},
        card="{rank}",
        join=" and a ",
        drew=", then drew a {}",
        doubled=", doubled down and caught a {}",
    ),
    "en totals": Style(
        **_ENGLISH | _PLAIN,
        doubled=" after doubling",
        totals=("a total of {}", "blackjack", "21 with {1} cards"),
    ),
    "zh-TW ranks": Style(**_TRADITIONAL | _PLAIN, doubled="加倍拿到{}"),
    "zh-TW suits": Style(
        **_TRADITIONAL,
        ranks=_TEN,
        suits=_by("SHDC", "黑桃 紅心 方塊 梅花"),
        card="{suit}{rank}",
        join="",
        drew="，補了一張{}",
        doubled="，加倍來了{}",
    ),
    "Cantonese": Style(
        **_CANTONESE,
        ranks={"A": "煙", "T": "10"},
        suits={},
        card="{rank}",
        join="加",
        drew="再博隻{}",
        doubled="賭倍嚟隻{}",
    ),
    "zh-CN ranks": Style(
        **_SIMPLIFIED | _PLAIN | {"join": "、", "drew": "又要了张{}"}, doubled="翻倍来了张{}"
    ),
    "zh-CN totals": Style(
        **_SIMPLIFIED | _PLAIN, doubled="，是加倍后的", totals=("{}点", "黑杰克", "{1}张牌21点")
    ),
}
