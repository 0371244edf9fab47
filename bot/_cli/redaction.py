"""Keeping tokens and passwords out of whatever is printed."""

import re
from urllib.parse import unquote

# A password in a URL's authority, in its query, or in a libpq connection string. Discord's paths have @ too.
_PASSWORD = re.compile(r"(://[^\s:/@]*:)(\S+)(?=@(?!me\b|original\b))|(\bpassword=)([^\s&]+)", re.IGNORECASE)
# An interaction's own token can speak for the bot for 15 minutes.
_INTERACTION_TOKEN = re.compile(r"(/(?:webhooks|interactions)/\d+/)[^\s/?'\"]+")

_secrets: set[str] = set()


def conceal(secret: str) -> None:
    if secret:
        _secrets.update((secret, unquote(secret)))


def conceal_password(url: str) -> None:
    for match in _PASSWORD.finditer(url):
        conceal(match[2] or match[4])


def redacted(text: str) -> str:
    text = _PASSWORD.sub(r"\1\3…", _INTERACTION_TOKEN.sub(r"\1…", text))
    for secret in sorted(_secrets, key=len, reverse=True):
        text = text.replace(secret, "…")
    return text
