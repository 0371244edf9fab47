"""Where to ring for help with gambling."""

from collections.abc import Mapping

from bot._ui.words import Words
from locales import Language

# Everyone gets every number, with the likeliest first.
_REGIONS: Mapping[Language, tuple[str, ...]] = {
    "en": ("us", "uk", "hong-kong", "macau", "taiwan", "mainland"),
    "zh-TW": ("hong-kong", "macau", "taiwan", "mainland", "uk", "us"),
    "zh-CN": ("mainland", "hong-kong", "macau", "taiwan", "uk", "us"),
}


def helpline_lines(words: Words) -> list[str]:
    numbers = (words(f"helplines.{region}") for region in _REGIONS[words.language])
    return [words.style.bold(words("helplines.title")), *(f"• {number}" for number in numbers)]
