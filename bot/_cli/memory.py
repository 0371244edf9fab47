"""Tuning the garbage collector for a process that serves for weeks."""

import gc


def settle_in() -> None:
    """Call it once all is loaded. As it comes, the collector takes a quarter of a busy bot's time."""
    gc.collect()
    # Code, catalogues and indexes are never garbage, so nothing need look at them again.
    gc.freeze()
    # Most of what an action makes is gone by its end, and a collection in mid-action finds it all alive.
    gc.set_threshold(20_000, 2, 2)
