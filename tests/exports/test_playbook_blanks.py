"""The blank sheets of a loaded system's playbooks and types of crew."""

import pytest

from tests.exports.forms import filled_in, form_of
from tests.exports.paper import printed_by_any
from tests.foundry_systems import load, owned

_A_RULE = "When the tide turns against you, say how you saw it coming, and take what you need. "


def with_abilities(table, number):
    tricks = [owned("ability", f"Trick {n}", "Courier", _A_RULE * 2) for n in range(number)]
    load(table, "sv", abilities=tricks)
    return printed_by_any(table, "sheet", "courier", "--blank")


@pytest.mark.parametrize(("number", "pages", "has_reminders"), [(6, 1, False), (14, 2, True)])
def test_a_playbooks_blank_takes_one_page_if_it_can_and_loses_no_list(
    table, number, pages, has_reminders
):
    printed = with_abilities(table, number)
    wanted = ("Short Cut", f"Trick {number - 1}", "Fine Satchel", "Crowbar", "parcel", "Ibb")
    assert printed.lacks(*wanted, "Friends", "Rivals", "Vice source") == []
    assert printed.lacks("Plated") == ["Plated"]
    assert (printed.pages, not printed.lacks("Teamwork")) == (pages, has_reminders)


def test_a_filled_in_blank_makes_a_character_with_the_ticked_ability(table):
    load(table, "sv")
    form = form_of(table, "courier", "--blank")
    table.play(f"import {filled_in(form, {'Name': 'Kira', 'Abilities to choose 1, ticked': True})}")
    abilities = {one.name: one.dice for one in table.character("kira").abilities}
    assert abilities == {"Short Cut": 0, "Light Feet": 1}


def test_a_crews_blank_offers_its_abilities_upgrades_and_claims(open_table):
    table = open_table("blades")
    load(table, "blades")
    printed = printed_by_any(table, "sheet", "ferrymen", "--blank")
    wanted = ("Slack Water", "Muffled Oars", "Toll Stairs", "Dare the tide", "Cohorts")
    assert (printed.lacks(*wanted, "Prison claims"), printed.pages) == ([], 1)
