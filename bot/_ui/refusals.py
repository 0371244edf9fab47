"""Refusals, and the private remarks that follow an action, as notices."""

from bot._casino.caller import Remark
from bot._ui.replies import Notice
from bot._ui.words import Words
from bot.engine import Refusal
from rulesets import RulesError


def refusal_notice(words: Words, said: Refusal | RulesError | Remark) -> Notice:
    if isinstance(said, Remark):
        return Notice([words(f"notice.{said.code}", **said.facts)])
    return Notice([words.refusal(said)])
