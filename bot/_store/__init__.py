"""All SQL. Each function that takes a `Database` is one whole transaction."""
