"""The tables of a campaign file. Play never imports this: SQLModel is slow to load."""

import sqlite3

from sqlalchemy import StaticPool, Text
from sqlmodel import Field, SQLModel, create_engine

from recorder.store.rows import APPLICATION_ID, FORMAT_VERSION


class EntryRow(SQLModel, table=True):
    __tablename__ = "entry"

    number: int = Field(primary_key=True, sa_column_kwargs={"autoincrement": False})
    time: str = Field(sa_type=Text)
    line: str = Field(sa_type=Text)
    op: str = Field(sa_type=Text)
    alters: int
    body: str = Field(sa_type=Text)
    hash: str = Field(sa_type=Text)


class SnapshotRow(SQLModel, table=True):
    __tablename__ = "snapshot"

    entry: int = Field(primary_key=True, sa_column_kwargs={"autoincrement": False})
    entry_hash: str = Field(sa_type=Text)
    fold_version: int
    session: int
    checksum: str = Field(sa_type=Text)
    state: str = Field(sa_type=Text)


# INSERT OR REPLACE fires neither of the first two triggers, so the third demands the next number.
TRIGGERS = (
    """CREATE TRIGGER entry_is_never_updated BEFORE UPDATE ON entry
       BEGIN SELECT RAISE(ABORT, 'the log is append-only'); END""",
    """CREATE TRIGGER entry_is_never_deleted BEFORE DELETE ON entry
       BEGIN SELECT RAISE(ABORT, 'the log is append-only'); END""",
    """CREATE TRIGGER entry_takes_the_next_number BEFORE INSERT ON entry
       WHEN NEW.number IS NOT (SELECT coalesce(max(number), 0) + 1 FROM entry)
       BEGIN SELECT RAISE(ABORT, 'the log is append-only'); END""",
)


def create_tables(connection: sqlite3.Connection) -> None:
    engine = create_engine("sqlite://", creator=lambda: connection, poolclass=StaticPool)
    tables = [SQLModel.metadata.tables[name] for name in ("entry", "snapshot")]
    SQLModel.metadata.create_all(engine, tables)
    for trigger in TRIGGERS:
        connection.execute(trigger)
    connection.execute(f"PRAGMA application_id = {APPLICATION_ID}")
    connection.execute(f"PRAGMA user_version = {FORMAT_VERSION}")
