import io
from pathlib import Path

import pytest

from recorder.terminal.console import Console
from recorder.terminal.main import run


def crewlog(*arguments):
    out = io.StringIO()
    return run(arguments, Console(out=out, err=out)), out.getvalue()


def test_with_no_campaign_the_message_says_how_to_start_one(tmp_path):
    for line in ("show", "stress kira 1", "kira hack", "--campaign missing.crewlog note Hi"):
        status, told = crewlog(*line.split())
        assert status == 1
        assert "crewlog new" in told
    assert list(tmp_path.iterdir()) == []


def test_the_option_beats_the_variable_which_beats_the_nearest_folder_above(tmp_path, monkeypatch):
    crewlog("new", "The Long/Haul!", "--game", "sv")
    assert [path.name for path in tmp_path.iterdir()] == ["the-long-haul.crewlog"]
    Path("deep/er").mkdir(parents=True)
    crewlog("--campaign", "deep/other.db", "new", "Other", "--game", "squad")
    monkeypatch.chdir("deep/er")
    assert crewlog("show")[1].startswith("The Long/Haul!")
    monkeypatch.setenv("CREWLOG_CAMPAIGN", "../other.db")
    assert crewlog("show")[1].startswith("Other")
    assert crewlog("--campaign=../../the-long-haul.crewlog", "show")[1].startswith("The Long")


def test_two_campaigns_in_a_folder_must_be_told_apart():
    crewlog("new", "One", "--game", "sv")
    assert "several campaigns" in crewlog("new", "Two", "--game", "sv")[1]
    assert "one.crewlog and two.crewlog" in crewlog("note", "Which?")[1]


def test_a_new_campaign_that_is_refused_leaves_no_file(tmp_path):
    for arguments in (["X"], ["X", "--game", "chess"], [" ", "--game", "sv"]):
        assert crewlog("new", *arguments)[0]
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize("path", ["a\0b", "~a\0/b"])
@pytest.mark.parametrize(
    "line",
    [
        *("vault {}", "prep -o {}.pdf", "sheet kira -o {}.pdf", "export -o {}", "demo {}"),
        *("import {}.csv", "restore {}", "run {}", "portrait kira {}", "games load {}.toml"),
    ],
)
def test_a_path_with_a_null_character_is_refused(open_table, tmp_path, line, path):
    table = open_table("sv")
    table.play("add Kira")
    before = set(tmp_path.iterdir())
    assert "null character" in table.refuse(line.format(path))
    assert set(tmp_path.iterdir()) == before
