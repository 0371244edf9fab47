"""Tournaments: their plan, their tables, and the director who moves them on."""
