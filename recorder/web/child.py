"""Serving the page from a process of its own. The child writes its links, or its problem."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

import msgspec

from recorder.app.children import Parent, child_running
from recorder.app.outcome import PageSettings
from recorder.web.addresses import Links
from rules.errors import Problem

if TYPE_CHECKING:
    from recorder.web.server import Server


@contextmanager
def served_by_a_child(
    campaign: Path, settings: PageSettings, warn: Callable[[str], None]
) -> Iterator[Links]:
    """`warn` is called, from another thread, if the server stops before it is told to."""

    def stopped_early(status: int) -> None:
        warn(
            f"The page's server has stopped (status {status}), so no phone follows the game."
            " `quit` and start again; the links stay the same."
        )

    arguments = str(campaign), msgspec.json.encode(settings).decode()
    with child_running(__name__, *arguments, stopped_early=stopped_early) as output:
        yield _links(output.readline())


def _links(line: bytes) -> Links:
    if not line:
        raise Problem("The page's server stopped as it started.", "Try `crewlog serve` alone.")
    answer = msgspec.json.decode(line, type=Links | tuple[str, str])
    if isinstance(answer, Links):
        return answer
    raise Problem(*answer)


def _main(campaign: str, settings: str) -> None:
    parent = Parent()
    from recorder.web.server import serve_page

    def started(server: "Server") -> None:
        parent.tell(server.listener.links)
        parent.when_gone(server.stop)

    try:
        # Trouble with the file is not reported from here: the prompt will meet it too.
        serve_page(
            Path(campaign),
            msgspec.json.decode(settings, type=PageSettings),
            started,
            lambda _: None,
        )
    except Problem as problem:
        parent.tell((problem.message, problem.hint))


if __name__ == "__main__":
    _main(*sys.argv[1:])
