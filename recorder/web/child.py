"""Serving the page from a process of its own, so that rendering never takes the prompt's time.

The child writes one line, its links or its problem, and serves until its standard input
closes. So it stops when the prompt does, however that ends.
"""

import os
import subprocess
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from threading import Thread
from typing import TYPE_CHECKING

import msgspec

from recorder.app.outcome import PageSettings
from recorder.web.addresses import Links
from rules.errors import Problem

if TYPE_CHECKING:
    from recorder.web.server import Server

_GRACE_SECONDS = 5


@contextmanager
def served_by_a_child(
    campaign: Path, settings: PageSettings, warn: Callable[[str], None]
) -> Iterator[Links]:
    """`warn` is called, from another thread, if the server stops before it is told to."""
    # -P keeps the current folder off the path, since it may have its own `templates` or `rules`.
    command = [sys.executable, "-P", "-m", __name__, str(campaign)]
    child = subprocess.Popen(
        [*command, msgspec.json.encode(settings).decode()],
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
            warn(
                f"The page's server has stopped (status {status}), so no phone follows the game."
                " `quit` and start again; the links stay the same."
            )

    with child:
        assert child.stdin and child.stdout
        try:
            links = _links(child.stdout.readline())
            Thread(target=watch, daemon=True).start()
            yield links
        finally:
            is_wanted = False
            child.stdin.close()
            with suppress(subprocess.TimeoutExpired):
                child.wait(_GRACE_SECONDS)
            child.kill()


def _links(line: bytes) -> Links:
    if not line:
        raise Problem("The page's server stopped as it started.", "Try `crewlog serve` alone.")
    answer = msgspec.json.decode(line, type=Links | tuple[str, str])
    if isinstance(answer, Links):
        return answer
    raise Problem(*answer)


def _main(campaign: str, settings: str) -> None:
    from recorder.web.server import serve_page

    # Move standard input to another descriptor. On Windows, a library that looks at it while
    # loading would wait for our read.
    from_the_parent = os.dup(sys.stdin.fileno())
    os.dup2(os.open(os.devnull, os.O_RDONLY), sys.stdin.fileno())

    def answer(value: object) -> None:
        os.write(sys.stdout.fileno(), msgspec.json.encode(value) + b"\n")

    def stop_with_the_parent(server: "Server") -> None:
        os.read(from_the_parent, 1)
        server.stop()

    def started(server: "Server") -> None:
        answer(server.listener.links)
        Thread(target=stop_with_the_parent, args=[server], daemon=True).start()

    try:
        # Trouble with the file is not reported from here: the prompt will meet it too.
        serve_page(
            Path(campaign),
            msgspec.json.decode(settings, type=PageSettings),
            started,
            lambda _: None,
        )
    except Problem as problem:
        answer((problem.message, problem.hint))


if __name__ == "__main__":
    _main(*sys.argv[1:])
