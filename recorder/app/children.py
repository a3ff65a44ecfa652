"""Running a server or a bot in a process of its own, so that it never takes the prompt's time.

The child writes lines of JSON, and runs until its standard input closes. So it stops when its
parent does, however that ends.
"""

import os
import subprocess
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from threading import Thread
from typing import IO

import msgspec

_GRACE_SECONDS = 5


@contextmanager
def child_running(
    module: str, *arguments: str, stopped_early: Callable[[int], None]
) -> Iterator[IO[bytes]]:
    """Yield the child's output. `stopped_early` gets its status, on another thread."""
    child = subprocess.Popen(
        # -P keeps the current folder off the path, since it may have a `templates` or a `rules`.
        [sys.executable, "-P", "-m", module, *arguments],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        # Ctrl-C at the prompt must not reach the child.
        start_new_session=True,
        creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
    )
    is_wanted = True

    def watch() -> None:
        status = child.wait()
        if is_wanted:
            stopped_early(status)

    with child:
        assert child.stdin and child.stdout
        try:
            Thread(target=watch, daemon=True).start()
            yield child.stdout
        finally:
            is_wanted = False
            child.stdin.close()
            with suppress(subprocess.TimeoutExpired):
                child.wait(_GRACE_SECONDS)
            child.kill()


class Parent:
    """The parent, as its child sees it. Make it before any library is loaded."""

    def __init__(self) -> None:
        # On Windows, a library that looks at standard input while loading would wait for our read.
        self._from_the_parent = os.dup(sys.stdin.fileno())
        os.dup2(os.open(os.devnull, os.O_RDONLY), sys.stdin.fileno())

    def tell(self, value: object) -> None:
        with suppress(OSError):  # The parent has gone.
            os.write(sys.stdout.fileno(), msgspec.json.encode(value) + b"\n")

    def when_gone(self, stop: Callable[[], object]) -> None:
        """`stop` is called from another thread."""

        def wait() -> None:
            os.read(self._from_the_parent, 1)
            stop()

        Thread(target=wait, daemon=True).start()
