"""Rule sets that a server has saved under a name."""
