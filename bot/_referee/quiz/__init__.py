"""Cases for the quiz: dealt at random, and ruled on by the engine."""
