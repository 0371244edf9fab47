"""Rounds that the bot has dealt."""

from bot._ui.replies import Notice, Reply, Visit
from bot._ui.story import past_round_lines
from bot._ui.topic import Topic

topic = Topic()


async def judge_round(visit: Visit, number: int | None) -> Reply:
    past = await visit.casino.past_round(visit.caller, number)
    return Notice(past_round_lines(visit.table_words, past), public=True)


@topic.button("last_round")
async def _last_round(visit: Visit) -> Reply:
    return Notice(past_round_lines(visit.words, await visit.casino.past_round(visit.caller, None)))
