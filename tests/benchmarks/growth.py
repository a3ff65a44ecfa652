"""How cost grows with a campaign: python -m tests.benchmarks.growth [GAME] [SMALLER SIZE]

Each session adds an NPC, a place and a thread. The larger campaign has ten times the entries.
"""

import compileall
import os
import sys
import tempfile
from pathlib import Path

from tests.benchmarks.speed import CREWLOG, ROOT, invent, peak_megabytes, say

BOOKS_SHARE = 10
"""A book is of campaigns so many times smaller, since one volume holds about 12,000 entries."""


def made(game, size, folder):
    lines, campaign = folder / f"{size}.txt", folder / f"{size}.crewlog"
    invent(game, size, lines)
    return campaign, peak_megabytes([*CREWLOG, campaign, "run", lines])


def main(game="sv", smaller="3000"):
    for package in ("recorder", "rules", "exports"):
        compileall.compile_dir(ROOT / package, quiet=1)
    figures = {name: [] for name in ("run", "vault", "recap --who", "session start", "book")}
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        os.environ["XDG_STATE_HOME"] = str(folder / "state")
        for size in (int(smaller), 10 * int(smaller)):
            campaign, running = made(game, size, folder)
            figures["run"].append(running)
            story = ["recap --who", "kira", "-o", folder / f"story-{size}.md"]
            for name, *rest in (["vault", folder / f"vault-{size}"], story, ["session start"]):
                figures[name].append(peak_megabytes([*CREWLOG, campaign, *name.split(), *rest]))
            (folder / f"book-{size}").mkdir()
            campaign, _ = made(game, size // BOOKS_SHARE, folder / f"book-{size}")
            book = [*CREWLOG, campaign, "book", "-o", campaign.with_suffix(".pdf")]
            figures["book"].append(peak_megabytes(book))
    say(game, ("smaller", "larger", "ratio", "its memory"))
    for name, ((small, _), (large, memory)) in figures.items():
        say(name, (f"{small:.2f} s", f"{large:.2f} s", f"{large / small:.1f}", f"{memory:.0f} MB"))


if __name__ == "__main__":
    main(*sys.argv[1:])
