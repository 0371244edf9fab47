"""Facts into words, buttons and pictures, for Discord and the terminal alike."""
