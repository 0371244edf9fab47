"""Settling disputes."""

from bot._ui.commands.records import judge_round
from bot._ui.replies import Reply, Visit
from bot._ui.topic import Topic

topic = Topic()


@topic.command
async def judge(visit: Visit, round: int | None = None) -> Reply:
    return await judge_round(visit, round)
