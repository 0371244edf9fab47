"""How the engine says no: a reason code and the facts behind it, never a sentence."""

from collections.abc import Mapping


class Refusal(Exception):
    """Something unreadable or not allowed. `code` names the cause and `facts` gives its details."""

    def __init__(self, code: str, /, **facts: object) -> None:
        super().__init__(code, facts)
        self.code = code
        self.facts: Mapping[str, object] = facts
