"""`hide`, what a correction adds to a secret, and the answer's word for who sees a line."""

import pytest

from tests.exports.secrecy.outputs import documents, known_to, players


def published(table):
    edition = players(table)
    return documents(edition) + known_to(edition)


@pytest.mark.parametrize(
    "making",
    [
        "npc ZZork",
        "add ZZork",
        "place ZZork",
        "faction new ZZork",
        "clock new ZZork 4",
        "clock new ZZork 4 --name-only",
        "thread Who pays ZZork?",
    ],
)
@pytest.mark.parametrize("what", ["zzork", "6"])
def test_hide_is_the_opposite_of_reveal(heist, making, what):
    heist.play(making)
    assert "ZZork" in published(heist)
    assert "(secret)" in heist.play(f"hide {what}") and "ZZork" not in published(heist)
    assert "secret already" in heist.refuse(f"hide {what}")
    heist.play(f"reveal {what}")
    assert "ZZork" in published(heist)


@pytest.mark.parametrize("making", ["note ZZork", "npc ZZork", "insert 3 note ZZork"])
@pytest.mark.parametrize("what", ["", "that", "it", "this one", "the last line"])
def test_hide_and_reveal_take_the_latest_entry_as_undo_does(heist, making, what):
    heist.play(making, "note Struck", "undo that", f"hide {what}")
    assert "ZZork" not in published(heist)
    heist.play(f"reveal {what or 'that'}")
    assert "ZZork" in published(heist)


def test_the_latest_entry_is_not_guessed_at(heist):
    heist.play("note A", "note B --secret", "hide 6")
    assert "missing" in heist.refuse("reveal")
    heist.play("undo")
    assert "`hide 6` or `hide 7`" in heist.refuse("hide that")


def test_a_name_comes_before_the_latest_entry(heist):
    heist.play("npc It", "note Later", "hide it")
    assert heist.character("it").secret


def test_hiding_a_name_records_what_setting_it_secret_does(heist):
    heist.play("npc Zork")
    hidden = heist.do("hide zork").entry
    heist.play("undo")
    assert heist.do("set zork secret=yes").entry.intent == hidden.intent


def test_hiding_an_entry_leaves_what_was_played(heist):
    heist.play("harm kira 2 ZZcut", "hide 6")
    assert heist.character("kira").harm["2"] == ["ZZcut"] and "ZZ" not in published(heist)


@pytest.mark.parametrize(
    ("what", "cause"),
    [("nobody", "is no clock"), ("crew", "own crew"), ("vault", "`hide 4`"), ("99", "no entry")],
)
def test_what_cannot_be_hidden_is_refused(heist, what, cause):
    heist.play("clock close vault")
    assert cause in heist.refuse(f"hide {what}")


@pytest.mark.parametrize(
    "lines",
    [
        ["npc Oru gm_notes=Has a brother", "also: who killed the ZZgovernor"],
        ["npc Oru gm_notes=Has a brother", "also He killed the ZZgovernor"],
        ["npc Oru: ZZ did it", "also gm_notes=Has a brother"],
        ["npc Hob", 'set hob gm_notes=Traitor -m "ZZork pays him"'],
        ["npc Hob", "set hob role=Clerk gm_notes+=Traitor", "amend 7: ZZork pays him"],
        ["note Hush --secret", "also: ZZork did it"],
        ["note Hush --secret", "amend 6 ZZork did it"],
        ["npc Oru --secret", "also role=ZZspy", "also: ZZork pays him"],
        ["harm kira 1 Cut --secret", "amend 6 dex ZZpoison"],
        ["kira hack 4", "also --secret: ZZork saw it"],
        ["kira hack 4: Opens it gm_notes=ZZalarm"],
    ],
)
def test_what_is_added_to_a_secret_is_secret(heist, lines):
    heist.play(*lines)
    assert "ZZ" in heist.play("log") and "ZZ" not in published(heist)


@pytest.mark.parametrize("line", ["also who killed the governor", "amend 6 Has a sister"])
def test_loose_words_after_gm_notes_reach_no_public_field(heist, line):
    heist.play("npc Oru gm_notes=Has a brother")
    assert "Did you mean: also --on 6 gm_notes+=" in heist.refuse(line)


def test_a_patch_does_not_carry_an_unseen_story_into_the_open(heist):
    heist.play("npc Zork hack=1 --secret", "zork hack 4: Plants the ZZbomb")
    assert "would then see the story" in heist.refuse("amend 7 kira")
    heist.play("amend 7 desperate", "amend 7 kira secret")
    assert "ZZ" not in published(heist)


@pytest.mark.parametrize(
    ("line", "seen"),
    [
        ("kira hack 4", "public"),
        ("stress kira 1", "public"),
        ("insert 5 note Early", "public"),
        ("kira hack 4 --secret", "secret"),
        ("npc Hob --secret", "secret"),
        ("set zork hack=1", "secret"),
        ("tick plot", "secret"),
        ("set kira gm_notes=Mole", "secret"),
        ("amend 4 secret", "secret"),
        ("npc Hob gm_notes=Mole", "partly secret"),
        ("kira hack 4 clock plot", "partly secret"),
        ("stress kira zork 1", "partly secret"),
        ("clock new Doom 4 --name-only", "partly secret"),
    ],
)
def test_the_first_line_of_an_answer_says_whether_the_players_see_it(heist, line, seen):
    heist.play("npc Zork --secret", "clock new Plot 4 --secret")
    assert heist.play(line).splitlines()[0].endswith(f" ({seen})")
