import csv
import json
from pathlib import Path

import pytest

from recorder.keeping.transfer import import_log
from rules.errors import Problem
from tests.needs import needs_symlinks
from tests.recorder.store.tampering import rewrite, sql


@pytest.fixture
def exported(evening):
    evening.play(
        'kira hack -m "Zażółć \u2028 🎲 \\ \'"',
        "note Hush --secret",
        "undo 7",
        "insert 5 note Early",
    )
    evening.play("export -o log.jsonl")
    return Path("log.jsonl")


def reformatted(text):
    return "\r\n\r\n".join(json.dumps(json.loads(line)) for line in text.split("\n") if line)


@pytest.mark.parametrize(("change", "encoding"), [(str, "utf-8"), (reformatted, "utf-8-sig")])
def test_an_import_is_exact_to_the_hash(evening, exported, open_table, change, encoding):
    exported.write_bytes(change(exported.read_text("utf-8")).encode(encoding))
    copy = open_table(name="copy.crewlog")
    assert copy.shell("import", exported)[0] == 0
    assert sql(copy.path, "SELECT * FROM entry") == sql(evening.path, "SELECT * FROM entry")
    assert (copy.shown, copy.findings) == (evening.shown, [])


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda text: text.replace("Hush", "Rush"), "line 8: entry 8 has been changed"),
        (lambda text: text[:-40], "line 10 is not an entry"),
        (lambda text: text.partition("\n")[2], "entry 2, where 1 is due"),
        (lambda text: text.replace('"format":1', '"format":2'), "Upgrade crewlog"),
        (lambda text: "", "empty"),
    ],
)
def test_a_log_that_is_not_whole_is_refused_and_makes_no_file(exported, open_table, change, cause):
    exported.write_text(change(exported.read_text("utf-8")), "utf-8")
    copy = open_table(name="copy.crewlog")
    status, _, errors = copy.shell("import", exported)
    assert (status, copy.path.exists()) == (1, False)
    assert cause in errors


def test_an_import_never_overwrites(evening, exported):
    assert "never overwritten" in evening.shell("import", exported)[2]


def test_the_csv_lists_each_standing_roll_and_keeps_text_as_text(evening):
    evening.play('add "=cmd()"', 'roll "=cmd()" hack 6 1 -m "+1, she said\t"', "kira hack", "undo")
    evening.play("group kira hack kira=4,4 dex=5", "export -o rolls.csv")
    with Path("rolls.csv").open(encoding="utf-8-sig", newline="") as file:
        rolls = [
            (r["entry"], r["who"], r["dice"], r["outcome"], r["note"]) for r in csv.DictReader(file)
        ]
    assert rolls == [
        ("8", "'=cmd()", "6 1", "failure", "'+1, she said"),
        ("11", "Kira", "4 4", "partial", ""),
        ("11", "Dex", "5", "partial", ""),
    ]


@pytest.mark.parametrize(
    ("path", "cause"),
    [
        ("test.crewlog", "would be lost"),
        pytest.param("link.jsonl", "would be lost", marks=needs_symlinks),
        ("missing/log.jsonl", "no folder missing"),
        (".", "is a folder"),
        ("log.txt", "does not say what"),
    ],
)
def test_an_output_path_that_would_do_harm_or_cannot_work_is_refused(
    evening, tmp_path, path, cause
):
    if path == "link.jsonl":
        Path(path).symlink_to(evening.path)
    before = {file: file.read_bytes() for file in tmp_path.iterdir()}
    assert cause in evening.refuse(f"export -o {path}")
    assert {file: file.read_bytes() for file in tmp_path.iterdir()} == before


def test_the_csv_spells_out_control_characters(evening):
    story = "red \x1b[31m bell \x07 csi \x9b del \x7f flip \u202e"
    assert evening.shell("kira", "hack", "6", "1", "-m", story)[0] == 0
    evening.play("export -o rolls.csv")
    with Path("rolls.csv").open(encoding="utf-8-sig", newline="") as file:
        (roll,) = csv.DictReader(file)
    assert roll["note"] == r"red \x1b[31m bell \x07 csi \x9b del \x7f flip \u202e"


@pytest.mark.parametrize(
    ("padding", "cause"),
    [
        (lambda: "\n" * 5_000_000 + "x", "line 5000011 is not an entry"),
        (lambda: '{"format":1,"body":[' + "[]," * 1_000_000 + "[]]}", "too large"),
        (lambda: '{"format":1,"body":' + "[" * 100_000, "not an entry"),
    ],
)
def test_a_log_with_a_huge_tail_is_refused_before_it_is_built(exported, padding, cause):
    with pytest.raises(Problem, match=cause):
        import_log(exported.read_text("utf-8") + padding(), "log", lambda name: Path("copy"))


@pytest.mark.parametrize("number", [1, 7])
def test_a_whole_log_that_points_nowhere_is_refused(evening, exported, open_table, number):
    rewrite(evening.path, number, lambda row: row._replace(alters=2**62))
    evening.play("export -o log.jsonl")
    assert "points at no earlier entry" in open_table(name="copy").shell("import", exported)[2]
