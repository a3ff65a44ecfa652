"""A secret goes public only when the GM says so, and the answer then says that it has."""

import shutil

import pytest

from tests.exports.secrecy.outputs import documents, known_to, players
from tests.table import FROZEN


@pytest.mark.parametrize(
    ("line", "amended"),
    [
        ("clock new Betrayal 6 --secret", "clock new Betrayal 8"),
        ("add Betrayal --secret", "add Betrayal hack=2"),
        ("add Betrayal secret=yes", "add Betrayal"),
        ("faction new Betrayal --secret", "faction new Betrayal tier=2"),
        ("clock new Betrayal 6 --secret", "add Betrayal"),
        ("clock new Betrayal 6 --secret", "note Betrayal"),
        ("note Betrayal --secret", "clock new Betrayal 8"),
    ],
)
def test_an_amended_secret_stays_secret_until_its_entry_is_revealed(heist, line, amended):
    assert "stays secret; `reveal 6`" in heist.play(line, f"amend 6 {amended}")
    assert "Betrayal" not in known_to(players(heist))
    assert "The players now see" in heist.play("reveal 6")
    assert "Betrayal" in known_to(players(heist))
    assert heist.findings == []


def test_an_amended_name_only_clock_stays_name_only(heist):
    heist.play("faction new Guild", "faction clock guild Plot 6 --name-only")
    assert "stays known by name only" in heist.play("amend 7 faction clock guild Plot 8")
    assert heist.shown["clocks"]["plot"]["visibility"] == "name-only"


@pytest.mark.parametrize(
    ("line", "amended", "name"),
    [
        ("clock set vault --secret", "clock set vault --size 4", "Vault"),
        ("set dex secret=yes look=Tall", "set dex look=Short", "Dex"),
    ],
)
def test_amending_the_line_that_hid_something_keeps_it_hidden(heist, line, amended, name):
    heist.play(line, f"amend 6 {amended}")
    assert name not in known_to(players(heist))
    assert f"what keeps {name} from the players" in heist.refuse("amend 6 note Something else")
    assert f"The players now see {name}" in heist.play("undo 6")


def test_an_amendment_that_says_so_makes_it_public(heist):
    heist.play("clock new Doom 6 --secret")
    assert "now see the name of Doom" in heist.play("amend 6 clock new Doom 6 --name-only")


@pytest.mark.parametrize("after", [[], ["undo 6"], ["amend 6 note Other"]])
def test_an_earlier_sheet_lacks_a_line_that_was_made_secret_since(heist, after):
    heist.play("set kira notes=Traitor", "also --secret", *after)
    assert "Traitor" not in documents(players(heist, at=6))


def test_an_earlier_sheet_lacks_a_secret_character_who_was_struck_since(heist):
    heist.play("add Mole", "also --secret", "undo 6")
    assert "Mole" not in known_to(players(heist, at=6))
    assert "Mole is secret" in heist.refuse("sheet mole --at 6")


def test_undoing_a_hiding_says_what_the_players_now_see(heist):
    assert "no longer see #6" in heist.play("note Hush", "also --secret")
    assert "now see #6" in heist.play("undo --dry-run")
    assert "now see #6" in heist.play("undo")


def test_a_reveal_lists_the_lines_that_come_with_it(heist):
    heist.play("clock new Doom 6 --secret", "tick doom -m Boom", "tick doom --secret")
    assert "The players now see Doom, #6 and #7." in heist.play("reveal doom")


def test_a_secret_line_reveals_nothing(heist):
    heist.play("add Mole --secret", "set mole secret=no --secret")
    assert "Mole" not in known_to(players(heist))
    assert "`reveal 7`" in heist.refuse("reveal mole")


def test_a_secret_amendment_of_what_was_revealed_says_that_it_shows(heist):
    heist.play("clock new Doom 6 --secret", "reveal doom")
    assert "A later line reveals Ruin" in heist.play("amend 6 clock new Ruin 6 --secret")


def test_showing_a_clocks_name_shows_neither_its_old_name_nor_why_it_was_made(heist):
    heist.play("clock new Treason 6 --secret -m Vex", "rename treason Trouble")
    heist.play("clock set trouble --name-only", "rename trouble Mutiny --secret")
    known = known_to(players(heist))
    assert [word for word in ("Treason", "Vex", "Mutiny", "Trouble") if word in known] == [
        "Trouble"
    ]


def test_what_cannot_be_revealed_alone_says_what_to_type(heist):
    heist.play("faction new Cabal", "faction clock cabal Plot 4", "set cabal secret=yes")
    assert "`reveal cabal`" in heist.refuse("reveal plot")
    heist.play("clock new Doom 4 --secret", "clock close doom")
    heist.play(heist.refuse("reveal doom").split("`")[1])
    assert "Doom" in known_to(players(heist))


@pytest.mark.parametrize("game", ["sv", "squad"])
def test_the_secrets_of_a_campaign_stored_before_they_held_are_kept(open_table, game):
    table = open_table()
    shutil.copy(FROZEN / f"{game}-format-1-secrets.crewlog", table.path)
    assert "zz" in table.play("log").lower()
    assert "zz" not in documents(players(table)).lower()
    assert [n for n in range(1, table.entry) if "zz" in known_to(players(table, n)).lower()] == []


def test_a_reveal_gives_the_name_that_the_players_get(heist):
    heist.play("add Spy --npc --secret", "rename spy Vance --secret")
    assert "now see Vance (as Spy)" in heist.play("reveal vance")


def test_undoing_a_reveal_that_was_amended_since_is_refused(heist):
    heist.play("note Hush --secret", "reveal 6", "amend 6 note Louder")
    assert "`hide 6` hides it" in heist.refuse("undo 7")


def test_a_reveal_is_taken_back_by_undo_and_not_by_making_it_secret(heist):
    heist.play("clock new Plot 4 --secret", "reveal plot")
    assert "`undo 7` hides it" in heist.refuse("also --secret")


def test_the_advice_on_public_notes_hides_them(heist):
    assert "goes in gm_notes=" in heist.play("add Pim --npc notes=Mole")
    assert "still see the earlier notes on Pim" in heist.play("set pim notes=Mole --secret")
    assert "still see" not in heist.play("set pim notes=", "set pim notes=Mole --secret")
    assert "still see" not in heist.play("set pim notes=Rat --secret")
    assert "Mole" not in documents(players(heist))
