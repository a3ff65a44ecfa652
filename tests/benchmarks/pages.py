"""Ten open pages: python -m tests.benchmarks.pages [SIZE...]

Two prompts run in pseudo-terminals, on copies of one invented campaign: `play`, which is the
baseline, and `play --serve` with ten pages open. They take turns, so that noise falls on both.
The pages are first bare event streams, as when each phone draws its own; and then pages in
Chromium, which share this machine's cores with the prompt.
"""

import compileall
import itertools
import os
import re
import shutil
import socket
import statistics
import subprocess
import tempfile
import time
from contextlib import ExitStack, closing
from pathlib import Path
from urllib.parse import urlsplit

import typer
from playwright.sync_api import sync_playwright

from tests.benchmarks.speed import ROLLS, ROOT, invent, say
from tests.recorder.terminal.prompt.screen import CREWLOG, Screen
from tests.recorder.web.conftest import QUIET_CHROMIUM

PAGES, TURNS, SIZES = 10, 40, (3_000,)
_marks = (f"mark{number}x" for number in itertools.count())

# When each change to the page has been laid out and is about to be painted.
_WATCH = """() => {
    window.seen = {};
    const note = () => {
        const mark = document.querySelector("#latest .note")?.textContent;
        requestAnimationFrame(() => seen[mark] ??= Date.now() / 1000);
    };
    new MutationObserver(note).observe(document.body, {subtree: 1, childList: 1, characterData: 1});
}"""


def listen_to(links, stack):
    """Gives a function that waits for a mark on every page, and returns when the last had it."""
    listeners = []
    for link in map(urlsplit, links):
        listener = stack.enter_context(socket.create_connection((link.hostname, link.port)))
        listener.sendall(f"GET {link.path}events HTTP/1.1\r\nHost: localhost\r\n\r\n".encode())
        listeners.append(listener)

    def arrival(mark):
        for listener in listeners:
            received = b""
            while not (at := received.find(mark.encode()) + 1) or b"\n\n" not in received[at:]:
                received += listener.recv(1 << 20)
        return time.time()

    return arrival


def streams(url, stack):
    return listen_to([url] * PAGES, stack)


def browsers(url, stack):
    chromium = stack.enter_context(sync_playwright()).chromium
    browser = chromium.launch(executable_path=shutil.which("chromium"), args=QUIET_CHROMIUM)
    pages = [browser.new_page(viewport={"width": 390, "height": 844}) for _ in range(PAGES)]
    for page in pages:
        page.goto(url)
        page.wait_for_selector("#link .live")
        page.evaluate(_WATCH)
    wait = "async mark => { while (!seen[mark]) await new Promise(go => setTimeout(go, 50));"
    return lambda mark: max(page.evaluate(wait + " return seen[mark] }", mark) for page in pages)


def enter(screen, line):
    """When Enter was pressed, and the seconds from then until the answer and the next prompt."""
    screen.type(line).until(lambda: screen.line == f"› {line}")
    received, start = b"", time.time()
    screen.type("\r")
    while not re.search("#[0-9]+ .*›".encode(), received, re.DOTALL):
        received += screen.child.read_nonblocking(65536, 60)
    seconds = time.time() - start
    screen.feed(received)
    return start, seconds


def measure(game, campaign, open_pages):
    with ExitStack() as stack:
        alone, serving = (
            stack.enter_context(
                closing(Screen([*CREWLOG, "--campaign", shutil.copy(campaign, copy), *command]))
            ).has_line("›")
            for copy, command in (
                (campaign.with_name(f"alone-{open_pages.__name__}"), ["play"]),
                (
                    campaign.with_name(f"served-{open_pages.__name__}"),
                    ["play", "--serve", "--port", "0"],
                ),
            )
        )
        arrival = open_pages(re.search(r"http://\S+", serving.text)[0], stack)
        bare, beside, delays = [], [], []
        for turn in range(TURNS):
            mark = next(_marks)
            line = f"{ROLLS[game]} -m {mark}"
            bare.append(enter(alone, line)[1])
            time.sleep(turn % 8 / 200)  # Or every line would meet the server's look in step.
            start, seconds = enter(serving, line)
            beside.append(seconds)
            delays.append(arrival(mark) - start)
            time.sleep(0.3)
    baseline, prompt = statistics.median(bare), statistics.median(beside)
    figures = statistics.median(delays), max(delays), baseline, prompt
    return [*(f"{seconds * 1000:.1f}" for seconds in figures), f"{prompt / baseline:.2f}"]


def main(sizes: list[int] = typer.Argument(None)):  # noqa: B008
    for package in ("recorder", "rules", "exports"):
        compileall.compile_dir(ROOT / package, quiet=1)
    say("ms from Enter", ["all pages", "at worst", "play", "with pages", "ratio"])
    for game, size in itertools.product(ROLLS, sizes or SIZES):
        with tempfile.TemporaryDirectory() as scratch:
            os.environ["XDG_STATE_HOME"] = scratch
            lines, campaign = Path(scratch, "lines.txt"), Path(scratch, "long.crewlog")
            invent(game, size, lines)
            run = [*CREWLOG, "--campaign", campaign, "run", lines]
            subprocess.run(run, stdout=subprocess.DEVNULL, check=True)
            for pages in (streams, browsers):
                say(f"{game}, {size:,} entries, {pages.__name__}", measure(game, campaign, pages))


if __name__ == "__main__":
    typer.run(main)
