"""What each costly input takes as a whole process: python -m tests.benchmarks.inputs [WORD]."""

import subprocess
import sys
import tempfile
from pathlib import Path

from tests.oversized import CASES, ENDLESS

CREWLOG = [sys.executable, "-m", "recorder"]
# A child's peak memory starts from its parent's, so a small process stands between.
METER = """
import resource, subprocess, sys
subprocess.run(sys.argv[1:], stdout=sys.stderr)
used = resource.getrusage(resource.RUSAGE_CHILDREN)
print(used.ru_utime + used.ru_stime, used.ru_maxrss / 1024)
"""


def measure(name, line, answer, game, case=None):
    with tempfile.TemporaryDirectory() as folder, Path("/dev/zero").open("rb") as endless:
        subprocess.run([*CREWLOG, "new", "T", "--game", game], cwd=folder, capture_output=True)
        if case:
            case.write(Path(folder))
        command = [sys.executable, "-c", METER, *CREWLOG, *line.split()]
        done = subprocess.run(command, cwd=folder, stdin=endless, capture_output=True, text=True)
    seconds, megabytes = map(float, done.stdout.split())
    wrong = "" if answer in done.stderr else f"  WRONG: {done.stderr[-300:]}"
    print(f"{name:40} {seconds:5.2f} s {megabytes:4.0f} MB{wrong}", flush=True)


def main(word=""):
    for name, case in CASES.items():
        if word in name:
            measure(name, case.line, case.answer, case.game, case)
    for line, answer in ENDLESS.items():
        if word in line:
            measure(line, line, answer, "squad")


if __name__ == "__main__":
    main(*sys.argv[1:])
