"""Keeping a line from the network away from this machine's files, however it names them."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from rules.errors import Forbidden

_IS_UP = ContextVar("is_up", default=False)


@contextmanager
def fenced() -> Iterator[None]:
    before = _IS_UP.set(True)
    try:
        yield
    finally:
        _IS_UP.reset(before)


def is_fenced() -> bool:
    return _IS_UP.get()


def out_of_reach() -> Forbidden:
    return Forbidden("A seat cannot use the host's files.", "The GM can, at the terminal.")
