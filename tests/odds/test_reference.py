"""Figures from Eric Farmer's analyser and MGP's."""

import json
from pathlib import Path

import pytest

from bot._odds import hand_odds, house_edge, strategy_chart
from bot.engine import Action, Card, Phase, parse_cards
from rulesets import read_rules


def cases(name):
    lines = (Path(__file__).parents[1] / "cases" / f"{name}.jsonl").read_text("utf-8").splitlines()
    return [json.loads(line) for line in lines]


@pytest.mark.parametrize("case", cases("odds"), ids=lambda case: case["name"])
def test_house_edge(case):
    edge = house_edge(read_rules(case["rules"]))
    assert 100 * edge.house == pytest.approx(case["expect"]["house_edge_pct"], abs=1e-9)


@pytest.mark.parametrize("case", cases("hand_odds"), ids=lambda case: f"{case['hand']} v {case['up']}")
def test_values_of_a_hand(case):
    advice = hand_odds(read_rules(case["rules"]), parse_cards(case["hand"]), Card(case["up"]))[Phase.PLAYING]
    assert advice.values == pytest.approx(case["expect"], abs=1e-11)
    assert advice.best.action == max(case["expect"], key=case["expect"].get)


@pytest.mark.parametrize("case", cases("charts"), ids=lambda case: case["name"])
def test_chart(case):
    rules, expected = read_rules(case["rules"]), case["chart"]
    if rules.decks == 1:
        # The reference plays a pair that is not split as its total. These two sevens are half the deck's
        # cards that make 21 of a 14, and without them standing against a ten is better.
        values = hand_odds(rules, parse_cards("7 7"), Card("T"))[Phase.PLAYING].values
        assert values[Action.STAND] > values[Action.HIT]
        expected = expected | {"pair7": "P P P P P P H H S H"}
    found = {f"{row.section}{row.number}": [cell.code for cell in row.cells] for row in strategy_chart(rules)}
    assert found == {name: codes.split() for name, codes in expected.items()}
