"""The long run of the reliability tests: python -m tests.benchmarks.reliability [PART...]"""

import os
import sys
import tempfile
import time
from collections import Counter
from multiprocessing import Pool
from pathlib import Path

from hypothesis import HealthCheck, settings
from hypothesis.stateful import run_state_machine_as_test

from tests.invented import OPENINGS
from tests.recorder.app.test_fuzz import fuzz_lines
from tests.recorder.campaign.machine import Corrections
from tests.recorder.keeping.merging.forks import fork_and_merge
from tests.recorder.store import crashes
from tests.table import Table

MACHINE_RUNS, MACHINE_STEPS = 100, 50
KILLS, HANG_UPS, OVERWRITINGS, COLLISIONS = 10_000, 2_000, 1_000, 1_000
MERGE_KILLS, FORK_SEEDS = 700, 40
ROUNDS_PER_FILE = 25
"""The whole file is audited after each round, so it is kept short."""
RACES, WRITERS, LINES = 10, 32, 100
FUZZ_SEEDS, FUZZ_LINES = 17, 1000


def in_new_files(trial, rounds):
    """The trial's result for each file."""
    for seed in range(rounds // ROUNDS_PER_FILE):
        with tempfile.TemporaryDirectory() as folder:
            yield trial(Path(folder, "trial.crewlog"), ROUNDS_PER_FILE, seed)


def kills():
    acknowledged, journals = map(sum, zip(*in_new_files(crashes.kill_writers, KILLS), strict=True))
    return f"{KILLS:,}, {journals:,} of them inside a write; all {acknowledged:,} entries kept"


def hangups():
    acknowledged = sum(in_new_files(crashes.hang_up_on_writers, HANG_UPS))
    return f"{HANG_UPS:,}, nothing left behind; all {acknowledged:,} entries kept"


def overwritings():
    refused = sum(in_new_files(crashes.overwrite_between_lines, OVERWRITINGS))
    assert refused == OVERWRITINGS
    return f"{refused:,} between lines, all noticed and all merged back"


def collisions():
    fates = sum(in_new_files(crashes.overwrite_during_lines, COLLISIONS), Counter())
    rows = (f"\n  {way}, {fate}: {times}" for (way, fate), times in sorted(fates.items()))
    return f"{COLLISIONS:,} overwritings during lines, all mended by merge:{''.join(rows)}"


def merge_kills():
    return dict(sum(in_new_files(crashes.kill_merges, MERGE_KILLS), Counter()))


def forks():
    runs = [(game, seed) for seed in range(FORK_SEEDS) for game in OPENINGS]
    with Pool() as pool:
        return dict(sum(pool.starmap(fork_a_campaign, runs, chunksize=1), Counter()))


def fork_a_campaign(game, seed):
    with tempfile.TemporaryDirectory() as folder:
        return fork_and_merge(Path(folder), game, seed)


def races():
    for _ in range(RACES):
        with tempfile.TemporaryDirectory() as folder:
            assert crashes.race_writers(Path(folder, "race.crewlog"), WRITERS, LINES) == 1
    return f"{RACES} of {WRITERS} writers; {RACES * WRITERS * LINES:,} lines landed once"


def machine():
    long_run = settings(
        max_examples=MACHINE_RUNS,
        stateful_step_count=MACHINE_STEPS,
        derandomize=True,
        database=None,
        deadline=None,
        suppress_health_check=list(HealthCheck),
    )
    accepted = []
    for game in OPENINGS:
        run_state_machine_as_test(lambda game=game: Corrections(game, accepted), settings=long_run)
    return f"{len(OPENINGS) * MACHINE_RUNS} campaigns, {len(accepted):,} entries"


def fuzz_a_campaign(game, seed):
    with (
        tempfile.TemporaryDirectory() as folder,
        Table(Path(folder, "fuzz.crewlog"), game) as table,
    ):
        fuzz_lines(table, game, seed, FUZZ_LINES)


def fuzzing():
    runs = [(game, seed) for seed in range(FUZZ_SEEDS) for game in OPENINGS]
    with Pool() as pool:
        pool.starmap(fuzz_a_campaign, runs, chunksize=1)
    return f"{len(runs) * FUZZ_LINES:,} mangled lines, no crash"


PARTS = {
    part.__name__: part
    for part in (
        kills,
        hangups,
        overwritings,
        collisions,
        merge_kills,
        forks,
        races,
        machine,
        fuzzing,
    )
}

if __name__ == "__main__":
    state = tempfile.TemporaryDirectory()
    os.environ["XDG_STATE_HOME"] = state.name
    for name in sys.argv[1:] or PARTS:
        start = time.monotonic()
        result = PARTS[name]()
        print(f"{name} ({time.monotonic() - start:.0f} s): {result}", flush=True)
