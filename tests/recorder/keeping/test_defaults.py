"""No default writes to a backup, or replaces a file that is not crewlog's own."""

from pathlib import Path

import pytest

from recorder.store.backups import backups_of

OUTPUTS = [
    "recap -o out.md",
    "recap --short -o out.md",
    "sheet kira -o out.html",
    "sheet --blank -o out.html",
    "sheet npcs -o out.html",
    "book -o out.html",
    "reference -o out.html",
    "prep -o out.md",
    "export -o out.jsonl",
    "export -o out.csv",
]


@pytest.mark.parametrize("named", [True, False])
@pytest.mark.parametrize(
    "line",
    [
        "note Oops",
        "undo 2 --cascade",
        "audit --rebuild-cache",
        "merge test.crewlog",
        "restore test.crewlog",
        "merge",
    ],
)
def test_a_backup_is_read_only(evening, named, line):
    evening.play("backup -o copy.BAK" if named else "backup", "note Later")
    backup = Path("copy.BAK") if named else backups_of(evening.path)[0]
    before = backup.read_bytes()
    status, _, errors = evening.shell("--campaign", backup, *line.split())
    assert (status, backup.read_bytes()) == (1, before) and "never written to" in errors
    assert evening.shell("--campaign", backup, "log")[::2] == (0, "")


@pytest.mark.parametrize("line", OUTPUTS)
def test_an_output_replaces_only_what_crewlog_wrote_unless_it_is_forced(evening, line):
    path = Path(line.split()[-1])
    path.write_text("My own notes")
    evening.play("npc Marl")
    assert "--force" in evening.refuse(line)
    assert path.read_text() == "My own notes"
    evening.play(f"{line} --force", "stress kira 1", line)
    with path.open("a") as file:
        file.write("An afterthought")
    assert "has been changed since" in evening.refuse(line)


def test_a_default_name_is_held_to_the_same(evening):
    Path("test.jsonl").write_text("Mine")
    assert "--force" in evening.refuse("export")


@pytest.mark.parametrize(("first", "second"), [("", "--gm"), ("--gm", "")])
def test_one_audiences_copy_is_not_replaced_by_the_others(evening, first, second):
    evening.play("note Hush --secret", f"recap {first} -o out.md")
    before = Path("out.md").read_text()
    assert "the players' copy" in evening.refuse(f"recap {second} -o out.md")
    assert Path("out.md").read_text() == before
    evening.play(f"recap {second} -o out.md --force")
    assert ("Hush" in Path("out.md").read_text()) == bool(second)


def test_nor_by_a_later_line_of_the_same_file(evening):
    with pytest.raises(Exception, match="the players' copy"):
        evening.run("note Hush --secret\nrecap -o out.md\nrecap --gm -o out.md")
    assert "Hush" not in Path("out.md").read_text()


def test_force_replaces_no_campaign(evening):
    evening.play("backup -o copy.md")
    assert "would be lost" in evening.refuse("recap -o copy.md --force")


@pytest.mark.parametrize("name", ["out.jsonl", "out.csv"])
def test_an_export_says_that_it_holds_the_secrets(evening, name):
    assert "holds the secrets" in evening.play(f"export -o {name}")
