"""Tournaments in words: the board, the tables and the results."""
