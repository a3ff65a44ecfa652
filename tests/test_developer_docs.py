"""The worked examples for developers hold, and the pages name only files that exist."""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.table import ROOT
from tests.test_docs import BLOCK, PAGES, examples_in

GUIDES = ROOT / "docs" / "developers"
PACKAGES = ("exports", "recorder", "rules", "templates")
INDEX = "recorder/app/command_index.json"
NUMBERED_LINE = re.compile(r"^\| (\d+) \| `(.*)` \| (\d+) \| (\d+) \| (\d+) \|$", re.MULTILINE)
SOURCE_PATH = re.compile(r"`([\w./-]+\.(?:py|j2|css)|[a-z]+/[\w./-]*(?:/|\.toml|\.json))`")
PLAY = """
import io, json, pathlib, shlex, sys
from recorder.app.following import Follower
from recorder.app.seats.keys import seated
from recorder.app.seats.views import seat_view
from recorder.terminal.console import Console
from recorder.terminal.main import run

answers = {}
for command in sys.argv[1:]:
    out = io.StringIO()
    assert run(shlex.split(command)[1:], Console(out, out)) == 0, out.getvalue()
    answers[command] = out.getvalue()
follower = Follower(next(pathlib.Path().glob("*.crewlog")), print)
sight = follower.look()
print(json.dumps([answers, seat_view(sight, next(iter(seated(sight.players.state))))]))
follower.close()
"""


class Example:
    """A copy of the code, with the changes that one section of the guide shows."""

    def __init__(self, heading):
        guide = (GUIDES / "extending.md").read_text("utf-8")
        section = guide.split(f"\n## {heading}\n")[1].partition("\n## ")[0]
        self.code, self.shown = Path("code").absolute(), {}
        for package in PACKAGES:
            shutil.copytree(ROOT / package, self.code / package)
        self._before = self._sources()
        for file, kind, text in BLOCK.findall(section):
            if file:
                Path(file).write_text(text, "utf-8")
            elif kind == "diff":
                self._apply(text)
            elif kind == "shellsession":
                self.shown.update(examples_in(text))

    def changed_files(self):
        return {name for name, text in self._sources().items() if text != self._before.get(name)}

    def python(self, *arguments):
        environment = os.environ | {"PYTHONPATH": str(self.code), "PYTHONIOENCODING": "utf-8"}
        command = [sys.executable, *arguments]
        done = subprocess.run(command, env=environment, capture_output=True, encoding="utf-8")
        assert (done.returncode, done.stderr) == (0, "")
        return done.stdout

    def play(self, *lines):
        """Plays the guide's lines and then these. Returns these answers, and a player's seat."""
        commands = [f"crewlog {line}" for line in lines]
        answers, seat = json.loads(self.python("-c", PLAY, *self.shown, *commands))
        for command, shown in self.shown.items():
            assert shown in (answers[command], "...\n"), (command, answers[command])
        return [answers[command] for command in commands], seat

    def _apply(self, diff):
        """A hunk that only adds lines goes at the file's end."""
        heading, _, hunks = diff.partition("\n")
        path = self.code / heading.removeprefix("+++ ")
        text = path.read_text("utf-8") if path.exists() else ""
        for hunk in hunks.split("@@\n"):
            lines = hunk.splitlines(keepends=True)
            old, new = ("".join(x[1:] for x in lines if x[0] != sign) for sign in "+-")
            assert not old or text.count(old) == 1, (heading, old)
            text = text.replace(old, new) if old else text + new
        path.write_text(text, "utf-8")

    def _sources(self):
        paths = (p for p in self.code.rglob("*.*") if "__pycache__" not in p.parts)
        return {path.relative_to(self.code).as_posix(): path.read_bytes() for path in paths}


def test_a_built_in_field_takes_two_files():
    example = Example("A built-in field")
    (shown, *_), _ = example.play("show kira", "sheet kira -o kira.html", "vault pages")
    vault = next(Path("pages").rglob("Kira.md")).read_text("utf-8")
    for text in (shown, Path("kira.html").read_text("utf-8"), vault):
        assert "homeworld" in text.lower()
        assert "Ashfall" in text
    assert len(example.changed_files()) == 2


def test_a_subsystem_takes_six_files_and_the_index():
    example = Example("A subsystem")
    example.python("-m", "recorder.app.indexing")
    (amended, usage, topic, completions, audit), seat = example.play(
        "also -m Sits",
        "breather --help",
        "help pause",
        "--complete fish 'crewlog breather k'",
        "audit",
    )
    assert '+ #3 breather kira -m "Sits"' in amended
    assert "Usage: crewlog breather WHO [OPTIONS]" in usage
    assert "Clear 2 stress, for 1 fatigue" in topic
    assert completions == "kira\tKira\n"
    assert audit.startswith("OK")
    (teamwork,) = (panel for panel in seat["panels"] if panel["key"] == "team")
    controls = {c["label"]: c["line"] for row in teamwork["rows"] for c in row["controls"]}
    assert controls["Breather"] == "breather kira"
    assert INDEX in example.changed_files()
    assert len(example.changed_files() - {INDEX}) == 6


def test_the_table_of_line_ids_and_anchors_is_what_the_log_holds(table):
    rows = NUMBERED_LINE.findall((GUIDES / "architecture.md").read_text("utf-8"))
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


@pytest.fixture(scope="module")
def source_paths():
    found = (path for top in (*PACKAGES, "tests", "docs") for path in (ROOT / top).rglob("*"))
    return [f"/{path.relative_to(ROOT).as_posix()}" for path in found]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_source_path_that_a_page_names_exists(page, source_paths):
    """A page may leave out the folders above a file."""
    named = SOURCE_PATH.findall(page.read_text("utf-8"))
    endings = {f"/{name.replace('ENGINE', 'fitd').rstrip('/')}" for name in named}
    assert [end for end in endings if not any(p.endswith(end) for p in source_paths)] == []
