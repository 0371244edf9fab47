"""How often a story is judged as it is labelled, and how fast: `python benchmarks/disputes.py`."""

import argparse
import json
import statistics
import time
from collections import Counter
from decimal import Decimal
from pathlib import Path

from bot._referee.amounts import read_amount
from bot._referee.requests import rules_of
from bot._referee.ruling.judge import Status, judge
from bot.engine import to_decimal

CASES = Path(__file__).parent.parent / "tests" / "cases"
TUNED = ("disputes", "disputes-dev", "disputes-awkward", "disputes-hard")
# Its stories are never printed, so that nobody can tune on them.
HELD_OUT = "disputes-held-out"


def cases(name: str) -> list[dict]:
    return [json.loads(line) for line in (CASES / f"{name}.jsonl").read_text("utf-8").splitlines()]


def mark(case: dict) -> str:
    """A ruling is "wrong" if its net differs from the label's, or the label gives none. Less is "missed"."""
    expect = case["expect"]
    ruling = judge(case["text"], rules_of(case), read_amount(str(case.get("bet", 100))).hundredths)
    statuses = [expect["status"]] if isinstance(expect["status"], str) else expect["status"]
    is_ruled = ruling.status is Status.RULED
    net_agrees = "net" not in expect or (
        is_ruled and Decimal(to_decimal(ruling.net)) == Decimal(expect["net"])
    )
    if is_ruled and not (net_agrees and "ruled" in statuses):
        return "wrong"
    faults_agree = set(expect.get("faults", () if is_ruled else ruling.faults)) == set(ruling.faults)
    return "right" if ruling.status in statuses and faults_agree else "missed"


def report(name: str) -> None:
    marks, seconds = [], []
    for case in cases(name):
        start = time.process_time()
        marks.append(mark(case))
        seconds.append(time.process_time() - start)
    counts = Counter(marks)
    print(f"{name}: {counts['right']} of {len(marks)} fully right, {counts['wrong']} wrong rulings")
    if counts["wrong"]:
        print("  wrong on lines", *(line for line, each in enumerate(marks, 1) if each == "wrong"))
    print(f"  median {statistics.median(seconds) * 1000:.0f} ms of CPU time")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--held-out", action="store_true", help="measure the held-out set instead")
    for each in [HELD_OUT] if parser.parse_args().held_out else TUNED:
        report(each)
