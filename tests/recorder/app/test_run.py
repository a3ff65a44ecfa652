import unicodedata
from pathlib import Path

import pytest

NOTES = """\
# An evening.
new "Café Run" --game sv
add "Oré Vane" hack=1 look="it's patched"

crewlog clock new Alarm 6 --secret
oré hack -1d 4 2 -m "Déjà vu"
stress oré 3
stress oré -1
session end
"""


def play_file(table, content, *options):
    Path("notes.txt").write_bytes(content if isinstance(content, bytes) else content.encode())
    return table.shell("run", "notes.txt", *options)


def each_line(change):
    return "\n".join(change(line) if line else line for line in NOTES.split("\n"))


AS_SAVED = {
    "BOM": NOTES.encode("utf-8-sig"),
    "CRLF": NOTES.replace("\n", "\r\n"),
    "CR": NOTES.replace("\n", "\r"),
    "curly quotes": NOTES.replace(' "', " “").replace('="', "=“").replace('"', "”"),
    "long dashes": NOTES.replace("--", "—").replace("-m", "–m"),
    "minus signs": NOTES.replace("-1", "−1"),
    "non-breaking spaces": NOTES.replace("s oré ", "s\u00a0oré\u00a0"),
    "bullets": each_line(lambda line: f"•\t{line}  "),
    "numbered": each_line(lambda line: f"12. {line}"),
    "capitals": each_line(lambda line: line[0].upper() + line[1:]).replace(
        "--game sv", "--Game SV"
    ),
    "colour codes": each_line(lambda line: f"\x1b[1;32m{line}\x1b[0m"),
    "a code fence": f"```text\n{NOTES}```\n",
    "decomposed accents": unicodedata.normalize("NFD", NOTES),
}


@pytest.mark.parametrize("form", AS_SAVED)
def test_notes_as_people_save_them_give_the_same_campaign(open_table, form):
    clean, saved = open_table(name="clean.crewlog"), open_table(name="saved.crewlog")
    play_file(clean, NOTES)
    assert play_file(saved, AS_SAVED[form])[0] == 0
    assert saved.shown == clean.shown
    assert saved.json("log")[3]["note"] == "Déjà vu"


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"PK\x03\x04word/", "Word"),
        (b"{\\rtf1", "rich text"),
        (b"note caf\xc3\xa9 \xe9", "Save it as UTF-8"),
        ("note Oré".encode("utf-16"), "Save it as UTF-8"),
        ("note Ore".encode("utf-16-be"), "Save it as UTF-8"),
        ("note Oré".encode("cp1252"), "Save it as UTF-8"),
        (b"note one\0\nnote two\n\n", "is not text"),
        (b"note " + b"x" * 60_000, "the most is"),
    ],
    ids=[
        "docx",
        "rtf",
        "mixed",
        "UTF-16",
        "UTF-16 with no mark",
        "Windows-1252",
        "a stray zero",
        "long",
    ],
)
def test_a_file_that_is_not_plain_text_is_refused_by_what_it_is(table, content, cause):
    status, _, errors = play_file(table, content)
    assert status
    assert cause in errors


def test_a_refused_line_is_named_and_nothing_is_recorded_or_answered(table):
    status, out, errors = play_file(table, "add Kira\n\nexport -o early.jsonl\nstress zed 1\n")
    assert (status, out, table.entry, Path("early.jsonl").exists()) == (1, "", 1, False)
    assert errors.startswith("notes.txt, line 4: stress zed 1\n")


@pytest.mark.parametrize(
    "last", ["nonsense", "new Again --game sv", "run notes.txt", "note see --help"]
)
def test_a_refused_file_that_starts_with_new_leaves_no_campaign(open_table, tmp_path, last):
    assert play_file(open_table(), NOTES + last)[0]
    assert [path.name for path in tmp_path.iterdir()] == ["notes.txt"]


def test_a_dry_run_answers_and_records_nothing(open_table, table):
    new = open_table(name="new.crewlog")
    assert play_file(new, NOTES, "--dry-run")[1].endswith("7 entries would be recorded.\n")
    assert "stress 0 → 2" in play_file(table, "add Kira\nstress kira 2", "--dry-run")[1]
    assert (new.path.exists(), table.entry) == (False, 1)


def test_a_document_that_fails_names_its_line_and_does_not_stop_the_next(table):
    Path("notes.txt").write_text(
        "session start\nbackup -o a.copy\nbackup -o a.copy\nexport -o b.jsonl\n"
    )
    status, _, errors = table.shell("run", "notes.txt")
    assert (status, table.entry, Path("b.jsonl").exists()) == (1, 2, True)
    assert "line 3" in errors and "recorded all the same" in errors
