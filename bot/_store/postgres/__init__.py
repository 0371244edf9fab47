"""The backend for many processes: a PostgreSQL server."""
