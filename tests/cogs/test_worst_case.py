"""The largest table there can be still fits Discord's limits, which SimCord enforces."""

import discord
import pytest

from tests.support.room import text_of


@pytest.mark.parametrize(("language", "embeds"), [("en-US", True), ("zh-TW", True), ("en-US", False)])
async def test_seven_seats_with_eight_hands_and_the_longest_names(room, stack, language, embeds):
    room.locales[room.guild.id] = language
    rights = discord.PermissionOverwrite(attach_files=False, embed_links=embeds)
    room.channel = room.guild.create_text_channel("full", overwrites={room.guild.me: rights})
    members = [room.join(f"{number}{'*' * 31}") for number in range(7)]
    stack("8S " * 15 + "9S " + "8S " * 14 * 7)
    await room.deal_to(*members, bet="111", rules="8D SP8", turn_seconds=10)
    for member in members:
        for _ in range(7):
            await room.slash(member, "split")
        await room.wait(81)
    assert ("**7h**" in room.text) == embeds
    assert bool(room.table.embeds) == embeds
    assert "<t:" in room.text.splitlines()[-1]
    ruling = await room.slash(room.alice, "judge")
    assert "**7h**" in "".join(text_of(message) for message in ruling.followups)
