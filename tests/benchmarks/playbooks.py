"""What a whole Foundry system costs: python -m tests.benchmarks.playbooks GAME SYSTEM PLAYBOOK

SYSTEM is the folder or the zip of one that you have downloaded. Two campaigns have the same
evening, one with it loaded, and whole processes take turns on them.
"""

import statistics
import tempfile
from pathlib import Path

import typer

from tests.benchmarks.printing import BASELINE, crewlog, measure

ROLLS, SHEETS = 61, 11


def medians(folder, rounds, *commands):
    runs = [[measure(folder, *one)[0] for one in commands] for _ in range(rounds + 1)][1:]
    return [statistics.median(times) for times in zip(*runs, strict=True)]


def main(game: str, system: Path, playbook: str):
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        cast = [f"add {who} playbook={playbook}" for who in ("Kira", "Dex", "Sol", "Ore")]
        evening = [*cast, *["kira sway", "dex study: Reads the room"] * 40]
        for campaign, loading in (("bare", []), ("loaded", [f'games load "{system.resolve()}"'])):
            lines = [f"new Benchmark --game {game}", *loading, *evening]
            (folder / "lines.txt").write_text("\n".join(lines), "utf-8")
            measure(folder, *crewlog(campaign, "run", "lines.txt"))
        rolls = (crewlog(campaign, "kira", "sway") for campaign in ("bare", "loaded"))
        bare, loaded = medians(folder, ROLLS, *rolls)
        print(f"A roll: {loaded:.3f} s, {loaded / bare:.3f} times one with no system")
        sheets = (("sheet", "kira"), ("sheet", "--blank", playbook))
        printing = (crewlog("loaded", *words) for words in sheets)
        floor, *times = medians(folder, SHEETS, ("-c", BASELINE), *printing)
        for words, seconds in zip(sheets, times, strict=True):
            print(
                f"{' '.join(words)}: {seconds:.2f} s, {seconds / floor:.2f} times the one-line page"
            )


if __name__ == "__main__":
    typer.run(main)
