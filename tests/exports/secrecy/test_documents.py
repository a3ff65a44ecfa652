import pytest

from exports.edition import Edition
from exports.recaps import recap
from rules.core.timeline import Beat
from tests.exports.paper import Printed, table_of, written

PUBLIC = [
    "add Kira playbook=pilot hack=2",
    "add Dex",
    "faction new Guild",
    "session start One",
    "clock new Alarm 4",
    "kira hack 6 2 -m Opens",
    "dex scrap 3 3",
    "harm dex 1 Bruise",
    "session end",
]
SECRETS = [
    "add Zzmole --npc --secret look=Zzlook hack=1 -m Zzwhy",
    "clock new Zzdoom 2 --secret -m Zzwhy",
    "faction new Zzcabal --secret",
    "faction clock zzcabal Zzplot 4",
    "scene Zzscene --secret",
    "note Zznote --secret",
    "kira hack desperate push 6 6 1 clock alarm --secret -m Zzdeed",
    "harm kira 3 Zzharm --secret",
    "zzmole hack 6 -m Zzdeed",
    "stress dex 9 --secret",
    "trauma dex cold --secret",
    "heat 9 --secret",
    "tick zzdoom 2 -m Zzwhy",
    "clock close zzdoom",
    "set kira notes=Zzalias --secret",
    "rename kira Zzalias --secret",
    "house traumas+=zzfear --secret",
    "session summary Zzsummary --secret",
]


def players(table):
    history = table.campaign.history()
    return Edition.for_players(history.rules, history.record, history.entry)


@pytest.fixture(scope="module")
def secretive(tmp_path_factory):
    table = table_of(tmp_path_factory.mktemp("secrets"), "sv", [*PUBLIC[:-1], *SECRETS, PUBLIC[-1]])
    yield table
    table.close()


@pytest.mark.parametrize("ending", [".html", ".md"])
def test_secrets_leave_no_trace_in_text_charts_or_totals(secretive, table, ending):
    table.play(*PUBLIC)
    with_secrets = written(secretive, "recap", ending=ending)
    renumbered = with_secrets.replace(f"entry {secretive.entry}", f"entry {table.entry}")
    assert renumbered == written(table, "recap", ending=ending)


@pytest.mark.parametrize("command", ["book", "reference"])
def test_a_secret_is_in_no_part_of_a_players_pdf(secretive, command):
    document = Printed(secretive, command)
    everything = [
        *document.texts,
        *document.bookmarks,
        *document.alternatives,
        *document.pdf.metadata.values(),
    ]
    assert "zz" not in " ".join(everything).lower()
    assert "Stress: 9 of 9" not in document.alternatives


def test_the_gms_recap_has_the_secrets_and_marks_them(secretive):
    lines = written(secretive, "recap", "--gm", ending=".md").splitlines()
    for secret in ("Zzscene", "Zznote", "Zzdeed", "Zzsummary", "Zzdoom"):
        told = [line for line in lines if secret in line]
        assert told and all("(secret)" in line for line in told)


def test_a_public_roll_does_not_show_its_tick_of_a_secret_clock(table):
    table.play("add Kira hack=1", "clock new Doom 2 --secret", "kira hack 6 clock doom -m Opens")
    text = written(table, "recap", ending=".md")
    assert "Opens" in text
    assert "Doom" not in text and "of 2" not in text and "clock" not in text.lower()


def test_a_name_only_clock_shows_neither_its_size_nor_its_ticks(table):
    table.play("session start", "clock new Doom 7 --name-only", "tick doom 7 -m Boom")
    (clock,) = recap(players(table), 1).clocks
    assert (clock["name"], clock["size"], clock["ticks"]) == ("Doom", 0, 0)
    text = written(table, "recap", ending=".md")
    assert "Boom" not in text and "full" not in text and "filled" not in text


def test_a_thing_is_secret_or_not_by_how_it_ended(table):
    table.play("add Mole --secret", "add Kira", "clock new Doom 4 --secret", "tick doom 3")
    table.play("clock new Alarm 4", "set mole secret=no", "set kira secret=yes")
    table.play("clock set doom --public", "clock set alarm --secret", "clock close alarm")
    edition = players(table)
    assert set(edition.names.values()) == {"Mole", "Doom", "crew", "house"}
    assert [(c.ticks, c.visibility) for c in edition.state.clocks.values()] == [(3, "public")]
    assert not any(character.secret for character in edition.state.characters.values())


@pytest.mark.parametrize("opener", ["session start Plot", "scene Plot", "fortune 1d 4"])
def test_players_sessions_keep_the_gms_numbers(table, opener):
    table.play(f"{opener} --secret", "session end --secret", "scene Second")
    edition = players(table)
    assert edition.state.session == table.state.session == 2
    assert recap(edition, 1).title == ""
    assert [scene.title for scene in recap(edition, 2).scenes] == ["Second"]


def test_a_secret_helper_is_someone(table):
    table.play("add Kira hack=1", "add Mole --secret", "kira hack assist mole 6 2")
    text = written(table, "recap", ending=".md")
    assert "helped by someone" in text and "Mole" not in text


def test_a_faction_hidden_later_takes_the_clocks_made_for_it(table):
    table.play("faction new Cabal", "faction clock cabal Plot 4", "set cabal secret=yes")
    assert players(table).state.clocks == {}


def test_a_secret_characters_contacts_bonds_and_wounds_are_secret(squad):
    squad.play("add Patch", "add Anvil", "add Mole --secret", "contact mole Handler")
    squad.play("set patch bond.mole=2", "patch medic 4 4 --target mole")
    squad.play("anvil help 6 6 --target patch", "choose 1")
    edition = players(squad)
    assert not {"Mole", "Handler"} & set(edition.names.values())
    assert [character.bonds for character in edition.state.characters.values()] == [{}, {}]
    assert "p4.0" not in {i for b in edition.timeline for e in b.events for i in e.ids(nested=True)}
    assert "**Patch** patches up someone" in written(squad, "recap", ending=".md")


def test_the_players_story_holds_no_line_as_typed(secretive):
    assert {type(beat) for beat in players(secretive).timeline} == {Beat}


def test_a_secret_characters_sheet_is_only_for_the_gm(secretive):
    status, _, errors = secretive.shell("sheet", "zzmole")
    assert status == 1 and "--gm" in errors
    assert Printed(secretive, "sheet", "zzmole", "--gm").lacks("Zzlook", "secret") == []


def test_an_earlier_sheet_does_not_show_what_has_been_hidden_since(table):
    table.play("clock new Doom 4", "clock set doom --secret")
    assert Printed(table, "sheet", "clocks", "--at", 2).lacks("Doom") == ["Doom"]
