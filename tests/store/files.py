"""Looking at a SQLite file from outside, and spoiling it."""

import sqlite3
from contextlib import closing


def query(path, sql):
    with closing(sqlite3.connect(path, isolation_level=None)) as connection:
        return connection.execute(sql).fetchall()


def contents(path):
    """Every row, by table."""
    names = query(path, "SELECT name FROM sqlite_master WHERE type = 'table'")
    return {name: sorted(query(path, f"SELECT * FROM {name}"), key=repr) for (name,) in names}


def overwrite(path, offset, data):
    with path.open("r+b") as file:
        file.seek(offset)
        file.write(data)


def spoil(path, table):
    """Fill the first page of a table with rubbish."""
    [(page, size)] = query(
        path, f"SELECT rootpage, page_size FROM sqlite_master, pragma_page_size WHERE name = '{table}'"
    )
    overwrite(path, (page - 1) * size, b"\xa5" * size)
