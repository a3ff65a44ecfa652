"""Lines that name a playbook's items, abilities and upgrades."""

import pytest

from tests.session_zero import lamplighters


@pytest.fixture
def lamps(open_table):
    table = lamplighters(open_table)
    table.play("add Vey wick items+=Goggles", "add Orla bellows", "load vey heavy")
    return table


@pytest.mark.parametrize(
    ("line", "told"),
    [
        ("carry vey pole, goggles", "more than one item"),
        ("carry vey pole and goggles", "more than one item"),
        ("cohort Lampmen gang thugs, rooks", "could be a type"),
        ("vey sway with deep breath 5 4", "do not have Deep Breath"),
        ("set crew claims+=turf", "set crew turf=1"),
    ],
)
def test_a_listed_name_never_becomes_story(lamps, line, told):
    assert told in lamps.refuse(line)


def test_other_words_still_do(lamps):
    lamps.play("carry vey pole, for the high lamps", "vey sway with a smile 5 4")
    lamps.play("carry vey bread and cheese", 'cohort Lampmen gang "thugs, rooks"')
    assert len(lamps.character("Lampmen").types) == 2 and len(lamps.character("Vey").items) == 3


@pytest.mark.parametrize("game", ["sv", "blades"])
def test_a_healers_ability_can_be_named_on_the_patients_roll(open_table, game):
    table = open_table(game)
    table.play("add Vey", "add Orla", "ability orla Stitches --dice 1", "harm vey 1 Cut")
    assert "Stitches +1d" in table.play("downtime vey recover --doctor orla --with stitches")


def test_a_character_who_has_played_keeps_everything_under_another_playbook(lamps):
    before = dict(lamps.character("Vey").actions)
    lamps.play("session start", "session end", "set vey playbook=bellows")
    vey = lamps.character("Vey")
    assert (vey.playbook, vey.actions, len(vey.items)) == ("bellows", before, 2)


def test_an_upgrade_in_steps_is_bought_by_its_plain_name(open_table):
    table = lamplighters(open_table, last_lines='offers = { "Still 1" = "", "Still 2" = "" }\n')
    table.play("set crew type=rounds", "set crew upgrades+=still", "set crew upgrades+=Still")
    assert table.crew.upgrades == ["Still 1", "Still 2"]


def test_an_asset_is_the_same_with_an_article(lamps):
    lamps.play("downtime vey acquire Gondola")
    assert "gondola again" in lamps.play('downtime orla acquire --asset "a gondola"')
