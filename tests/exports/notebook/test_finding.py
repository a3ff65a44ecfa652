import pytest


@pytest.fixture
def played(table):
    table.play("add Oré hack=1", "session start", "scene Customs")
    table.play("note The dockmaster takes a bribe", "oré hack 4: Opens the Crate", "session start")
    table.play("npc Hob role=Dock master gm_notes=Owes Żaneta", "note More crates arrive --secret")
    return table


def hits(table, words):
    return [hit.get("entry") or hit["name"] for hit in table.json(f"find {words}")]


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        ("master DOCK", ["Hob", 5, 8]),
        ("dockmaster", ["Hob", 5, 8]),
        ("that dock master from session 1", ["Hob", 5]),
        ("crates ore", [6]),
        ("crate", [6, 9]),
        ("zaneta", ["Hob", 8]),
        ("ore", ["Oré", 2, 6]),
        ("bribe crate", []),
        ("%", []),
    ],
)
def test_find_takes_words_in_any_order_case_and_accents(played, words, expected):
    assert hits(played, words) == expected


def test_a_hit_in_the_story_has_its_session_and_scene(played):
    assert played.json("find bribe") == [
        {
            "entry": 5,
            "session": 1,
            "scene": "Customs",
            "secret": False,
            "text": "The dockmaster takes a bribe",
        }
    ]
    assert "Session 1, Customs" in played.play("find bribe")


def test_find_follows_corrections_and_renames(played):
    played.play("amend 5 note Hob takes a bribe", "rename hob Renner", "undo 6")
    assert (hits(played, "renner bribe"), hits(played, "opens")) == ([5], [])


def test_notes_that_were_replaced_are_still_found(played):
    played.play("set hob gm_notes=Has a twin")
    assert hits(played, "twin") == ["Hob"]
    assert "replaces the GM notes" in played.play("set hob gm_notes=Gone")
    assert hits(played, "twin") == [10]


def test_nothing_found_is_said_and_a_session_that_is_not_there_is_refused(played):
    assert "Nothing has" in played.play("find unicorn")
    assert "They run from 1 to 2" in played.refuse("find crate session 9")


def test_a_death_is_found_though_the_sheet_says_it_too(table):
    table.play("npc Hob", "session start", "set hob dead", "rename hob Otto")
    assert all("#4 Otto is dead" in table.play(f"find {words}") for words in ("otto", "otto dead"))
