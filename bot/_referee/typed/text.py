"""Evening out what keyboards and copy-and-paste do to text."""

import unicodedata

_EXCERPT = 40
_WIDTHS = ("<wide>", "<narrow>", "<small>")


def plain(text: str) -> str:
    """The text at ordinary width, with single spaces and no invisible characters. Case is kept."""
    return " ".join((text if text.isascii() else "".join(map(_plain_character, text))).split())


def visible(text: str, longest: int) -> str:
    """What shows of the text, on one line. Only enough is read to tell that it is past the `longest`."""
    shown = (letter for letter in " ".join(text[: 4 * longest].split()) if letter.isprintable())
    return unicodedata.normalize("NFC", "".join(shown)).strip()


def excerpt(text: str) -> str:
    """The text, made short enough and safe to quote in a refusal."""
    short = text if len(text) <= _EXCERPT else text[: _EXCERPT - 1] + "…"
    # JSON can carry half a surrogate pair, which could not be printed.
    return short.encode(errors="replace").decode()


def _plain_character(character: str) -> str:
    is_variation_selector = "\ufe00" <= character <= "\ufe0f"
    if is_variation_selector or unicodedata.category(character) == "Cf":
        return ""
    # NFKC on everything would also turn 5² into 52.
    if unicodedata.decomposition(character).startswith(_WIDTHS):
        return unicodedata.normalize("NFKC", character)
    return character
