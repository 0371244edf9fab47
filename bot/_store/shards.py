"""Which tables a process deals."""

from typing import Literal, NamedTuple


class Shards(NamedTuple):
    """Some or all of the `total` shards among which Discord divides a bot's servers."""

    total: int = 1
    ids: tuple[int, ...] = (0,)

    def of(self, server: int) -> int:
        """By Discord's formula, which also gives direct messages to shard 0."""
        return (server >> 22) % self.total


Dealer = Shards | Literal["terminal"]
