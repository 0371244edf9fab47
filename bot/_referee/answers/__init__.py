"""What the engine says to a question about the rules. Facts only: `bot._ui.rule_text` words them."""
