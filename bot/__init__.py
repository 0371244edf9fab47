"""Holecard. `bot.engine` and `bot.client` are public; a package with a leading underscore may change."""
