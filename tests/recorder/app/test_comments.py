"""A trailing comment in a file of lines."""

import pytest


@pytest.mark.parametrize(
    ("line", "told", "secret"),
    [
        ("kira hack 4 2 # check the dice", "", False),
        ("kira hack 4 2 #check the dice", "", False),
        ("kira hack 4 2: Opens it # it's \"late", "Opens it", False),
        ("kira hack 4 2: Opens locker #12", "Opens locker #12", False),
        ('kira hack 4 2 -m "Presses # twice" # or once', "Presses # twice", False),
        ("kira hack 4 2: Opens it #secret", "Opens it", True),
        ("kira hack 4 2: Opens #hidden the door", "Opens #hidden the door", True),
        ("kira hack 4 2: Opens it # secretly, Zork sees", "Opens it", True),
        ("kira hack 4 2 # for GM only", "", True),
        ('kira hack 4 2 # keep it "secret" for now', "", True),
        ("insert 6 kira hack 4 2 # hidden", "", True),
    ],
)
def test_a_comment_is_no_story_and_one_about_secrecy_hides_its_line(evening, line, told, secret):
    evening.run(line)
    row = evening.json("log")[-1]
    assert (row["note"], row["secret"]) == (told, secret)


def test_a_line_that_records_no_play_takes_any_comment(evening):
    evening.run("npc Zork # secret\nshow # with the secret ones\nreveal zork # no secret now\n")
    assert not evening.character("zork").secret


def test_a_secret_comment_cannot_hide_an_import_and_so_refuses_it(evening, tmp_path):
    (tmp_path / "cast.csv").write_text("Name\nWren\n")
    (tmp_path / "notes.txt").write_text("import cast.csv # secret\n")
    assert "--secret" in evening.refuse("run notes.txt")
