"""What a file's owner can do to it with other tools."""

import os
import shutil
import signal
import sqlite3
from contextlib import closing, contextmanager
from pathlib import Path

from recorder.store.acknowledged import Acknowledged
from recorder.store.rows import Row


def sql(path, statement, *values):
    with closing(sqlite3.connect(path)) as connection, connection:
        return connection.execute(statement, values).fetchall()


def unguard(path):
    for (name,) in sql(path, "SELECT name FROM sqlite_schema WHERE type = 'trigger'"):
        sql(path, f"DROP TRIGGER {name}")


def rewrite(path, number, change):
    """As another release of crewlog might have written an entry: every hash holds."""
    unguard(path)
    link = ""
    with closing(sqlite3.connect(path)) as connection, connection:
        for row in map(Row._make, connection.execute("SELECT * FROM entry").fetchall()):
            row = (change(row) if row.number == number else row).chained_to(link)
            connection.execute("REPLACE INTO entry VALUES (?, ?, ?, ?, ?, ?, ?)", row)
            link = row.hash
    forget(path)


def rewrite_body(path, number, old, new):
    def change(row):
        assert old in row.body
        return row._replace(body=row.body.replace(old, new))

    rewrite(path, number, change)


def rewrite_last_body(path, old, new):
    ((last,),) = sql(path, "SELECT max(number) FROM entry")
    rewrite_body(path, last, old, new)


def forget(path):
    """As if this machine had never recorded anything there."""
    Acknowledged(Path(path)).path.unlink(missing_ok=True)


def copy_in_place(source, path):
    """As `cp` does: the same file is emptied, and filled again."""
    shutil.copyfile(source, path)


def write_in_place(source, path):
    """As `rsync --inplace` does: the file is never empty."""
    with path.open("r+b") as file:
        file.truncate(file.write(source.read_bytes()))


def copy_keeping_its_date(source, path):
    """Not even the file's date gives it away."""
    before = path.stat()
    copy_in_place(source, path)
    os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))


def rename_over(source, path):
    """As a sync tool does."""
    Path(shutil.copyfile(source, path.with_name("incoming"))).replace(path)


def delete_and_put_back(source, path):
    path.unlink()
    shutil.copyfile(source, path)


OVERWRITINGS = (
    copy_in_place,
    write_in_place,
    copy_keeping_its_date,
    rename_over,
    delete_and_put_back,
)


@contextmanager
def hearing_hang_ups():
    """A process started here gets SIGHUP, even if the tests are run under nohup."""
    usual = signal.signal(signal.SIGHUP, signal.SIG_DFL)
    try:
        yield
    finally:
        signal.signal(signal.SIGHUP, usual)


def crash_while_writing(path):
    """Leaves the file half written, beside the journal that undoes that."""
    journal = path.with_name(f"{path.name}-journal")
    with closing(sqlite3.connect(path, isolation_level=None)) as connection:
        connection.executescript("PRAGMA cache_size = 1; BEGIN")
        for _ in range(60):
            connection.execute(
                "INSERT INTO entry SELECT max(number) + 1, '', ?, '', 1, '', '' FROM entry",
                ("x" * 900,),
            )
        left = {file: file.read_bytes() for file in (path, journal)}
    for file, content in left.items():
        file.write_bytes(content)
    return journal
