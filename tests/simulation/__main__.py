"""Seeded runs of many users at many tables, with faults: python -m tests.simulation --actions 1000000"""

import argparse
import asyncio
import sys
import tempfile
import time
import traceback
from collections import Counter
from pathlib import Path

from tests.simulation.typing_in import HANDLERS
from tests.simulation.world import Failed, simulate

# Short enough that a failing seed replays in seconds.
RUN = 5_000


async def main(first_seed, actions):
    totals, accepted, failed, started = Counter(), Counter(), [], time.process_time()
    for seed, done in enumerate(range(0, actions, RUN), first_seed):
        with tempfile.TemporaryDirectory() as folder:
            try:
                world = await simulate(Path(folder) / "holecard.db", seed, min(RUN, actions - done))
            except Failed:
                traceback.print_exc()
                failed.append(seed)
                continue
        totals.update(world.events, actions=world.actions, rounds=len(world.books.settled))
        totals.update(accepted=world.desk.accepted.total(), repeats=world.desk.refusals["repeated"])
        accepted += world.desk.accepted
        print(
            f"Seed {seed}: {world.fingerprint.hexdigest()[:12]}, {totals['actions']:,} actions so far",
            flush=True,
        )
    print(", ".join(f"{count:,} {kind}" for kind, count in sorted(totals.items())))
    print(f"{time.process_time() - started:.0f} s of processor time")
    print("Commands that were always refused:", sorted(HANDLERS.keys() - accepted.keys()) or "none")
    print("Failed seeds:", failed or "none")
    return bool(failed)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=0, help=f"the first; each lasts {RUN:,} actions")
    parser.add_argument("--actions", type=int, default=RUN)
    arguments = parser.parse_args()
    sys.exit(asyncio.run(main(arguments.seed, arguments.actions)))
