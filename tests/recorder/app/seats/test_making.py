"""Making a character from its own seat."""

import pytest

from tests.recorder.app.seats.tapping import controls_of, labelled, send, view_of
from tests.session_zero import lamplighters


@pytest.fixture
def lamps(open_table, seat):
    table = lamplighters(open_table)
    table.play("add Vey", "add Orla")
    seats = seat(table)
    seats.play("vey", "guide set vey playbook=wick")
    return seats


@pytest.mark.parametrize(
    "line",
    [
        *("guide set vey prowl=3", "guide set vey hunt=2", "guide set vey hunt=1 sway=1"),
        *("guide set vey abilities+=Mule", "guide set vey stash=40", "guide set orla vice=Faith"),
        *("guide set vey vice=Faith coin=4", "guide set crew tier=3", "guide set vey secret=yes"),
        *("guide set vey name=Boss", "guide vey", "inherit vey from orla"),
    ],
)
def test_a_player_has_only_the_choices_on_offer(lamps, line):
    assert lamps.refuse("vey", line)[0] in (403, 422)


def test_no_more_dots_are_spent_than_there_are(lamps):
    lamps.play("vey", *(f"guide set vey {name}=1" for name in ("hunt", "sway", "study", "wreck")))
    assert lamps.refuse("vey", "guide set vey attune=1")[0] == 403


def test_a_choice_can_be_changed_until_play_begins(lamps):
    lamps.play("vey", "guide set vey abilities+=Snuffer")
    assert lamps.refuse("vey", 'guide set vey abilities+="Head for Heights"')[0] == 403
    lamps.play("vey", 'guide set vey abilities-=Snuffer abilities+="Head for Heights"')
    lamps.table.play("session start")
    swap = 'guide set vey abilities-="Head for Heights" abilities+=Snuffer'
    assert lamps.refuse("vey", swap)[0] == 403
    assert lamps.play("vey", "guide set vey vice=Faith")


def test_a_change_of_playbook_leaves_no_more_than_a_new_character_has(lamps):
    lamps.play("vey", *(f"guide set vey {name}=1" for name in ("hunt", "sway", "study", "wreck")))
    lamps.play("vey", "guide set vey abilities+=Snuffer")
    lamps.play("vey", 'guide set vey rivals+="Ama, a chandler"')
    assert send(lamps, "vey", labelled(lamps, "vey", "Bellows")).status == 200
    vey = lamps.table.character("Vey")
    assert {name: dots for name, dots in vey.actions.items() if dots} == {"wreck": 2, "tinker": 1}
    assert (vey.abilities, vey.items, vey.rivals) == ([], [], [])


def test_the_crew_is_made_by_anyone_once(lamps):
    lamps.play("orla", "guide set crew name=Moths")
    assert lamps.refuse("vey", "guide set crew name=Mine")[0] == 403
    lamps.table.play("session start")
    assert not [one for one in controls_of(lamps, "vey") if "guide set crew" in one["line"]]


def test_a_secret_changes_nothing_that_the_guide_shows(lamps):
    before = view_of(lamps, "vey")
    lamps.table.play(
        "set vey vice=Blood --secret",
        "add Spy wick heritage=Moon items=Dagger status=dead --secret",
        "set crew name=Traitors --secret",
    )
    assert view_of(lamps, "vey") == before
    lamps.table.play("ability vey Snuffer --secret")
    assert send(lamps, "vey", labelled(lamps, "vey", "Bellows")).status == 200
