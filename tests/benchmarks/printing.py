"""Times the printing commands as whole processes, against WeasyPrint printing one line.

python tests/benchmarks/printing.py [--rounds N]

It needs a system with `wait4`: Linux or macOS.
"""

import argparse
import os
import random
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

ENTRIES_IN_A_SESSION = 150
BOOK_SIZES = (10, 20, 30)
CREW = {"Kira": "pilot", "Dex": "muscle", "Ore": "stitch", "Sol": "scoundrel"}
ACTIONS = ("hack", "helm", "scrap", "skulk", "sway", "study", "rig", "doctor")
WORDS = "the a hatch guard signal engine quietly under behind cargo through lights talks runs"
BASELINE = "import weasyprint; weasyprint.HTML(string='<p>One line').write_pdf('line.pdf')"


def session(number, chance):
    """Three lines in five are rolls, and most lines have a sentence of story."""

    def story():
        return " ".join(chance.choices(WORDS.split(), k=chance.randint(5, 14))).capitalize()

    lines = [f"session start Evening {number}", f"job start Job{number}", "clock new Alarm 8"]
    while len(lines) < ENTRIES_IN_A_SESSION - 4:
        who, kind = chance.choice(list(CREW)), chance.random()
        if len(lines) % 25 == 3:
            lines.append(f"scene {story()[:30]}")
        elif kind < 0.55:
            position = chance.choice(("controlled", "risky", "risky", "desperate"))
            faces = " ".join(str(chance.randint(1, 6)) for _ in range(chance.randint(2, 4)))
            lines.append(f'{who} {chance.choice(ACTIONS)} {position} {faces} -m "{story()}"')
        elif kind < 0.65:
            lines.append(f"resist {who} prowess {chance.randint(1, 6)} {chance.randint(1, 6)}")
        elif kind < 0.8:
            lines.append(f'complication minor --clock alarm -m "{story()}"')
        elif kind < 0.9:
            lines.append(f"note {story()}. {story()}.")
        else:
            lines.append(f"stress {who} -3")
    return [*lines, "job end", "payoff 4", "clock close alarm", "session end"]


def campaign_lines(sessions):
    chance = random.Random(1)
    lines = ["new Benchmark --game sv", "house dice=loose", "set crew ship=stardancer"]
    lines += [f"add {name} playbook={playbook} items=Rope,Torch" for name, playbook in CREW.items()]
    return lines + [line for n in range(1, sessions + 1) for line in session(n, chance)]


def measure(folder, *arguments):
    """Seconds, and peak megabytes. Bytecode is kept, in the scratch folder."""
    environment = {k: v for k, v in os.environ.items() if not k.startswith(("CREWLOG", "PYTHOND"))}
    environment["PYTHONPYCACHEPREFIX"] = str(folder / "bytecode")
    start = time.perf_counter()
    process = subprocess.Popen(
        [sys.executable, *arguments], cwd=folder, env=environment, stdout=subprocess.DEVNULL
    )
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"Failed: {arguments}")
    return time.perf_counter() - start, usage.ru_maxrss / (
        2**20 if sys.platform == "darwin" else 1024
    )


def crewlog(sessions, *words):
    return "-m", "recorder", "--campaign", f"{sessions}.crewlog", *words


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--rounds", type=int, default=7)
    rounds = parser.parse_args().rounds
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        for sessions in (1, *BOOK_SIZES):
            (folder / "lines.txt").write_text("\n".join(campaign_lines(sessions)), "utf-8")
            measure(folder, *crewlog(sessions, "run", "lines.txt"))
        short = {
            "WeasyPrint, one line": ("-c", BASELINE),
            "sheet": crewlog(1, "sheet", "kira"),
            "sheet, after 30 sessions": crewlog(30, "sheet", "kira"),
            "recap": crewlog(1, "recap"),
            "recap, after 30 sessions": crewlog(30, "recap"),
        }
        # They take turns, so that a busy moment slows them all. The first round compiles.
        runs = [{k: measure(folder, *a) for k, a in short.items()} for _ in range(rounds + 1)][1:]
        results = {
            label: [statistics.median(run[label][n] for run in runs) for n in (0, 1)]
            for label in short
        }
        for sessions in BOOK_SIZES:
            results[f"book of {sessions} sessions"] = measure(folder, *crewlog(sessions, "book"))
    floor = results["WeasyPrint, one line"][0]
    for label, (seconds, megabytes) in results.items():
        print(f"{label:28}{seconds:8.2f} s{seconds / floor:8.2f} times{megabytes:7.0f} MB")


if __name__ == "__main__":
    main()
