"""How much the random and the exhaustive tests try. CREWLOG_THOROUGH=1 runs them in full."""

import os

THOROUGH = os.environ.get("CREWLOG_THOROUGH", "") not in ("", "0")


def sized(quick, thorough):
    return thorough if THOROUGH else quick


def one_in(step, items, start=0):
    """All of them in a thorough run, and otherwise an even sample."""
    return list(items)[sized(start % step, 0) :: sized(step, 1)]
