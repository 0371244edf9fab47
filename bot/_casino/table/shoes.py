"""A table's succession of shoes. Each secret is fixed, and committed to, a whole shoe ahead."""

import secrets
from collections.abc import Iterable
from typing import NamedTuple

import msgspec

from bot._referee.typed.text import visible
from bot.engine import Refusal, Shoe, commitment

MAX_WORD = 50
MAX_WORDS = 25


def new_secret() -> str:
    return secrets.token_hex(32)


class Revealed(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    number: int
    secret: str


class ShoesView(NamedTuple):
    """`with_deal` says that the present commitment was first shown together with its cards."""

    number: int
    commitment: str
    next_commitment: str
    with_deal: bool
    revealed: Revealed | None


class Shoes(msgspec.Struct, kw_only=True, forbid_unknown_fields=True):
    """`shoe` is None until the present secret has been shuffled. `words` wait for the next shuffle."""

    secret: str
    next_secret: str
    number: int = 1
    shoe: Shoe | None = None
    words: dict[int, str] = {}
    with_deal: bool = False
    revealed: Revealed | None = None

    def add_word(self, user: int, typed: str) -> tuple[str, int]:
        """Take a player's word in place of their last. Gives it as kept, and the shoe that it will stir."""
        # Only what shows can be typed again by someone who checks the shuffle.
        word = visible(typed, MAX_WORD)
        if not word or len(word) > MAX_WORD or len(typed) > 4 * MAX_WORD:
            raise Refusal("word_length", high=MAX_WORD)
        self.words.pop(user, None)
        if len(self.words) >= MAX_WORDS:
            raise Refusal("too_many_words", high=MAX_WORDS)
        self.words[user] = word
        return word, self.number + (self.shoe is not None)

    def shuffled(self, decks: int, bet_ids: Iterable[int]) -> Shoe:
        """The present shoe, shuffled now if this is its first round."""
        if self.shoe is None:
            self.shoe = Shoe(self.secret, decks, (*map(str, bet_ids), *self.words.values()))
            self.words = {}
        return self.shoe

    def retire(self) -> None:
        self.revealed = Revealed(self.number, self.secret)
        self.secret, self.next_secret = self.next_secret, new_secret()
        self.number += 1
        self.shoe, self.with_deal = None, False

    def view(self) -> ShoesView:
        return ShoesView(
            self.number, commitment(self.secret), commitment(self.next_secret), self.with_deal, self.revealed
        )

    def __repr__(self) -> str:
        return f"<Shoes at number {self.number}>"
