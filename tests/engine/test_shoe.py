"""The shoe, its shuffle, and the page that tells a player how to check it."""

import random
import re
from collections import Counter
from itertools import islice, product
from pathlib import Path

import msgspec
import pytest

from bot.engine import Action, Card, Round, Shoe, commitment
from rulesets import Ruleset
from tests.support.stacked_deck import written

SECRET = bytes(range(32)).hex()
INPUTS = ("1234567890123456789", "好運")
DECK = Counter(Card(*card) for card in product("A23456789TJQK", "SHDC"))
PAGE = (Path(__file__).parents[2] / "docs/fairness.md").read_text("utf-8")


def take(shoe, count):
    return list(islice(shoe.cards(), count))


def whole(secret=SECRET, decks=1, inputs=INPUTS):
    """The order, with the burn card."""
    return take(Shoe(secret, decks, inputs, position=0), 52 * decks)


@pytest.mark.parametrize("decks", [1, 6, 8])
def test_a_shoe_holds_each_card_once_for_each_deck(decks):
    assert Counter(whole(decks=decks)) == dict.fromkeys(DECK, decks)


def test_one_card_is_burnt_after_a_shuffle():
    assert take(Shoe(SECRET, 1, INPUTS), 51) == whole()[1:]


def test_each_round_starts_where_the_last_one_stopped():
    assert take(Shoe(SECRET, 1, INPUTS).after(5).after(4), 6) == whole()[10:16]


def test_the_cut_card_comes_out_at_the_penetration_counting_the_burn_card():
    rules, shoe = Ruleset(decks=1, penetration=50), Shoe(SECRET, 1, INPUTS)
    assert not shoe.after(24).is_spent(rules)
    assert shoe.after(25).is_spent(rules)


def test_the_round_in_which_the_cut_card_comes_out_is_finished_from_the_same_shoe():
    assert take(Shoe(SECRET, 1, INPUTS).after(24), 27) == whole()[25:]


def test_a_continuous_shuffler_gives_a_shoe_one_round():
    rules, shoe = Ruleset(shuffle="csm"), Shoe(SECRET, 6, INPUTS)
    assert not shoe.is_spent(rules)
    assert shoe.after(4).is_spent(rules)


def test_a_dry_shoe_goes_on_with_the_discards_shuffled_and_one_burnt():
    discards = whole()[:40]
    cards = take(Shoe(SECRET, 1, INPUTS, position=40), 12 + 39)
    assert cards[:12] == whole()[40:]
    assert set(cards[12:]) < set(discards)
    assert len(set(cards)) == 51
    assert cards[12:] != discards[1:]


def test_when_the_discards_are_gone_too_spare_packs_follow():
    cards = take(Shoe(SECRET, 1, INPUTS, position=40), 51 * 3)
    first, second = cards[51:102], cards[102:]
    assert len(set(first)) == len(set(second)) == 51
    assert first != second


def test_seven_seats_that_take_every_card_they_can_finish_a_round_on_one_deck():
    shoe = Shoe(SECRET, 1, INPUTS, position=44)
    round_ = Round(Ruleset(decks=1, max_hands=8), [100] * 7, shoe.cards())
    while round_.waiting:
        legal = round_.legal(round_.waiting[0])
        greedy = next(action for action in (Action.SPLIT, Action.HIT, *legal) if action in legal)
        round_.act(round_.waiting[0], greedy)
    dealt = round_.record().cards.split()
    assert len(round_.view().results) == 7
    assert len(set(dealt)) == len(dealt) > 52 - 44


def test_the_commitment_is_the_sha256_of_the_secrets_bytes():
    assert commitment(b"abc".hex()) == "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad"


def test_the_secret_and_every_input_and_their_order_change_the_shuffle():
    inputs = [(), ("",), ("ab", "c"), ("a", "bc"), ("c", "ab"), ("abc",), ("2:ab,1:c",), ("ab", "C")]
    orders = [whole(inputs=these) for these in inputs] + [whole(secret="ff" * 32, inputs=())]
    assert len(set(map(tuple, orders))) == len(orders)


def test_no_card_favours_the_top_or_the_bottom():
    orders = [whole(inputs=(str(number),)) for number in range(2_600)]
    for place in (0, 1, 51):
        seen = Counter(order[place] for order in orders)
        # Chi-squared with 51 degrees of freedom passes 88 once in a thousand fair trials.
        assert sum((seen[card] - 50) ** 2 / 50 for card in DECK) < 88


def test_the_scheme_is_pinned_because_stored_shoes_depend_on_it():
    assert written(whole()[:13]) == "4D AD TS 7H KS 3H 5H JD 8S 4C 4H 5C 3S"
    assert written(whole(decks=6)[:13]) == "7H TH 7D JC 7D 5S JD 9S 6C 2S TD 5D KC"
    dry = take(Shoe(SECRET, 1, INPUTS, position=40), 56)
    assert written(dry[12:17]) == "3C AS QH 5C 4H"
    assert written(dry[51:]) == "8S 6S JH 7S 8H"


def test_a_stored_shoe_comes_back_the_same():
    shoe = Shoe(SECRET, 6, INPUTS).after(17)
    assert msgspec.json.decode(msgspec.json.encode(shoe), type=Shoe) == shoe


def test_a_logged_shoe_does_not_show_its_secret():
    assert SECRET not in repr(Shoe(SECRET, 6, INPUTS))


@pytest.fixture
def snippet(capsys):
    """What the page's program defines, and what it prints."""
    (code,) = re.findall(r"```python\n(.*?)```", PAGE, re.DOTALL)
    names = {}
    exec(code, names)
    return names, capsys.readouterr().out


def test_the_pages_program_prints_what_the_page_shows_and_the_engine_deals(snippet):
    names, printed = snippet
    shoe = Shoe(names["secret"].hex(), names["decks"], tuple(names["inputs"]), names["position"])
    assert printed.splitlines() == [commitment(shoe.secret), written(take(shoe, 10))]
    assert f"```text\n{printed}```" in PAGE


@pytest.mark.parametrize(("decks", "position"), [(1, 1), (1, 40), (8, 300)])
def test_the_pages_shuffle_rebuilds_the_shoe_the_discards_and_a_spare_pack(snippet, decks, position):
    names, _ = snippet
    key = names["key_of"](bytes.fromhex(SECRET), INPUTS)
    shuffled, pack = names["shuffled"], names["DECK"] * decks
    order = shuffled(pack, key, "shoe")
    cards = order[position:] + shuffled(order[:position], key, "discards")[1:]
    cards += shuffled(pack, key, "spare1")[1:]
    assert written(take(Shoe(SECRET, decks, INPUTS, position), len(cards))) == " ".join(cards)


def test_every_card_is_as_likely_in_every_place():
    """Chi-square over 52 places by 52 cards, which has 51² degrees of freedom."""
    shoes, chance = 5_200, random.Random(1)
    seen = Counter(
        place_and_card
        for _ in range(shoes)
        for place_and_card in enumerate(islice(Shoe(chance.randbytes(32).hex(), 1, ("1",), 0).cards(), 52))
    )
    expected, freedom = shoes / 52, 51**2
    chi_square = sum((count - expected) ** 2 / expected for count in seen.values()) * 51 / 52
    assert len(seen) == 52**2
    assert abs(chi_square - freedom) < 3.5 * (2 * freedom) ** 0.5
