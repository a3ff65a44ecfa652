"""The long run of the reliability tests: python -m tests.benchmarks.reliability"""

import tempfile
from pathlib import Path

from hypothesis import HealthCheck, settings
from hypothesis.stateful import run_state_machine_as_test

from tests.cli.test_fuzz import fuzz_lines
from tests.invented import OPENINGS
from tests.recorder.crashes import kill_writers, race_writers
from tests.recorder.machine import Corrections
from tests.table import Table

MACHINE_RUNS, MACHINE_STEPS = 500, 50
FILES, KILLS_PER_FILE = 20, 50
RACES, WRITERS, LINES = 10, 8, 100
FUZZ_SEEDS, FUZZ_LINES = 50, 1000


def main():
    long_run = settings(
        max_examples=MACHINE_RUNS,
        stateful_step_count=MACHINE_STEPS,
        derandomize=True,
        database=None,
        deadline=None,
        suppress_health_check=list(HealthCheck),
    )
    run_state_machine_as_test(Corrections, settings=long_run)
    print(f"state machine: {MACHINE_RUNS} campaigns, {Corrections.accepted_lines:,} entries")

    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        results = [kill_writers(folder / f"kill{n}", KILLS_PER_FILE, seed=n) for n in range(FILES)]
        acknowledged, journals = map(sum, zip(*results, strict=True))
        print(
            f"kills: {FILES * KILLS_PER_FILE:,}, {journals} of them inside a write;"
            f" all {acknowledged:,} acknowledged entries kept"
        )
        winners = [race_writers(folder / f"race{n}", WRITERS, LINES) for n in range(RACES)]
        assert winners == [1] * RACES
        print(f"races: {RACES} of {WRITERS} writers; {RACES * WRITERS * LINES:,} lines landed once")
        for game in OPENINGS:
            for seed in range(FUZZ_SEEDS):
                table = Table(folder / f"{game}{seed}", game)
                with table.desk:
                    fuzz_lines(table, game, seed, FUZZ_LINES)
        print(f"fuzzing: {len(OPENINGS) * FUZZ_SEEDS * FUZZ_LINES:,} mangled lines, no crash")


if __name__ == "__main__":
    main()
