import subprocess
import sys

import pytest

HEAVY = {
    "discord",
    "fractions",
    "sqlmodel",
    "sqlalchemy",
    "pydantic",
    "weasyprint",
    "jinja2",
    "rich",
    "prompt_toolkit",
    "tomllib",
    "typer",
    "wcwidth",
}
SCRIPT = """
import atexit, sys
from recorder.__main__ import main
atexit.register(lambda: print(*sys.modules, file=sys.stderr))
main()
"""


def imported_by(table, line):
    command = [sys.executable, "-c", SCRIPT, "--campaign", table.path, *line.split()]
    return set(subprocess.run(command, capture_output=True, text=True, check=True).stderr.split())


@pytest.mark.parametrize(
    "line",
    ["kira hack push", "harm kira 1 Cut", "add Dex playbook=pilot", "session end", "undo"],
)
def test_a_line_of_play_imports_nothing_heavy_and_reads_no_toml(table, line):
    table.play("add Kira", "session start")
    modules = imported_by(table, line)
    assert "recorder.app.execute" in modules
    assert not modules & {*HEAVY, "rules.pbta"}


def test_a_command_that_typer_parses_does_not_load_pydantic(table):
    modules = imported_by(table, "games export -o ours.toml")
    assert "typer" in modules and "pydantic" not in modules


def test_a_squad_move_imports_nothing_heavy(squad):
    squad.play("add Ghost")
    assert not imported_by(squad, "ghost parkour") & {*HEAVY, "rules.fitd"}
