"""The Discord bot against a seat: python -m tests.benchmarks.bot [SIZE]

Two copies of a campaign with secrets take turns. The bot runs on simcord, so no network is timed.
"""

import itertools
import os
import shutil
import sys
import tempfile
import time
from contextlib import ExitStack, closing
from functools import partial
from pathlib import Path

from tests.benchmarks.speed import invent, medians, say, timed
from tests.benchmarks.taps import TAPS, TURNS, Watched
from tests.recorder.bot.simulated import Server
from tests.table import Table


class Stamped(list):
    """simcord's list of requests, which notes when the latest post was made."""

    def append(self, request):
        super().append(request)
        if request.method == "POST" and request.path.endswith("/messages"):
            self.posted_at = time.perf_counter()


def measure(game, path, stack):
    table = stack.enter_context(Table(Path(shutil.copy(path, path.with_suffix(".copy")))))
    table.play("session start")
    seat, server = Watched(game, path, stack), stack.enter_context(closing(Server(table, "kira")))
    server.seated()
    database = lambda: server.bot.table.follower.handle.file.store.database  # noqa: E731
    server.bot.thread.wait_for(lambda: (database().settings.pop(), database().close()))
    server.env.backend.http_requests = requests = Stamped()
    numbers = itertools.count()

    def interaction():
        server.wait()
        start = time.perf_counter()
        server.do("kira", f"{TAPS[game]} -m line{next(numbers)}x")
        return requests.posted_at - start

    seat.links = seat.links[:1]
    times = medians({"bot": interaction, "seat": partial(timed, seat.tap)}, TURNS)
    return [*(f"{one * 1000:.0f}" for one in times.values()), f"{times['bot'] / times['seat']:.2f}"]


def main(size=3000):
    say("ms", ("to the post", "to the page", "ratio"))
    for game in TAPS:
        with tempfile.TemporaryDirectory() as scratch, ExitStack() as stack:
            os.environ["XDG_STATE_HOME"] = str(Path(scratch, "state"))
            invent(game, int(size), Path(scratch, "lines.txt"), with_secrets=True)
            say(game, measure(game, Path(scratch, "lines.invented"), stack))


if __name__ == "__main__":
    main(*sys.argv[1:])
