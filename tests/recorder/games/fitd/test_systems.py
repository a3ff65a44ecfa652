"""`games load` takes a Foundry system's content, and the table then plays with it."""

from pathlib import Path

import pytest

from recorder.games.fitd.prompting import offers
from tests.exports.secrecy.outputs import documents, players
from tests.foundry_systems import SYSTEMS, as_folder, as_zip, load, owned, system_files
from tests.recorder.imports.samples import item


@pytest.fixture
def scum(table):
    load(table, "sv")
    return table


@pytest.fixture
def blades(open_table):
    table = open_table("blades")
    load(table, "blades")
    return table


def texts(abilities):
    return {ability.name: ability.text for ability in abilities}


def assert_exports_as_it_is(table):
    table.play("games export -o all.toml")
    assert "plays by that file already" in table.refuse("games load all.toml")


def test_a_playbook_has_its_dots_and_only_its_own_abilities_items_and_friends(scum):
    scum.play("add Kira courier")
    kira, courier = scum.character("kira"), scum.state.game.playbooks["courier"]
    assert texts(courier.abilities) == {
        "Short Cut": "Knows a way.",
        "Light Feet": "Gain +1d on a roof & in rain.",
        "Oddity": "An odd courier.",
        "Second Wind": "A box.",
    }
    assert (courier.about, courier.friends) == ("Carries what others will not", ("Ibb", "Oru"))
    assert {name: dots for name, dots in kira.actions.items() if dots} == {"helm": 2, "sway": 1}
    assert [*texts(kira.abilities), *map(str, kira.items)] == ["Short Cut", "Fine Satchel (2)"]


def test_of_two_abilities_of_one_name_each_playbook_gets_its_own(scum):
    scum.play("add Dex warden", "xp dex playbook =8", "advance dex --ability odd")
    assert texts(scum.character("dex").abilities) == {"Oddity": "An odd warden."}


def test_an_ability_brings_the_die_box_or_armor_that_it_plainly_gives(scum):
    scum.play("add Kira courier", "set kira abilities+='Light Feet' abilities+='Second Wind'")
    scum.play("ability kira Plated", "stress kira 12", "kira helm with light feet 6 1 1")
    assert (scum.character("kira").stress, scum.character("kira").special_left) == (10, 1)


def test_items_are_carried_by_name_with_their_loads(scum):
    scum.play("add Kira courier", "load kira normal", "carry kira satchel", "carry kira crowbar")
    assert scum.character("kira").load_carried == 5


def test_a_ship_has_its_numbers_modules_contacts_and_upgrades(scum):
    scum.play("add Kira", "set crew ship=tug upgrades+=calm", "job start Tow", "stress kira 12")
    assert (scum.crew.gambits, scum.crew.modules["hull"]) == (3, ["Winch"])
    assert scum.state.game.crews["tug"].friends == ("Harbour Jo",)
    assert scum.character("kira").stress == 10
    assert "3" in scum.refuse("set crew hull=4")


def test_the_end_of_a_session_asks_the_playbooks_own_questions(blades):
    blades.play("add Ash lamplighter", "set crew type=ferrymen", "session start")
    blades.play("session end")
    asked = repr(list(offers(blades.state, blades.campaign.history().timeline[-1].events)))
    assert "You lit the way." in asked
    assert "Dare the tide." in asked


def test_blades_content_keeps_the_rules_that_the_game_has_for_the_same_names(blades):
    blades.play("add Ash lamplighter", "add Bex porter abilities=Mule")
    blades.play("set crew type=ferrymen claims+=infirm upgrades+='Insight Tr'")
    ash, bex, game = blades.character("ash"), blades.character("bex"), blades.state.game
    assert (ash.actions["survey"], [*texts(ash.abilities)]) == (2, ["Wick"])
    assert [str(one) for one in ash.items] == ["Oil flasks ×2"]
    assert texts(game.playbooks["lamplighter"].abilities)["Long Pole"] == "Reach any lamp."
    assert texts(bex.abilities) == {"Mule": "Carries a lot."}
    assert blades.state.house_of(bex.sheet).load == {"light": 5, "normal": 7, "heavy": 8}
    assert [*texts(game.crews["ferrymen"].claims)] == ["Toll Stairs", "Infirmary"]
    assert "Infirmary +1d" in blades.play("harm ash 1 Cut", "downtime ash recover 1d 4 4 --force")


def test_the_systems_upgrades_replace_the_samples_except_those_that_the_crew_has(open_table):
    table = open_table("blades")
    table.play("set crew upgrades+=Composed")
    load(table, "blades")
    assert [*texts(table.state.game.any_crew.offers)] == ["Insight Training", "Composed"]


