"""The odds in words and pictures. They say what play costs, and never that it pays."""
