"""Carries replies to Discord and interactions back: markdown, components and the live message."""
