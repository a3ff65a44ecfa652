"""The guide's steps, and taking over gear."""

import pytest

from tests.session_zero import lamplighters
from tests.table import GAMES


@pytest.fixture
def lamps(open_table):
    table = lamplighters(open_table)
    table.play("add Vey")
    return table


def steps_left(table, who):
    return {step["step"]: step for step in table.json(f"guide {who}")}


def take_the_first_offers(table, who):
    while offered := [step for step in steps_left(table, who).values() if step["options"]]:
        table.play(offered[0]["options"][0]["line"])


def labels(table, who, step):
    return [option["label"] for option in steps_left(table, who)[step]["options"]]


def test_what_depends_on_the_playbook_waits_for_it(lamps):
    assert list(steps_left(lamps, "vey")) == [
        *("pronouns", "playbook", "heritage", "background", "vice")
    ]
    lamps.play("guide set vey playbook=wick")
    assert labels(lamps, "vey", "abilities") == ["Head for Heights", "Snuffer"]
    assert steps_left(lamps, "vey")["actions"]["question"] == "Action dots: 4 left to spend"
    assert not any(label.startswith("Prowl") for label in labels(lamps, "vey", "actions"))


def test_the_offers_alone_make_a_whole_character_and_crew_and_open_no_session(lamps):
    take_the_first_offers(lamps, "vey")
    take_the_first_offers(lamps, "crew")
    vey = lamps.character("Vey")
    assert (sum(vey.actions.values()), max(vey.actions.values())) == (7, 2)
    assert (vey.friends, vey.rivals) == (["Ama, a chandler"], ["Osk, a night watchman"])
    assert (steps_left(lamps, "vey"), list(steps_left(lamps, "crew"))) == ({}, ["name"])
    assert "lacks" not in lamps.play("next") and len(lamps.crew.upgrades) == 2
    assert (lamps.state.session, lamps.findings) == (0, [])


@pytest.mark.parametrize(
    "game", ["sv", "blades", "squad", "cloud-barges", "salt-road", "deep-mine"]
)
def test_every_offer_of_a_game_can_be_taken(open_table, game):
    table = open_table(game)
    table.play('add "Sol Marr"', "add Push")
    for who in ("sol", '"Push"', "crew"):
        take_the_first_offers(table, who)
    assert table.character("Push").pronouns == "she/her"
    assert (table.state.session, table.findings) == (0, [])


def test_a_bond_is_asked_for_again_when_someone_joins(squad):
    squad.play("add Ghost", "add Anvil", "guide set ghost bond.anvil=0")
    assert "bonds" not in steps_left(squad, "ghost")
    squad.play('add "Mary Sue"')
    assert steps_left(squad, "ghost")["bonds"]["line"] == "guide set ghost bond.anvil=N bond.mary=N"


def test_the_games_file_can_list_the_steps(open_table):
    table = lamplighters(open_table, 'making = ["look", "playbook", "actions"]\n')
    table.play("add Vey wick")
    assert list(steps_left(table, "vey")) == ["look", "actions"]


def test_a_step_that_the_game_lacks_is_refused(open_table):
    table = open_table()
    text = (GAMES / "salt-road.toml").read_text("utf-8")
    table.path.with_name("ours.toml").write_text(f'making = ["actions"]\n{text}', "utf-8")
    status, _, errors = table.shell("new", "Test", "--game", "ours.toml")
    assert status and "making[1]" in errors and not table.path.exists()


def test_a_new_character_is_offered_the_gear_of_the_dead_but_for_its_secrets(table):
    table.play('add Kira items="Blaster, Rope"', "set kira items+=Locket --secret", "add Sol")
    assert "neither dead nor retired" in table.refuse("inherit sol from kira")
    table.play("set sol items+=Rope", "set kira status=dead")
    (offer,) = steps_left(table, "sol")["inherit"]["options"]
    table.play(offer["line"])
    items = [[item.name for item in table.character(name).items] for name in ("Sol", "Kira")]
    assert items == [["Rope", "Blaster"], ["Rope", "Locket"]]
    assert "inherit" not in steps_left(table, "sol")
    assert "no gear" in table.refuse("inherit sol from kira")


def test_a_weapon_is_taken_over_with_its_damage(squad):
    squad.play("add Ghost", "weapon ghost Rifle 1d8", "set ghost status=dead", "add Moth")
    rifle = squad.character("Ghost").weapons
    squad.play("inherit moth from ghost")
    assert (squad.character("Moth").weapons, squad.character("Ghost").weapons) == (rifle, [])


def test_a_weapons_secret_detail_is_not_handed_on(squad):
    squad.play("add Ghost gear=Rope", "weapon ghost Rifle 1d8", "weapon ghost Rifle 9d12 --secret")
    squad.play("set ghost status=dead", "add Moth", "inherit moth from ghost")
    assert (squad.character("Moth").gear, squad.character("Moth").weapons) == (["Rope"], [])
