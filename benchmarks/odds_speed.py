"""Times the analyser's first call in fresh processes, turn about with any other analysers given.

python -m benchmarks.odds_speed [PEER ...]

A peer is a command that works out the edge of 6D S17 DAS with resplits, and exits. Times are CPU time.
"""

import argparse
import json
import resource
import shlex
import statistics
import subprocess
import sys
import time
from collections import defaultdict
from collections.abc import Callable
from importlib import import_module

from bot._odds import hand_odds, house_edge
from bot.engine import Card
from rulesets import Ruleset

RULES = Ruleset(surrender="none")
HARDEST = Ruleset(decks=8, dealer_hits_soft_17=True, max_hands=8, resplit_aces=True, hit_split_aces=True)
FIRST_EDGE, WITH_NUMPY = "edge, first call", "edge, first call and loading NumPy"


def milliseconds(work: Callable[..., object], *arguments: object) -> float:
    start = time.process_time()
    work(*arguments)
    return 1000 * (time.process_time() - start)


def edge_figures() -> dict[str, float]:
    loading, first = milliseconds(import_module, "numpy"), milliseconds(house_edge, RULES)
    return {
        FIRST_EDGE: first,
        WITH_NUMPY: loading + first,
        "edge, 8D H17 SP8 RSA HSA": milliseconds(house_edge, HARDEST),
        "peak memory of the process, MB": resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024,
    }


def hand_figures() -> dict[str, float]:
    import_module("numpy")
    ranks = [Card(rank) for rank in "A23456789T"]
    first = milliseconds(hand_odds, RULES, [Card("2")] * 2, Card("2"))
    times = [milliseconds(hand_odds, RULES, [card, other], ranks[1]) for card in ranks for other in ranks]
    return {
        "2 2 against 2, first call": first,
        "two cards against 2, median": statistics.median(times),
        "two cards against 2, slowest": max(times),
    }


def peer_milliseconds(command: str) -> float:
    def used() -> float:
        return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])

    start = used()
    subprocess.run(shlex.split(command), check=True, capture_output=True)
    return 1000 * (used() - start)


def main() -> None:
    children = {"edge": edge_figures, "hand": hand_figures}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("peers", nargs="*")
    parser.add_argument("--repeat", type=int, default=15)
    parser.add_argument("--child", choices=children, help=argparse.SUPPRESS)
    options = parser.parse_args()
    if options.child:
        print(json.dumps(children[options.child]()))
        return
    found = defaultdict(list)
    for _ in range(options.repeat):
        for child in children:
            output = subprocess.check_output([sys.executable, "-m", __spec__.name, "--child", child])
            for name, figure in json.loads(output).items():
                found[name].append(figure)
        for peer in options.peers:
            found[peer].append(peer_milliseconds(peer))
    medians = {name: statistics.median(figures) for name, figures in found.items()}
    for name, figures in found.items():
        print(f"{name:40} {medians[name]:6.0f}  ({min(figures):.0f} to {max(figures):.0f})")
    for peer in options.peers:
        for name in (FIRST_EDGE, WITH_NUMPY):
            print(f"{name}: {medians[name] / medians[peer]:.2f} of {peer}")


if __name__ == "__main__":
    main()
