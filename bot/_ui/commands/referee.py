"""Going over a round."""

from bot._ui.replies import Notice, Reply, Visit
from bot._ui.story import past_round_lines
from bot._ui.topic import Topic

topic = Topic()


@topic.command
async def judge(visit: Visit, round: int | None = None) -> Reply:
    past = await visit.casino.past_round(visit.caller, round)
    return Notice(past_round_lines(visit.table_words, past), public=True)


@topic.button("last_round")
async def _last_round(visit: Visit) -> Reply:
    return Notice(past_round_lines(visit.words, await visit.casino.past_round(visit.caller, None)))
