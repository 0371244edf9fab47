"""A vocabulary's lists and tables, with all languages merged."""

from functools import cache
from typing import Any

from locales._catalogue import vocabularies


@cache
def listed(name: str, topic: str = "amounts") -> tuple[str, ...]:
    """The words of a list, longest first so that none hides another that it begins or ends."""
    words = {word for vocabulary in vocabularies(topic) for word in vocabulary.get(name, ())}
    return tuple(sorted(words, key=lambda word: (-len(word), word)))


@cache
def meanings(name: str) -> dict[str, Any]:
    """Each word of a table about amounts, and what it stands for."""
    return {
        word: meaning
        for vocabulary in vocabularies("amounts")
        for word, meaning in vocabulary.get(name, {}).items()
    }


@cache
def synonyms() -> dict[str, str]:
    """Each way to say a keyword, without its spaces, and the keyword."""
    return {
        word.replace(" ", ""): keyword
        for vocabulary in vocabularies("amounts")
        for keyword, words in vocabulary["keywords"].items()
        for word in words
    }
