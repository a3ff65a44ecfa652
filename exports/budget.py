"""The time and the memory that printing may take, and what is said when they run out."""

import mmap
import signal
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from types import FrameType

from exports.template_folder import WAY_OUT
from rules.errors import Problem, Refusal

_SECONDS = 2.5
_SECONDS_PER_CHARACTER = 1e-4
_BYTES = 250 * 2**20
_BYTES_PER_CHARACTER = 2000
"""Each allowance is several times what the built-in styles take for a character of HTML."""
_SECONDS_BETWEEN_LOOKS = 0.05
_HEADROOM = 40 * 2**20
# Pillow, zlib and the system say these when they cannot get memory.
_MEMORY_FAILURES = ("codec configuration error", "out of memory", "allocate memory")


class _Overspent(BaseException):
    """Not an Exception, since WeasyPrint catches those in many places and goes on."""


@contextmanager
def watching(folder: Path | None, size: Callable[[], int]) -> Iterator[None]:
    """Stop the block if a table's own styles make it take far more than it should.

    `size` gives the work so far, in characters of HTML.
    """
    on_main_thread = threading.current_thread() is threading.main_thread()
    if folder is None or sys.platform == "win32" or not on_main_thread:
        yield
        return
    start, memory = time.thread_time(), _peak_memory()

    def look(_: int, frame: FrameType | None) -> None:
        if frame and (frame.f_code.co_name == "__del__" or "weakref" in frame.f_code.co_filename):
            return  # Python would print what is raised there, and go on.
        too_slow = time.thread_time() - start > _SECONDS + _SECONDS_PER_CHARACTER * size()
        if too_slow or _peak_memory() - memory > _BYTES + _BYTES_PER_CHARACTER * size():
            raise _Overspent

    before = signal.signal(signal.SIGVTALRM, look)
    try:
        signal.setitimer(signal.ITIMER_VIRTUAL, _SECONDS_BETWEEN_LOOKS, _SECONDS_BETWEEN_LOOKS)
        try:
            yield
        finally:
            signal.setitimer(signal.ITIMER_VIRTUAL, 0)
    except (_Overspent, Exception) as error:
        if isinstance(error, Problem) or _is_lack_of_memory(error):
            raise
        raise Refusal(
            f"The templates in {folder} {_fault(error)}.",
            f"Look for an outsized length or count, or an @import of itself. {WAY_OUT}",
        ) from None
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
        signal.signal(signal.SIGVTALRM, before)


def _fault(error: BaseException) -> str:
    if isinstance(error, _Overspent | RecursionError):
        return "took too much time or memory to lay out, and were stopped"
    return f"could not be laid out ({type(error).__name__}: {str(error)[:200]})"


@contextmanager
def minding_memory(way_out: str) -> Iterator[None]:
    try:
        yield
    except Exception as error:
        if not _is_lack_of_memory(error):
            raise
        error.__traceback__ = None  # Its frames hold the pages, and answering needs memory too.
        raise Problem("The memory ran out while printing.", way_out) from None


def check_headroom() -> None:
    """Pango ends the process when it cannot get memory, so find out first, while we can say so."""
    if memory_limit() is not None:
        mmap.mmap(-1, _HEADROOM, access=mmap.ACCESS_COPY).close()


def _is_lack_of_memory(error: BaseException) -> bool:
    if isinstance(error, Problem):
        return False
    return isinstance(error, MemoryError) or any(text in str(error) for text in _MEMORY_FAILURES)


def memory_limit() -> int | None:
    """In bytes, if the system holds this process to one."""
    if sys.platform == "win32":
        return None
    import resource

    limits = (resource.getrlimit(kind)[0] for kind in (resource.RLIMIT_AS, resource.RLIMIT_DATA))
    return min((limit for limit in limits if limit != resource.RLIM_INFINITY), default=None)


def _peak_memory() -> int:
    if sys.platform == "win32":
        return 0
    import resource

    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return peak if sys.platform == "darwin" else peak * 1024
