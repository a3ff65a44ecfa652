"""The floor for a whole process: a bare Typer command that commits one durable row."""

import sqlite3

import typer


def record(database: str, line: str):
    connection = sqlite3.connect(database)
    connection.execute("PRAGMA synchronous = EXTRA")
    with connection:
        connection.execute("INSERT INTO row VALUES (?)", (line,))
    print("done")


if __name__ == "__main__":
    typer.run(record)
