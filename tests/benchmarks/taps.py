"""How a tap's cost grows: python -m tests.benchmarks.taps [GAME] [SIZE...]

Every session has secrets. The campaigns take turns, and each figure is set against the smallest.
"""

import compileall
import itertools
import os
import sys
import tempfile
from contextlib import ExitStack
from functools import partial
from pathlib import Path

from recorder.app.outcome import PageSettings
from tests.benchmarks.speed import CREWLOG, ROOT, invent, medians, process, say, timed
from tests.recorder.web.conftest import Served
from tests.table import Table

SIZES = (160, 3_000, 30_000)
TAPS = {"sv": "hack 5", "squad": "stealth 4 4"}
TURNS = 41


class Watched:
    """A campaign with a player's seat, the GM's and the shared page, each following it."""

    def __init__(self, game, path, stack):
        self.game, self.table, self.sizes = game, stack.enter_context(Table(path)), []
        self.table.play("session start", "clock new Unheard 12 --secret")
        self.served = Served(self.table, PageSettings(0, seats=True))
        stack.callback(self.served.stop)
        self.links = [self.served.link_of("kira"), self.served.link_of("gm"), self.served.url]
        self.versions = dict.fromkeys(self.links, "")
        self.ids, self.steps = itertools.count(), itertools.cycle(("+1", "-1"))
        self.catch_up(self.links)

    def catch_up(self, links):
        for link in links:
            answer = self.served.client.get(f"{link}changes?wait&since={self.versions[link]}")
            self.sizes += [answer.num_bytes_downloaded] if self.versions[link] else []
            self.versions[link] = answer.json()["version"]

    def tap(self):
        posted = {"line": f"{TAPS[self.game]} -m tap{next(self.ids)}x", "id": next(self.ids)}
        self.served.client.post(f"{self.links[0]}lines", json=posted).raise_for_status()
        self.catch_up(self.links)

    def secret_tap(self):
        posted = {"line": f"tick unheard {next(self.steps)}", "id": next(self.ids)}
        self.served.client.post(f"{self.links[1]}lines", json=posted).raise_for_status()
        self.catch_up(self.links[1:2])


def report(what, trials, turns):
    seconds = list(medians(trials, turns).values())
    say(f"{what}: ms", (f"{one * 1000:.0f}" for one in seconds))
    say("  over the smallest", (f"{one / seconds[0]:.2f}" for one in seconds))


def measure(game, paths):
    with ExitStack() as stack:
        every = [Watched(game, path, stack) for path in paths]
        report("a tap, to three pages", {w: partial(timed, w.tap) for w in every}, TURNS)
        say("  the most bytes sent to a page", (max(w.sizes) for w in every))
        report(
            "a secret tick, to the GM's seat",
            {w: partial(timed, w.secret_tap) for w in every},
            TURNS,
        )
    lines = {path: partial(process, [*CREWLOG, path, "tick", "unheard"]) for path in paths}
    report("a secret tick, as a whole process", lines, 11)


def main(game="sv", *sizes):
    sizes = list(map(int, sizes)) or SIZES
    for package in ("recorder", "rules", "exports"):
        compileall.compile_dir(ROOT / package, quiet=1)
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["XDG_STATE_HOME"] = str(Path(scratch, "state"))
        for size in sizes:
            invent(game, size, Path(scratch, f"{size}.txt"), with_secrets=True)
        say(game, (f"{size:,}" for size in sizes))
        measure(game, [Path(scratch, f"{size}.invented") for size in sizes])


if __name__ == "__main__":
    main(*sys.argv[1:])
