"""Reading and writing a whole log, through the models. Play never imports this."""

import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import islice
from typing import Any

from sqlalchemy import StaticPool, insert
from sqlalchemy.exc import DBAPIError
from sqlmodel import Session, col, create_engine, select

from recorder.store.rows import Row
from recorder.store.store import Store
from recorder.store.tables import EntryRow

_ROWS_AT_ONCE = 500


class _Borrowed:
    """The store's connection. The store alone ends its transaction, after its own checks."""

    def __init__(self, connection: sqlite3.Connection) -> None:
        self._connection = connection

    def __getattr__(self, name: str) -> Any:
        is_the_stores = name in ("commit", "rollback", "close")
        return (lambda: None) if is_the_stores else getattr(self._connection, name)


@contextmanager
def session_in(store: Store) -> Iterator[Session]:
    """Use it within `store.reading` or `store.writing`."""
    borrowed = _Borrowed(store.connection)
    engine = create_engine("sqlite://", creator=lambda: borrowed, poolclass=StaticPool)
    try:
        with Session(engine) as session:
            yield session
            session.flush()
    except DBAPIError as error:
        raise error.orig or error from None  # The store explains SQLite's own errors.


def every_row(store: Store) -> Iterator[Row]:
    with session_in(store) as session:
        query = select(EntryRow).order_by(col(EntryRow.number))
        for entry in session.exec(query.execution_options(yield_per=_ROWS_AT_ONCE)):
            yield Row(*(getattr(entry, column) for column in Row._fields))


def add_rows(store: Store, rows: Iterable[Row]) -> None:
    remaining = iter(rows)
    with session_in(store) as session:
        while some := list(islice(remaining, _ROWS_AT_ONCE)):
            session.exec(insert(EntryRow), params=[row._asdict() for row in some])
            store.has_reached(some[-1])
