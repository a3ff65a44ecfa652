from pathlib import Path

import pytest

RIGGED = """
[[move]]
name = "Jury Rig"
short = "rig"
stat = "Smarts"
trigger = "fixing it with what is to hand"
success = "It works."
partial = { text = "It works, for now.", picks = 1, chooser = "mc" }
failure = { text = "It bites.", effects = [{ do = "wounds", amount = 1 }] }
choices = ["it smokes", { text = "parts cost money", effects = [{ do = "bitcreds", amount = -5 }] }]
"""


def load(table, text, encoding="utf-8"):
    Path("ours.toml").write_bytes(text.encode(encoding))
    return table.play("moves load ours.toml")


def test_a_tables_move_plays_like_a_built_in_one_and_needs_its_file_no_more(drop):
    load(drop, RIGGED)
    Path("ours.toml").unlink()
    drop.play("set anvil smarts=1 bitcreds=3", "anvil rig 2 2", "anvil jury 3 3", "choose 2")
    assert (drop.character("anvil").wounds, drop.character("anvil").bitcreds) == (1, 0)
    assert drop.findings == []


def test_a_move_that_was_played_cannot_just_be_struck(drop):
    load(drop, RIGGED)
    drop.play("anvil rig 2 2")
    assert "--cascade" in drop.refuse("undo 7")


def test_loading_a_known_name_replaces_that_move_from_then_on(drop):
    load(drop, RIGGED)
    drop.play("anvil rig 2 2", "ghost rig 8", "choose 1")
    load(drop, RIGGED.replace("amount = 1 ", "amount = 3 "))
    drop.play("anvil rig 2 2")
    assert (drop.character("anvil").wounds, drop.findings) == (4, [])


@pytest.mark.parametrize(
    ("old", "new", "named"),
    [
        ('"Smarts"', '"luck"', 'move "Jury Rig", field stat'),
        ('stat = "Smarts"', "", "field stat: it is missing"),
        ('name = "Jury Rig"', "", "move number 1, field name"),
        ("trigger", "triger", "field triger: there is no such field; use name"),
        ("picks = 1", "picks = 3", "field partial.picks"),
        ("picks = 1", 'picks = "one"', "field partial.picks: it must be a whole number"),
        ('"mc"', '"host"', "field partial.chooser: it must be player or gm"),
        ('"bitcreds"', '"money"', "field choices[2].effects[1].do: it must be mark, hold"),
        (", amount = 1", "", "field failure.effects[1].amount"),
        ('do = "wounds", amount = 1', 'do = "turn-success"', "must be a choice"),
        ('short = "rig"', 'short = "cool"', "field short"),
        ('short = "rig"', 'short = "rig"\nShort = "fix"', "field short: it is given twice"),
        ("[[move]]", "[[moves]]", 'has "moves" at its top'),
        ('"It works."', "It works.", "line 7"),
    ],
)
def test_a_mistake_is_refused_with_the_file_the_move_and_the_field(drop, old, new, named):
    Path("ours.toml").write_text(RIGGED.replace(old, new))
    message = drop.refuse("moves load ours.toml")
    assert message.startswith("ours.toml")
    assert named in message


def test_a_short_name_that_another_move_has_is_refused(drop):
    Path("ours.toml").write_text(RIGGED.replace('"rig"', '"medic"'))
    assert "Battlefield Medic already" in drop.refuse("moves load ours.toml")


def test_a_word_processors_quotes_are_refused_with_the_way_out(drop):
    Path("ours.toml").write_text(RIGGED.replace(' "', " “"), "utf-8")
    assert "plain text editor" in drop.refuse("moves load ours.toml")


def test_a_file_as_windows_saves_it_gives_the_same_move(open_table):
    clean, saved = open_table("squad", "a.crewlog"), open_table("squad", "b.crewlog")
    load(clean, RIGGED)
    load(saved, RIGGED.replace("\n", "\r\n"), "utf-8-sig")
    assert saved.shown["house"] == clean.shown["house"]
