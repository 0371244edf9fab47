"""Breaks and exclusions, and every way that someone might try to get round one, or round a cap."""

import pytest

from tests.support.room import private

HOUR, DAY = 3600, 86_400


async def test_nothing_starts_until_it_is_confirmed(room):
    asked = await room.slash(room.alice, "limits exclude")
    assert "Exclude yourself for 6 months?" in private(asked)
    await room.alice.click(asked.response, label="Cancel")
    assert not (await room.round(room.alice, 10)).ephemeral


@pytest.mark.parametrize(
    ("command", "duration", "label", "seconds"),
    [("break", "1h", "Start the break", HOUR), ("exclude", "六個月", "Exclude me", 186 * DAY)],
)
async def test_it_lasts_to_its_last_second(room, command, duration, label, seconds):
    await room.alice.click(
        (await room.slash(room.alice, f"limits {command}", duration=duration)).response, label=label
    )
    await room.restart(outage=seconds - 1)
    for refused in ("table open", "chips refill"):
        assert "away from the tables" in private(await room.slash(room.alice, refused))
    assert "away from the tables" in private(await room.round(room.alice, 10))
    await room.wait(1)
    assert not (await room.round(room.alice, 10)).ephemeral


async def test_a_hand_is_finished_but_a_waiting_bet_is_not_dealt(room, stack):
    stack("6 6 5 T 9 K")
    await room.slash(room.alice, "bet", amount="100")
    await room.slash(room.alice, "bet", amount="50")
    await room.take_break(room.alice)
    await room.slash(room.alice, "double")
    await room.wait(7)
    assert "Round 1" in room.text
    assert "break" not in room.text
    assert await room.balance(room.alice) == 1200
    assert not (await room.slash(room.alice, "judge")).ephemeral


async def asks_for_less(room, admin):
    await room.take_break(room.alice, "1h")
    await room.slash(room.alice, "limits spend", amount="off")
    await room.wait(HOUR)


async def resets(room, admin):
    await room.slash(admin, "bank reset", player=room.alice)
    await admin.click((await room.slash(admin, "bank reset")).response, label="Reset everyone")
    await room.slash(admin, "bank grant", player=room.alice, amount="1k")


async def sets_a_looser_server_cap(room, admin):
    await room.slash(admin, "settings spend", amount="1m")


async def restarts(room, admin):
    await room.restart(outage=HOUR)


async def deletes_data(room, admin):
    assert "has been deleted" in private(await room.delete_data(room.alice))
    await room.restart(outage=HOUR)


async def reopens_the_table(room, admin):
    await room.slash(admin, "table close")
    await room.slash(admin, "table open", rules="macau")


@pytest.mark.parametrize("limit", ["break", "spend", "loss", "time"])
@pytest.mark.parametrize(
    "attempt", [asks_for_less, resets, sets_a_looser_server_cap, restarts, deletes_data, reopens_the_table]
)
async def test_there_is_no_way_round(room, stack, limit, attempt):
    stack("T T 7 9 " * 2)
    admin = room.join("Admin", manage_guild=True)
    await room.round(room.alice, 50)
    await room.wait(60)
    await room.round(room.alice, 50)
    if limit == "break":
        await room.take_break(room.alice)
    else:
        options = {"duration": "1m", "period": "day"} if limit == "time" else {"amount": "100"}
        await room.slash(room.alice, f"limits {limit}", **options)
    await attempt(room, admin)
    alice, channel = room.elsewhere(room.alice)
    tries = [
        await room.round(room.alice, 1),
        await room.round(alice, 1, channel),
        await room.alice.user.slash("blackjack", bet="1"),
    ]
    assert all(("away from" if limit == "break" else "your limit on") in private(result) for result in tries)
