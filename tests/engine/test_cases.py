import json
from pathlib import Path

import pytest

from bot.engine import Refusal, RoundRecord, SeatRecord, replay, to_decimal
from rulesets import Ruleset

CASES = [
    json.loads(line)
    for line in (Path(__file__).parents[1] / "cases/rounds.jsonl").read_text("utf-8").splitlines()
]


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_round(case):
    seats = tuple(SeatRecord(str(seat["bet"]), tuple(seat["actions"])) for seat in case["seats"])
    record = RoundRecord(rules=Ruleset(**case["rules"]), cards=case["cards"], seats=seats)
    if "error" in case["expect"]:
        with pytest.raises(Refusal, match=r"illegal_action|left_over_action"):
            replay(record)
    else:
        assert [to_decimal(result.net) for result in replay(record).view().results] == case["expect"]["net"]
