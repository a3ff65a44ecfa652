"""Eight seats, and then 32 at once: python -m tests.benchmarks.seats [SIZE...]

`play --serve --seats` runs in a pseudo-terminal, with the GM's seat and seven players' open as
event streams. A line at the prompt, which is the baseline, takes turns with the same from a seat.
"""

import compileall
import itertools
import os
import re
import statistics
import subprocess
import tempfile
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from pathlib import Path
from threading import Barrier

import httpx
import typer

from tests.benchmarks.pages import SIZES, TURNS, enter, listen_to
from tests.benchmarks.speed import ROLLS, ROOT, invent, say
from tests.benchmarks.taps import TAPS
from tests.recorder.terminal.prompt.screen import CREWLOG, Screen
from tests.table import Table

OPEN_SEATS, CROWD = 8, 32


def links_of(table, url):
    seats = table.json("seats")
    return {who: url + path for who, path in {"gm": seats["gm"], **seats["players"]}.items()}


def seat_so_many(table, count):
    for number in range(len(table.json("seats")["players"]), count):
        table.play(f"add Guest{number}x")


def taking_turns(game, screen, client, links):
    by_line, by_tap = [], []
    with ExitStack() as stack:
        arrival = listen_to(links.values(), stack)
        for turn in range(TURNS):
            time.sleep(0.3 + turn % 8 / 200)  # Or every line would meet the server's look in step.
            start, _ = enter(screen, f"kira {TAPS[game]} -m line{turn}x")
            by_line.append(arrival(f"line{turn}x") - start)
            time.sleep(0.3)
            tap, start = {"line": f"kira {TAPS[game]} -m tap{turn}x", "id": turn}, time.time()
            client.post(f"{links['kira']}lines", json=tap).raise_for_status()
            by_tap.append(arrival(f"tap{turn}x") - start)
            screen.shows(f"tap{turn}x")
    line, tap = statistics.median(by_line), statistics.median(by_tap)
    return [f"{line * 1000:.0f}", f"{tap * 1000:.0f}", f"{tap / line:.2f}"]


def all_at_once(table, client, links, line):
    """Each seat posts twice with one id. Gives how many got each status, and the seconds taken."""
    start_together, before = Barrier(len(links)), table.entry

    def post(who):
        start_together.wait()
        tap = {"line": line.format(who=who), "id": line}
        first, again = (client.post(f"{links[who]}lines", json=tap) for _ in range(2))
        assert first.json() == again.json()
        return first.status_code

    start = time.time()
    with ThreadPoolExecutor(len(links)) as pool:
        statuses = Counter(pool.map(post, links))
    seconds = time.time() - start
    assert table.entry == before + statuses[200]
    return [statuses[200], statuses[422], f"{seconds:.1f}"]


def measure(game, size, campaign):
    command = [*CREWLOG, "--campaign", campaign, "play", "--serve", "--seats", "--port", "0"]
    with (
        closing(Table(campaign)) as table,
        closing(Screen(command)) as screen,
        httpx.Client(trust_env=False, timeout=120) as client,
    ):
        url = re.search(r"http://[^/]+", screen.has_line("›").text)[0]
        seat_so_many(table, OPEN_SEATS - 1)
        say("ms to every page", ["a line", "a tap", "ratio"])
        say(f"{game}, {size:,} entries", taking_turns(game, screen, client, links_of(table, url)))
        seat_so_many(table, CROWD)
        players = {who: link for who, link in links_of(table, url).items() if who != "gm"}
        say(f"{len(players)} seats at once", ["recorded", "refused", "seconds"])
        say("a note each", all_at_once(table, client, players, "note {who} is here"))
        if game == "sv":
            table.play("set crew gambits=1")
            say("the last gambit", all_at_once(table, client, players, "{who} hack gambit"))


def main(sizes: list[int] = typer.Argument(None)):  # noqa: B008
    for package in ("recorder", "rules", "exports"):
        compileall.compile_dir(ROOT / package, quiet=1)
    for game, size in itertools.product(ROLLS, sizes or SIZES):
        with tempfile.TemporaryDirectory() as scratch:
            os.environ["XDG_STATE_HOME"] = scratch
            lines, campaign = Path(scratch, "lines.txt"), Path(scratch, "long.crewlog")
            invent(game, size, lines)
            run = [*CREWLOG, "--campaign", campaign, "run", lines]
            subprocess.run(run, stdout=subprocess.DEVNULL, check=True)
            measure(game, size, campaign)


if __name__ == "__main__":
    typer.run(main)
