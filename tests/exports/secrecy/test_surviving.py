"""A secret survives a public edit, and hiding is whole."""

import pytest

from tests.exports.secrecy.outputs import documents, known_to, players


def test_a_public_ability_stands_beside_a_secret_one_of_its_name(heist):
    heist.play('ability kira Mole "Works for ZZex" --dice 1 --for hack --secret')
    heist.play("ability kira Mole: Digs")
    abilities = [(one.text, one.dice) for one in heist.character("kira").abilities]
    assert abilities == [("Digs", 0), ("Works for ZZex", 1)]
    assert "abilities: Mole (+1d to hack): Works for ZZex" in heist.play("show kira")
    heist.play('ability kira Mole "Works for ZZed" --secret')
    abilities = [(one.text, one.dice) for one in heist.character("kira").abilities]
    assert abilities == [("Digs", 0), ("Works for ZZed", 1)]
    assert "ZZ" not in known_to(players(heist)) and heist.findings == []


@pytest.mark.parametrize("secret", ["notes=ZZork", "notes+=ZZork", "look=ZZork", "where=ZZork"])
def test_a_public_text_moves_a_secret_one_to_the_gm_notes(heist, secret):
    field = secret.partition("=")[0].rstrip("+")
    heist.play(f"set kira {secret} --secret", f"set kira {field}=Tall")
    sheet = heist.shown["characters"]["kira"]
    assert (sheet[field], sheet["gm_notes"]) == ("Tall", f"Secret {field}: ZZork")
    assert "ZZ" not in known_to(players(heist))


@pytest.mark.parametrize(
    "lines", [["set kira items+=Locket", "set kira items-=Locket"], ["set kira items="]]
)
def test_a_public_edit_of_a_list_leaves_its_secret_items(heist, lines):
    heist.play("set kira items+=Locket --secret", *lines)
    assert [item.name for item in heist.character("kira").items] == ["Locket"]


def test_taking_a_secret_item_off_needs_a_secret_line(heist):
    heist.play("set kira items+=Locket --secret")
    assert "set kira items-=locket --secret" in heist.refuse("set kira items-=locket")
    heist.play("set kira items-=locket --secret")
    assert heist.character("kira").items == []


def test_secret_contacts_and_scars_survive_and_stay_covered(squad):
    squad.play("add Ghost", "set ghost contacts+=ZZork scars=ZZurn --secret")
    squad.play("set ghost contacts=Marl", "ghost gets a new scar: a cut")
    assert {"ZZork", "ZZurn"} <= set(squad.play("show ghost").replace(",", " ").split())
    assert "ZZ" not in known_to(players(squad))


def test_the_gms_documents_mark_a_secret_value(heist):
    heist.play("set kira items+=Locket notes=Spy --secret", "sheet kira --gm -o kira.html")
    page = heist.path.with_name("kira.html").read_text("utf-8")
    assert "Locket (secret)" in page and "Spy (secret)" in page


@pytest.mark.parametrize("hiding", ["set zzork secret=yes", "hide zzork", "hide 6"])
def test_a_hidden_person_leaves_every_list(heist, hiding):
    heist.play("npc ZZork Vane", "set kira friends+=ZZork", "set dex rivals+='ZZork Vane'")
    heist.play(
        "set crew contacts+='ZZork, a fence'", "scene At ZZork's door", "kira hack 6", hiding
    )
    assert "ZZork" not in documents(players(heist)) + known_to(players(heist))
    heist.play("reveal zzork")
    assert "At ZZork" in documents(players(heist))


def test_a_hidden_contact_leaves_the_recap_and_a_hidden_place_its_scene(squad):
    squad.play("add Ghost where=ZZock", "npc ZZork", "place The ZZock", "contact ghost ZZork")
    squad.play("scene ZZock by night", "ghost contact zzork 5 5", "hide zzork", "hide zzock")
    assert "ZZ" not in documents(players(squad)) + known_to(players(squad))


def test_a_friend_stays_when_a_secret_card_is_made_for_them(heist):
    answer = heist.play("set kira friends+=Marl", "npc Marl --secret")
    assert '#6, "Marl": `hide 6` hides it' in answer and "Marl" in known_to(players(heist))
    assert "(public)" in heist.play("note Marl calls")


def test_hiding_lists_the_public_text_that_has_the_name(heist):
    heist.play("npc Zork", "note Zork lies", "kira hack 6: Robs Zork", "note Nothing")
    answer = heist.play("hide zork")
    assert "`hide 7` hides it" in answer and "`hide 8` hides it" in answer and "#9" not in answer


@pytest.mark.parametrize(
    "line",
    [
        "note Zork lies",
        "set kira friends+=Zork",
        "scene Zork's den",
        "kira hack 6: Robs Zork",
        "ability kira Snitch Knows Zork",
        "also: and Zork",
        "insert 5 note Zork lies",
    ],
)
def test_a_public_line_that_names_a_secret_is_refused_with_three_ways_out(heist, line):
    heist.play("npc Zork --secret", "kira hack 4")
    assert heist.refuse(line).endswith(f"{line} --secret | reveal zork | {line} --force")
    assert "it names Zork" in heist.play(f"{line} --force")
    assert "Zork" in known_to(players(heist))


def test_a_name_that_was_given_in_secret_is_a_secret(heist):
    heist.play("npc Hob", "rename hob Truename --secret")
    assert "reveal 7" in heist.refuse("set kira friends+=Truename")
    assert "(public)" in heist.play("note Hob waves")


def test_what_session_start_prints_to_be_read_out_has_no_secret(heist):
    heist.play("kira hack 6", "clock new ZZoom 1 --secret", "tick zzoom", "add ZZork --secret")
    answer = heist.play("harm kira 1 ZZick --secret", "session end", "session start")
    assert "Where things stood" in answer and "ZZ" not in answer
    assert "ZZoom is full (secret)" in heist.play("next")
