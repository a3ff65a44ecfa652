"""The memory that printing may take, and what is said when it runs out."""

import mmap
import sys
from collections.abc import Iterator
from contextlib import contextmanager

from rules.errors import Problem

_HEADROOM = 40 * 2**20
# Pillow, zlib and the system say these when they cannot get memory.
_MEMORY_FAILURES = ("codec configuration error", "out of memory", "allocate memory")


@contextmanager
def minding_memory(way_out: str) -> Iterator[None]:
    try:
        yield
    except Exception as error:
        if not is_lack_of_memory(error):
            raise
        # The traceback's frames hold the pages, and reporting the error needs memory too.
        error.__traceback__ = None
        raise Problem("The memory ran out while printing.", way_out) from None


def check_headroom() -> None:
    """Pango ends the process when it cannot get memory, so find out first, while we can say so."""
    if memory_limit() is not None:
        mmap.mmap(-1, _HEADROOM, access=mmap.ACCESS_COPY).close()


def is_lack_of_memory(error: BaseException) -> bool:
    if isinstance(error, Problem):
        return False
    return isinstance(error, MemoryError) or any(text in str(error) for text in _MEMORY_FAILURES)


def memory_limit() -> int | None:
    """This process's memory limit in bytes, if it has one."""
    if sys.platform == "win32":
        return None
    import resource

    limits = (resource.getrlimit(kind)[0] for kind in (resource.RLIMIT_AS, resource.RLIMIT_DATA))
    return min((limit for limit in limits if limit != resource.RLIM_INFINITY), default=None)
