"""What a command can answer with, in a form that Discord and the terminal can both show."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from bot._casino.caller import Caller
from bot._casino.casino import Casino
from bot._casino.tables import Refunded, Update
from bot._ui.words import Words


class Button(NamedTuple):
    label: str
    id: str
    tone: Literal["primary", "secondary", "success", "danger"] = "secondary"


class Picker(NamedTuple):
    """A list to pick one from, as (label, value) pairs."""

    label: str
    id: str
    choices: Sequence[tuple[str, str]]


Rows = Sequence[Sequence[Button | Picker]]


@dataclass(frozen=True)
class Notice:
    """Words for the caller alone, unless `public`. `replaces` is a table whose message is to go."""

    lines: Sequence[str]
    rows: Rows = ()
    public: bool = False
    replaces: Refunded | None = None


class Field(NamedTuple):
    name: str
    label: str
    hint: str
    longest: int
    filled: str = ""


@dataclass(frozen=True)
class Form:
    title: str
    id: str
    fields: Sequence[Field]


Reply = Update | Notice | Form


class Visit(NamedTuple):
    """One interaction: who has come, and the language to answer them in."""

    casino: Casino
    caller: Caller
    words: Words

    @property
    def table_words(self) -> Words:
        """For what the whole channel reads."""
        return Words(self.caller.table_language, self.words.style)
