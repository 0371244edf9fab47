"""Playing on a loopback Discord, where the cards are whatever the real shuffle gives."""

from tests.support.loopback import buttons, until


def cautious_move(table):
    """The label of a move that brings the round nearer its end, or None once it is over."""
    return next((label for label in ("Decline", "Stand") if label in buttons(table)), None)


async def command(loopback, name, **options):
    """Use a slash command, and wait until the table that it posts is the only live one."""
    table = await loopback.slash(name, **options)
    await until(lambda: loopback.live_messages() == [table])
    return table


async def hand_in_play(loopback):
    """Bet until a round stops at the player's turn, as one with a blackjack does not."""
    while True:
        table = await command(loopback, "blackjack", bet="1")
        if "Decline" in buttons(table):
            table = await loopback.press(table, "Decline")
        if "Stand" in buttons(table):
            return table
