"""GM notes, and the notebook's secrets."""

from pathlib import Path

import pytest

from tests.exports.paper import written
from tests.exports.secrecy.outputs import documents, known_to, page, players


def test_gm_notes_reach_no_player_and_cannot_be_revealed(heist):
    answer = heist.play("npc Hob role=Clerk gm_notes=ZZone -m 'Walks in'")
    heist.play(
        "set hob gm_notes+=ZZtwo -m ZZstory", "set crew gm_notes=ZZthree --secret", "reveal 8"
    )
    assert "players" not in answer and "never see" in heist.refuse("reveal 7")
    text = documents(players(heist)) + known_to(players(heist))
    assert "Clerk" in text and "Walks in" not in text and "ZZ" not in text


def test_the_gms_book_has_them(heist):
    heist.play("npc Hob gm_notes=ZZone", "set kira gm_notes=ZZtwo")
    book = written(heist, "book", "--gm", ending=".html")
    assert "ZZone" in book and "ZZtwo" in book


def test_a_rosters_gm_notes_are_kept_as_such(heist):
    Path("cast.csv").write_text("Name,GM notes\nWren,ZZmole\n")
    heist.play("import cast.csv")
    assert heist.character("Wren").gm_notes == "ZZmole" and "ZZ" not in documents(players(heist))


@pytest.mark.parametrize(
    ("line", "notice"),
    [
        ("place Dock notes=Wet", "will see the notes on Dock"),
        ("npc Hob wants=Blood", "will see what Hob wants"),
        ("scene The lair --secret", "Only the scene's title is hidden"),
        ("npc Marl --secret", 'still read Marl in #6, "Marl": `hide 6` hides it'),
        ("thread Search the cold room --force", "it names The Cold Room"),
    ],
)
def test_the_answer_says_what_the_players_will_see(heist, line, notice):
    heist.play("set kira friends=Marl", "place The Cold Room --secret")
    assert notice in heist.play(line)


def test_a_secret_place_is_not_given_away_by_who_is_there_or_by_its_clock(heist):
    heist.play("place ZZden --secret", "npc Hob where=Dock", "set hob where=zzd")
    heist.play("clock owner vault zzd", "clock new ZZflood 4 --owner zzd")
    assert "ZZ" not in documents(players(heist)) and "Vault" in page(heist)
    assert "ZZden" in heist.play("reveal zzden") and "ZZden" in page(heist)


def test_a_secret_friendship_does_not_show_through_a_rename(heist):
    heist.play("npc Marl", "set kira friends+=Marl --secret", "rename marl Deene")
    assert heist.character("Kira").friends == ["Deene"]
    assert "friend of" not in documents(players(heist))


def test_the_page_has_the_public_part_of_the_notebook(heist):
    heist.play(
        "npc Hob role=Clerk", "place Dock", "thread Who paid?", "thread ZZ the plot --secret"
    )
    assert all(text in page(heist) for text in ("Clerk", "Dock", "Who paid?"))
    assert "ZZ" not in page(heist)
    heist.play("reveal plot zz", "thread close paid")
    assert "ZZ the plot" in page(heist) and "Who paid?" not in page(heist)


@pytest.mark.parametrize(
    ("making", "use"),
    [
        (["npc ZZold --secret"], "zzold hack 6"),
        (["npc ZZold", "set zzold secret=yes"], "zzold hack 6"),
        (["place ZZold --secret"], "set hob where=zzold"),
        (["faction new ZZold --secret"], "set hob faction=zzold"),
        (["clock new ZZold 4 --secret"], "tick zzold 3"),
        (["clock new ZZold 4", "clock set zzold --secret"], "tick zzold 3"),
    ],
)
def test_a_name_given_up_in_secret_stays_secret_after_the_reveal(heist, making, use):
    heist.play("npc Hob", *making, "kira hack 6", use, "session end")
    heist.play("rename zzold Hale", "reveal hale", "kira hack 6")
    edition = players(heist)
    for text in (known_to(edition), documents(edition), documents(edition.through_session(1))):
        assert "Hale" in text and "zzold" not in text.lower()


def test_a_threads_wording_given_up_in_secret_stays_secret(heist):
    heist.play("kira hack 6", "thread ZZold --secret", "session end", "kira hack 6")
    heist.play("rename zzold Mole", "reveal mole")
    edition = players(heist)
    assert "ZZold" not in known_to(edition) + documents(edition.through_session(1))
    assert "As things stand: Mole two" in heist.play("rename mole Mole two", "previously 1")


@pytest.mark.parametrize(
    ("game", "tying", "uses"),
    [
        ("squad", "contact baz ZZold", ["baz contact zzold 8", "choose 1"]),
        ("sv", "set baz friends+=ZZold", ["baz hack 4"]),
        ("sv", "set baz rivals=Marl, ZZold", ["baz hack 4"]),
    ],
)
def test_a_secret_tie_shows_only_the_name_that_its_npc_was_revealed_by(
    open_table, game, tying, uses
):
    table = open_table(game)
    table.play("add Baz", "npc ZZold --secret", f"{tying} --secret", *uses, "session end")
    table.play(
        "session start", "rename zzold ZZmid", "rename zzmid Idris", "reveal idris", "reveal 4"
    )
    edition = players(table)
    assert "Idris" in [name for _, name in edition.state.characters["p2.0"].ties()]
    assert "ZZ" not in known_to(edition) + documents(edition)
