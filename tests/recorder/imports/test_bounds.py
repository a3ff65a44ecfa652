"""Costly input ends in a result or a refusal. What it costs is measured by the benchmarks."""

import io
import sys
from pathlib import Path

import pytest

from tests.needs import needs_devices
from tests.oversized import CASES, ENDLESS


@pytest.mark.parametrize("name", CASES)
def test_a_costly_file_is_taken_or_refused_with_the_cause(open_table, tmp_path, name):
    case = CASES[name]
    table = open_table(case.game)
    case.write(tmp_path)
    status, out, errors = table.shell(*case.line.split())
    Path(case.line.split()[-1]).unlink()
    assert case.answer in out + errors
    if status:
        assert table.entry == 1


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
