"""Every word that a user reads, in English and Traditional and Simplified Chinese."""

from locales._catalogue import LANGUAGES, Language, language_of, text

__all__ = ["LANGUAGES", "Language", "language_of", "text"]
