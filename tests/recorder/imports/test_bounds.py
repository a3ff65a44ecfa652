"""Costly input ends in a result or a refusal. Its cost is counted in calls, and never timed."""

import cProfile
import io
import sys
from pathlib import Path

import pytest

from tests.effort import quick_run_takes
from tests.needs import needs_devices
from tests.oversized import CASES, ENDLESS

MOST_CALLS = 12_000_000
"""A cost that no machine's speed changes. It is a few seconds' work."""


def counting_calls(function, *arguments):
    with cProfile.Profile() as profile:
        result = function(*arguments)
    return result, sum(entry.callcount for entry in profile.getstats())


@quick_run_takes(12)
@pytest.mark.parametrize("name", CASES)
def test_a_costly_file_is_taken_or_refused_with_the_cause(open_table, tmp_path, name):
    case = CASES[name]
    table = open_table(case.game)
    case.write(tmp_path)
    (status, out, errors), calls = counting_calls(table.shell, *case.line.split())
    Path(case.line.split()[-1]).unlink()
    assert case.answer in out + errors
    assert calls < MOST_CALLS
    if status:
        assert table.entry == 1


def test_the_count_of_calls_grows_with_the_work(table):
    def calls_for(names):
        Path("a.csv").write_text("name\n" + "\n".join(f"Pilot{n}x" for n in range(names)))
        return counting_calls(table.shell, "import", "a.csv", "--dry-run")[1]

    calls_for(1)
    assert calls_for(100) > 3 * calls_for(10)


@needs_devices
@pytest.mark.parametrize("line", ENDLESS)
def test_endless_input_is_refused_by_its_size(squad, monkeypatch, line):
    with Path("/dev/zero").open("rb") as endless:
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(endless))
        assert f"larger than {ENDLESS[line]}" in squad.refuse(line)


def test_a_log_that_goes_wrong_is_refused_at_that_line(open_table, table):
    table.play("add Kira", "export -o a.jsonl")
    with Path("a.jsonl").open("a") as log:
        log.write("not an entry\n" * 1000)
    assert "line 3" in open_table(name="new.crewlog").shell("import", "a.jsonl")[2]