def test_the_tables_own_upgrades_and_playbooks_stay(open_table):
    table = open_table("blades")
    table.play("games export -o ours.toml")
    text = Path("ours.toml").read_text("utf-8")
    text = text.replace("[any_crew.offers]", '[any_crew.offers]\nDovecote = "Birds."')
    text += '[playbooks.Porter]\nabilities = ["Sure Grip"]\n[playbooks."Rat Catcher"]\nxp = ["x"]'
    Path("ours.toml").write_text(text, "utf-8")
    table.play("games load ours.toml")
    load(table, "blades")
    game = table.state.game
    assert "Dovecote" in texts(game.any_crew.offers)
    assert [*texts(game.playbooks["porter"].abilities)] == ["Mule", "Sure Grip"]
    assert_exports_as_it_is(table)


def test_new_characters_get_what_their_playbook_now_brings(table):
    table.play("add Kira playbook=Courier hack=1", "set crew ship=Tug")
    table.play("add Dex", "set dex playbook=warden --secret")
    load(table, "sv")
    assert table.crew.modules["hull"] == ["Winch"]
    assert [one.playbook for one in players(table).state.characters.values()] == ["courier", ""]
    kira = table.character("kira")
    assert ([*texts(kira.abilities)], kira.actions["hack"]) == (["Short Cut"], 1)


def test_whatever_is_left_out_is_listed(table):
    stray = [item("planet", "Ash"), item("planet", "Dust"), owned("ability", "Lost", "Nobody")]
    stray.append(owned("ability", None, "Courier"))
    told = load(table, "sv", abilities=[*stray, owned("ability", "Plot", "Courier", hidden=True)])
    for words in ("2 playbooks with 6 abilities", "Weather", "Planets", "Lost", "Plot"):
        assert words in told
    assert "2 entries of type planet" in told
    assert "entries that have no name" in told
    assert "Plot" not in texts(table.state.game.playbooks["courier"].abilities)


def test_text_stays_text(table):
    text = "&lt;script&gt;x()&lt;/script&gt; {{ 7 * 7 }} {money} <script>ZZ()</script>\x1b[2J"
    hidden = '<section class="secret">ZZMOLE</section>'
    load(table, "sv", abilities=[owned("ability", "<i>{a}", "Warden", text + hidden, starting=1)])
    table.play("add Dex warden", "session start", "dex scrap 6 6")
    printed, shown = documents(players(table)), table.play("show dex")
    assert "{{ 7 * 7 }} {money}" in printed
    assert "&lt;script&gt;x()" in printed
    assert "<script>x()" not in printed
    assert "\x1b" not in shown
    assert "ZZ" not in printed + shown


@pytest.mark.parametrize(
    "odd",
    [
        {"classes": [item("class", "Crew"), item("class", "?"), item("class", "x" * 99)]},
        {"classes": [item("class", "Tug"), item("class", "Courier (old)")]},
        {"classes": [item("class", "Busy", experience_clues=[f"Clue {n}" for n in range(20)])]},
        {"classes": [item("class", "Known", def_abilities=",".join(f"P{n}" for n in range(40)))]},
        {"abilities": [owned("ability", f"Trick {n}", "Courier") for n in range(70)]},
        {"abilities": [owned("ability", name, "Courier") for name in ("…", "(Co)", "A, B", "7")]},
        {"abilities": [owned("ability", "Long " * 30, "Courier", "word " * 999)]},
        {"items": [owned("item", f"Thing {n}", "", load="heavy") for n in range(70)]},
        {"crew_upgrades": [owned("crew_upgrade", f"Part {n}", "") for n in range(130)]},
        {"vices": [item("vice", f"Vice {n}") for n in range(70)]},
        {"abilities": [{"name": 5, "type": ["ability"], "system": 3, "effects": "x"}]},
    ],
    ids=lambda odd: str(odd)[:60],
)
def test_odd_entries_do_not_keep_the_rest_out(table, odd):
    load(table, "sv", **odd)
    table.play("add Kira courier")
    assert [*texts(table.character("kira").abilities)] == ["Short Cut"]
    assert_exports_as_it_is(table)


@pytest.mark.parametrize("game", SYSTEMS)
def test_the_exported_file_starts_the_same_game(open_table, game):
    table, other = open_table(game), open_table(name="other.crewlog")
    load(table, game)
    table.play("games export -o ours.toml")
    other.play("new Other --game ours.toml")
    assert other.state.game == table.state.game


def test_loading_is_one_entry_that_can_be_undone_and_needs_the_folder_only_once(table):
    before = table.state.game
    table.play(f"games load {as_zip(system_files('sv'))}")
    assert "has all that" in table.refuse("games load system.zip")
    Path("system.zip").unlink()
    table.play("undo")
    assert table.state.game == before
    table.play("redo", "add Kira courier")
    assert table.campaign.state_at(cached=False) == table.state
    assert table.findings == []


def test_another_games_system_is_refused(table, squad):
    as_folder(system_files("blades"))
    assert "system of Blades in the Dark" in table.refuse("games load system")
    assert "takes no Foundry system" in squad.refuse("games load system")
    Path("system/system.json").write_text('{"id": "dungeons", "packs": []}')
    assert 'another game, "dungeons"' in table.refuse("games load system")
    assert "system.json" in table.refuse("games load system/packs")
    assert "`games load`" in table.refuse("import system")
