"""Plays the analyser's strategy through the engine, each round from a full shoe, and compares the results.

python -m benchmarks.odds_rounds 3000000 classic "1D H17"
"""

import argparse
import random
from collections.abc import Iterator
from math import sqrt

from bot._odds import house_edge
from bot.engine import Card
from bot.engine._cards import DECK
from rulesets import Ruleset, placard, read_rules
from tests.support.best_player import BestPlayer


def shuffled(shoe: list[Card], chance: random.Random) -> Iterator[Card]:
    """Shuffles no more of the shoe than a round takes."""
    for place in range(len(shoe)):
        other = chance.randrange(place, len(shoe))
        shoe[place], shoe[other] = shoe[other], shoe[place]
        yield shoe[place]


def is_within_error(rules: Ruleset, rounds: int, chance: random.Random) -> bool:
    player, shoe = BestPlayer(rules, dict.fromkeys(DECK, rules.decks)), list(DECK * rules.decks)
    first = second = fourth = 0.0
    for _ in range(rounds):
        profit = player.play(shuffled(shoe, chance))
        first, second, fourth = first + profit, second + profit**2, fourth + profit**4
    mean, square = first / rounds, second / rounds
    deviation, edge = sqrt(square - mean**2), house_edge(rules)
    error = deviation / sqrt(rounds)
    deviation_error = sqrt((fourth / rounds - square**2) / rounds) / (2 * deviation)
    print(f"{placard(rules)}, {rounds:,} rounds")
    print(f"  edge       computed {edge.house:.3%}, played {-mean:.3%} ± {error:.3%}")
    print(
        f"  deviation  computed {edge.deviation:.4f}, played {deviation:.4f} ± {deviation_error:.4f}",
        flush=True,
    )
    return abs(mean - edge.expected) < 3 * error


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rounds", type=int)
    parser.add_argument("placards", nargs="+")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    chance = random.Random(options.seed)
    results = [is_within_error(read_rules(text), options.rounds, chance) for text in options.placards]
    return 0 if all(results) else 1


if __name__ == "__main__":
    raise SystemExit(main())
