"""One thin extension for each topic of slash commands. The client loads them by name."""
