"""What each button, list and form does."""

from collections.abc import Mapping

from bot._casino.terms import Wishes
from bot._casino.view import TableView
from bot._ui import commands, menu
from bot._ui.controls import Control
from bot._ui.options import read_whole_number
from bot._ui.replies import Notice, Reply, Visit
from bot._ui.story import past_round_lines
from bot.engine import Action, Chips, Refusal

_LIKE_COMMANDS: dict[str, commands.Handler] = {
    "take_back": commands.takeback,
    "deal": commands.deal,
    "sit": commands.sit,
    "leave": commands.leave,
    "show": commands.table_show,
    "close": commands.table_close,
}


async def press(visit: Visit, control: Control, typed: Mapping[str, str]) -> Reply:
    """`typed` holds a form's fields by name, or what was picked from a list as "picked"."""
    casino, caller, verb = visit.casino, visit.caller, control.verb
    if verb in _LIKE_COMMANDS:
        return await _LIKE_COMMANDS[verb](visit)
    if verb in list(Action):
        return await casino.act(caller, Action(verb), typed.get("amount"))
    match verb:
        case "bet":
            return await commands.bet(visit, typed.get("amount", control.value))
        case "bet_same":
            return await casino.bet(caller, None, Wishes())
        case "seed":
            return await commands.table_seed(visit, typed.get("word", ""))
        case "kick":
            return await commands.table_kick(visit, read_whole_number(typed.get("picked", "")))
        case "terms":
            return await casino.set_terms(caller, _wishes(typed))
        case "ping_on" | "ping_off":
            return await commands.table_ping(visit, verb == "ping_on")
        case "last_round":
            return Notice(past_round_lines(visit.words, await casino.past_round(caller, None)))
    return await _open(visit, control, await casino.tables.look(caller))


async def _open(visit: Visit, control: Control, view: TableView | None) -> Reply:
    """The menu or a form. None of them changes anything yet."""
    words, stamp = visit.words, control.stamp
    if view is None:
        raise Refusal("table_gone")
    match control.verb:
        case "more":
            return await menu.menu(visit, view)
        case "bet_other" | "bet_next":
            limits = words("table.limits", low=Chips(view.terms.min_bet), high=Chips(view.terms.max_bet))
            return menu.amount_form(words, "bet", stamp, limits)
        case "double_form" | "insurance_form":
            return menu.amount_form(words, control.verb.removesuffix("_form"), stamp, words("forms.amount"))
        case "seed_form":
            return menu.seed_form(words, stamp)
        case "terms_form":
            return menu.terms_form(words, view)
    raise Refusal("stale")


def _wishes(typed: Mapping[str, str]) -> Wishes:
    turn, betting = (read_whole_number(typed.get(name, "")) for name in ("turn_seconds", "betting_seconds"))
    return Wishes(typed.get("rules"), typed.get("min_bet"), typed.get("max_bet"), turn, betting)
