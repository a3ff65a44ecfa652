"""What a file's owner can do to it with other tools."""

import sqlite3
from contextlib import closing

from recorder.log.rows import Row


def sql(path, statement, *values):
    with closing(sqlite3.connect(path)) as connection, connection:
        return connection.execute(statement, values).fetchall()


def unguard(path):
    for (name,) in sql(path, "SELECT name FROM sqlite_schema WHERE type = 'trigger'"):
        sql(path, f"DROP TRIGGER {name}")


def rewrite_last_body(path, old, new):
    """As another release of crewlog might have written it: with a hash that holds."""
    unguard(path)
    previous, last = (Row(*row) for row in sql(path, "SELECT * FROM entry ORDER BY number")[-2:])
    assert old in last.body
    row = last._replace(body=last.body.replace(old, new)).chained_to(previous.hash)
    sql(
        path, "UPDATE entry SET body = ?, hash = ? WHERE number = ?", row.body, row.hash, row.number
    )
