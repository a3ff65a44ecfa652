"""Running the bot beside the prompt or the page. The child writes what the GM should know."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from threading import Thread
from typing import IO

import msgspec

from recorder.app.children import Parent, child_running
from rules.errors import Problem


@contextmanager
def bot_in_a_child(campaign: Path, warn: Callable[[str], None]) -> Iterator[None]:
    """`warn` is called from other threads."""

    def pass_on(output: IO[bytes]) -> None:
        with suppress(ValueError):  # The output is closed when the GM leaves.
            for line in output:
                warn(msgspec.json.decode(line, type=str))

    def stopped_early(status: int) -> None:
        warn(
            "The Discord bot has stopped. Play goes on here, and the channel catches up next time."
        )

    with child_running(__name__, str(campaign), stopped_early=stopped_early) as output:
        Thread(target=pass_on, args=[output], daemon=True).start()
        yield


def _main(campaign: str) -> None:
    parent = Parent()
    from recorder.bot.running import run_bot

    try:
        run_bot(Path(campaign), parent.tell, parent.when_gone)
    except Problem as problem:
        parent.tell(f"{problem.message} {problem.hint}".strip())


if __name__ == "__main__":
    _main(*sys.argv[1:])
