"""The worked examples for developers hold."""

import os
import re
import shutil
import subprocess
import sys

from tests.table import ROOT

CHANGE = re.compile(r"^<!-- (append|row): (\S+) -->\n```\w+\n(.*?)^```$", re.MULTILINE | re.DOTALL)
NUMBERED_LINE = re.compile(r"^\| (\d+) \| `(.*)` \| (\d+) \| (\d+) \| (\d+) \|$", re.MULTILINE)


def test_the_table_of_places_and_anchors_is_what_the_log_holds(table):
    rows = NUMBERED_LINE.findall((ROOT / "docs" / "architecture.md").read_text("utf-8"))
    assert len(rows) == 6
    for number, line, *figures in rows:
        entry = table.do(line).entry
        found = entry.number, entry.line_id, table.campaign.log.anchor(entry.number), entry.alters
        assert found == (int(number), *map(int, figures)), line
    assert [(beat.line_id, beat.number) for beat in table.campaign.history().timeline[1:]] == [
        (2, 2),
        (3, 3),
        (5, 6),
    ]
    assert table.character("Kira").stress == 5


def test_a_command_takes_a_file_of_rules_a_file_of_its_own_and_a_row(table, tmp_path):
    code = tmp_path / "code"
    for package in ("exports", "recorder", "rules"):
        shutil.copytree(ROOT / package, code / package)
    changes = CHANGE.findall((ROOT / "docs" / "adding-a-command.md").read_text("utf-8"))
    assert len(changes) == 4
    for how, name, text in changes:
        old = (code / name).read_text("utf-8") if (code / name).exists() else ""
        opening = "-> tuple[Listed, ...]:\n    return (\n"
        new = old.replace(opening, opening + text) if how == "row" else f"{old}\n\n{text}"
        (code / name).write_text(new, "utf-8")

    def crewlog(*words, lines=""):
        command = [sys.executable, "-m", "recorder", *words]
        environment = os.environ | {"PYTHONPATH": str(code), "PYTHONIOENCODING": "utf-8"}
        done = subprocess.run(
            command, input=lines, env=environment, capture_output=True, encoding="utf-8"
        )
        assert (done.returncode, done.stderr) == (0, "")
        return done.stdout

    table.play("add Kira stress=3", "add Breather")
    answers = crewlog(
        "play", lines='breather hack 6\nundo 3 --cascade\nbreather ki\nalso -m "Sits"'
    )
    assert "#4 Breather · Hack" in answers
    assert "#6 Kira stress 3 → 2" in answers
    assert '+ #6 breather kira -m "Sits"' in answers
    answers = crewlog("play", lines="kira takes a breather\nkira catches her breath\n? pause")
    assert "#8 Kira stress 2 → 1" in answers
    assert "#9 Kira stress 1 → 0" in answers
    assert "Take a breather" in answers
    assert "Usage: crewlog breather WHO [OPTIONS]" in crewlog("breather", "--help")
    assert crewlog("--complete", "fish", "crewlog breather k") == "kira\tKira\n"
    assert crewlog("audit").startswith("OK")
