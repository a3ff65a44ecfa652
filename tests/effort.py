"""How much the random and the exhaustive tests try. CREWLOG_THOROUGH=1 runs them in full."""

import os
import zlib
from collections import defaultdict

import pytest

THOROUGH = os.environ.get("CREWLOG_THOROUGH", "") not in ("", "0")


def sized(quick, thorough):
    return thorough if THOROUGH else quick


def one_in(step, items, start=0):
    """All of them in a thorough run, and otherwise an even sample."""
    return list(items)[sized(start % step, 0) :: sized(step, 1)]


def quick_run_takes(number):
    """Marks a test whose cases repeat one check, over games, papers or seeds."""
    return pytest.mark.quick_run_takes(number)


def left_out_of_a_quick_run(tests):
    """The cases that `quick_run_takes` leaves out. Each test starts its sample at another case."""
    cases = defaultdict(list)
    for test in tests if not THOROUGH else ():
        if mark := test.get_closest_marker("quick_run_takes"):
            cases[test.nodeid.partition("[")[0], mark.args[0]].append(test)
    for (name, number), every in cases.items():
        start = zlib.crc32(name.encode())
        taken = {(start + n * len(every) // number) % len(every) for n in range(number)}
        yield from (test for at, test in enumerate(every) if at not in taken)
