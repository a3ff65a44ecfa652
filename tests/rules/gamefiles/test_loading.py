"""`games export` and `games load`."""

from pathlib import Path

import pytest

from rules.titles import TITLES


def load_changed(table, old, new):
    """The line that loads the campaign's file with one change."""
    text = table.play("games export -o -")
    assert old in text
    Path("ours.toml").write_text(text.replace(old, new), "utf-8")
    return "games load ours.toml"


@pytest.fixture
def salt(open_table):
    table = open_table("salt-road")
    table.play("add Ilse wayfinder homeland=coast", "condition ilse lost", "harm ilse 5")
    return table


@pytest.mark.parametrize("key", TITLES)
def test_an_exported_game_is_that_game(open_table, key):
    table, copy = open_table(key), open_table(name="copy.crewlog")
    table.play(f"games export {key} -o ours.toml")
    copy.play("new Test --game ours.toml")
    assert copy.state == table.state
    assert "ours.toml" in table.refuse(f"games export {key} -o ours.toml")


def test_the_campaign_needs_its_file_no_more(open_table):
    table, text = open_table(), 'engine = "pbta" # Ours\nstats = ["grit"]\n'
    Path("ours.toml").write_text(text)
    table.play("new Test --game ours.toml")
    Path("ours.toml").unlink()
    table.play("add Jo grit=1", "games export -o again.toml")
    assert Path("again.toml").read_text() == text


def test_the_past_stays_as_it_was_played(salt):
    salt.play("harm ilse 3", "ilse wits 4 3")
    before, entry = salt.shown, salt.entry
    salt.play(load_changed(salt, "max = 6", "max = 9"))
    salt.play(load_changed(salt, "from = 10", "from = 9"))
    assert (salt.character("ilse").harm, salt.last_roll.outcome) == (6, "partial")
    assert salt.json(f"show --at {entry}") == before
    salt.play("harm ilse 9", "ilse wits 4 3")
    assert (salt.character("ilse").harm, salt.last_roll.outcome) == (9, "success")
    assert salt.findings == [] and salt.campaign.state_at(cached=False) == salt.state


def test_a_line_from_before_it_is_amended_by_the_rules_of_its_day(salt):
    salt.play(load_changed(salt, "[tracks]", "[tracks]\nluck = { max = 3, start = 2 }"))
    assert salt.character("ilse").luck == 2
    assert "luck" in salt.refuse("amend 4 mark ilse luck 1")
    salt.play("amend 4 harm ilse 9")
    assert salt.character("ilse").harm == 6


def test_it_can_be_undone(salt):
    before = salt.state
    salt.play(
        load_changed(salt, "[tracks]", "[tracks]\nluck = 3"), "luck ilse 1", "undo 5 --cascade"
    )
    assert (salt.state.game, salt.state.characters) == (before.game, before.characters)


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ("wits", "smarts", "Ilse's Wits of 2"),
        ("max = 6", "max = 4", "Ilse's harm of 5"),
        ("lost = {}", "", "Ilse's conditions"),
        (', "The Coast"', "", "Ilse's homeland"),
        ("playbooks.wayfinder", "playbooks.guide", "wayfinder"),
    ],
)
def test_it_refuses_to_drop_what_a_sheet_uses(salt, old, new, said):
    assert said.lower() in salt.refuse(load_changed(salt, old, new)).lower()


def test_it_drops_what_nobody_uses(salt):
    assert "Gone: age" in salt.play(load_changed(salt, 'age = { type = "number" }', ""))
    assert "age" not in salt.shown["characters"]["ilse"]


def test_a_house_rule_stays_unless_the_file_changes_it(open_table):
    table = open_table("blades")
    table.play("house stress_max=12 heat_max=7")
    table.play(load_changed(table, "heat_max = 9", "heat_max = 10"))
    assert (table.state.house.stress_max, table.state.house.heat_max) == (12, 10)


def test_the_first_game_can_be_given_its_playbooks_content(table):
    table.play("add Kira pilot")
    ability = '[playbooks.pilot]\nabilities = [{ name = "Threader", text = "Fits any gap." }]'
    table.play(load_changed(table, "[playbooks.pilot]", ability), "ability kira thr")
    assert "Threader: Fits any gap." in table.play("show kira")
    assert table.shown["game"] == "sv"


def test_the_engine_cannot_change_and_the_rules_cannot_be_secret(salt):
    salt.play("games export blades -o blades.toml")
    assert "Start another campaign" in salt.refuse("games load blades.toml")
    assert "cannot be secret" in salt.refuse(f"{load_changed(salt, 'Guide', 'Host')} --secret")


def test_an_ability_on_a_sheet_follows_the_file_unless_the_table_rewrote_it(salt):
    salt.play("add Bo wayfinder", 'ability bo "Star Lore" Mine. --bonus 2 --for wits')
    text = salt.play("games export -o -").replace('"scout"', '"range"').replace("map.", "chart.")
    Path("ours.toml").write_text(text, "utf-8")
    salt.play("games load ours.toml")
    assert [salt.shown["characters"][who]["moves"] for who in ("ilse", "bo")] == [
        ["Star Lore (+1 for range): The night sky is your chart."],
        ["Star Lore (+2 for wits): Mine."],
    ]
