"""The quiz in words, buttons and a picture."""
