"""The rules quiz: guess first, then see the ruling."""
