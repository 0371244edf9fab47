"""The odds in words. They say what play costs, and never that it pays."""
