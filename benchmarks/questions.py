"""How often the matcher finds the right entry, and how fast: `python benchmarks/questions.py`."""

import argparse
import json
import statistics
import time
from collections import Counter
from pathlib import Path

from bot._referee.answers.entries import ENTRIES
from bot._referee.matching import match
from bot._referee.matching.atoms import atoms
from bot._referee.matching.index import index, phrasings

CASES = Path(__file__).parent.parent / "tests" / "cases"
TUNED = ("questions", "questions-dev", "questions-by-entry")
# Its questions are never printed, so that nobody can tune on them.
HELD_OUT = "questions-held-out"


def marks(case: dict) -> dict[str, bool]:
    """Each measure that applies to a case, and whether the case counts towards it."""
    expect, found = case["expect"], match(case["q"])
    if expect.get("status") == "support":
        return {"support offered": found.status == "support"}
    if "entry" in expect:
        right = [entry == expect["entry"] for entry in found.entries]
    elif expect["faq"]:
        right = [ENTRIES[entry].faq in expect["faq"] for entry in found.entries]
    else:
        return {"off-topic declined": found.status == "not_covered"}
    return {
        "right first": any(right[:1]),
        "right in three": any(right[:3]),
        "confidently wrong": found.status == "answered" and not right[0],
        "unsure": found.status == "unsure",
        "taken for a call for help": found.status == "support",
    }


def report(name: str, *, misses: bool) -> None:
    cases = [json.loads(line) for line in (CASES / f"{name}.jsonl").read_text("utf-8").splitlines()]
    counted, applied, seconds = Counter[str](), Counter[str](), []
    print(f"\n{name}")
    for case in cases:
        start = time.process_time()
        marked = marks(case)
        seconds.append(time.process_time() - start)
        applied.update(marked.keys())
        counted.update(measure for measure, counts in marked.items() if counts)
        if misses and not next(iter(marked.values())):
            print(f"  missed: {case['q']}  {match(case['q'])}")
    known = {tuple(atoms(phrasing)) for _, phrasing in phrasings()}
    applied["also a phrasing"] = len(cases)
    counted["also a phrasing"] = sum(tuple(atoms(case["q"])) in known for case in cases)
    for measure, total in applied.items():
        print(f"  {measure:26} {counted[measure]:3} of {total:3}  {counted[measure] / total:6.1%}")
    print(
        f"  CPU time: median {statistics.median(seconds) * 1000:.2f} ms, slowest {max(seconds) * 1000:.2f} ms"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--misses", action="store_true", help="list the misses of the tuning sets")
    parser.add_argument("--held-out", action="store_true", help="also measure the held-out set")
    options = parser.parse_args()
    start = time.process_time()
    index()
    match("the first question also reads the support vocabulary")
    seconds = time.process_time() - start
    print(f"Index of {len(list(phrasings()))} phrasings built in {seconds:.2f} s of CPU time")
    for name in TUNED:
        report(name, misses=options.misses)
    if options.held_out:
        report(HELD_OUT, misses=False)


if __name__ == "__main__":
    main()
