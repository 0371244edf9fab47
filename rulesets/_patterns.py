"""The pattern language of the placard vocabulary, which locales/en/vocabulary/placard.toml describes."""

import re
from collections.abc import Iterator, Mapping

from rulesets._automaton import FREE_GAP, NUMBER, Pattern, choice, constant, literal, sequence
from rulesets._text import fold

_TOKEN = re.compile(r"<\w+>|\{[\w=.]+\}|[()\[\]|~]|[^\s()\[\]|~<{]+|\S")
_PIECE = re.compile(r"[a-z]+\??|[0-9]+|\S")


class Compiler:
    """Turns the text of a pattern into a `Pattern`. `terms` are the patterns that `<name>` stands for."""

    def __init__(self, terms: Mapping[str, str]) -> None:
        self._terms = terms
        self._atoms: dict[str, Pattern] = {}

    def compile(self, source: str) -> Pattern:
        return self._choice(iter(_TOKEN.findall(source)), closer="")

    def _choice(self, tokens: Iterator[str], closer: str) -> Pattern:
        options: list[list[Pattern]] = [[]]
        while (token := next(tokens, "")) != closer:
            if token == "|":
                options.append([])
            elif token == "(":
                options[-1].append(self._choice(tokens, ")"))
            elif token == "[":
                options[-1].append(choice(self._choice(tokens, "]"), constant()))
            else:
                if token not in self._atoms:
                    self._atoms[token] = self._atom(token)
                options[-1].append(self._atoms[token])
        return choice(*map(_in_order, options))

    def _atom(self, token: str) -> Pattern:
        match token[:1]:
            case "<":
                return self.compile(self._terms[token[1:-1]])
            case "{":
                name, _, value = token[1:-1].partition("=")
                return constant((name, value)) if value else sequence(literal(NUMBER), constant((name, "")))
            case "~":
                return literal(FREE_GAP)
            case ")" | "]" | "":
                raise ValueError("unbalanced brackets")
        return _in_order([_piece(piece) for piece in _PIECE.findall(fold(token))])


def _piece(piece: str) -> Pattern:
    if len(piece) > 1 and piece.endswith("?"):
        return choice(literal(piece[:-1]), literal(piece[:-2]))
    return literal(piece)


def _in_order(parts: list[Pattern]) -> Pattern:
    pattern = parts.pop()
    while parts:
        pattern = sequence(parts.pop(), pattern)
    return pattern
