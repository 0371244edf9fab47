"""Readers of what people type: amounts, cards, actions and times. Each reads exactly or refuses."""
