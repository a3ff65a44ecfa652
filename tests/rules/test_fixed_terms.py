"""Constants that old entries are read by. Changing one would change every campaign's past.

If this fails, see "Fixed terms" in docs/format.md.
"""

from rules import dice, names
from rules.core import base, base_sheets
from rules.fitd import (
    aftermath,
    bargains,
    character,
    consequences,
    downtime,
    jobs,
    stakes,
    state,
    terms,
)
from rules.pbta import moves


def test_the_shared_terms():
    assert dice.OUTCOMES == ("failure", "partial", "success", "critical")
    assert (dice.MAIN_SLOT, base.CREW, base.HOUSE) == ("", "crew", "house")
    assert base_sheets.STATUSES == ("present", "away", "dead")
    assert names.key_of(" The  Ashen Knives' Öde ") == "the-ashen-knives'-öde"


def test_the_terms_of_scum_and_villainy():
    assert terms.ATTRIBUTES == {
        "insight": ("doctor", "hack", "rig", "study"),
        "prowess": ("helm", "scramble", "scrap", "skulk"),
        "resolve": ("attune", "command", "consort", "sway"),
    }
    assert terms.XP_TRACKS == ("insight", "prowess", "resolve", "playbook")
    assert terms.SHIP_SYSTEMS == ("hull", "engines", "comms", "weapons")
    assert terms.PLANS == ("assault", "deception", "infiltration", "mystic", "social", "transport")
    assert terms.POSITIONS == ("desperate", "risky", "controlled")
    assert terms.EFFECTS == ("zero", "limited", "standard", "great", "extreme")
    assert terms.EFFECT_TICKS == {"zero": 0, "limited": 1, "standard": 2, "great": 3, "extreme": 4}
    assert terms.GRADES == ("minor", "standard", "serious")
    assert terms.COMPLICATION_TICKS == {"minor": 1, "standard": 2, "serious": 3}
    assert terms.COMPLICATION_HEAT == {"minor": 1, "standard": 1, "serious": 2}
    assert terms.HARM_LEVELS == {1: "lesser", 2: "moderate", 3: "severe", 4: "fatal"}
    assert (terms.FATAL, terms.PUSH_STRESS, terms.ASSIST_STRESS) == (4, 2, 1)
    assert terms.FLASHBACK_COSTS == {0: "ordinary", 1: "unlikely", 2: "elaborate"}


def test_its_terms_that_stand_beside_their_rules():
    assert character.LOADS == ("light", "normal", "heavy")
    assert state.STEPS_AFTER_A_JOB == ("payoff", "upkeep", "heat", "entanglement")
    assert jobs.OPENINGS == {
        "critical": "controlled",
        "success": "controlled",
        "partial": "risky",
        "failure": "desperate",
    }
    assert (aftermath.FAULT, aftermath.DAMAGE) == ("a minor fault", "a damaged system")
    causes = (bargains.BARGAIN, stakes.PROGRESS, consequences.COMPLICATION)
    assert causes == ("bargain", "progress", "complication")
    activities = {"vice", "recover", "project", "craft", "lay-low", "train", "acquire", "repair"}
    assert downtime.DOINGS.keys() == activities


def test_the_terms_of_the_squad_game():
    assert moves.STATS == ("chat", "cool", "move", "smarts", "tough", "bond")
    assert moves.TURNS == {"turn-success": "success", "turn-failure": "failure"}
    outcomes = [moves.outcome_of(total) for total in (6, 7, 9, 10)]
    assert outcomes == ["failure", "partial", "partial", "success"]


def test_what_a_new_sheet_starts_with():
    fresh = state.blank_state()
    assert (fresh.new_character().armor, fresh.new_character().status) == (1, "present")
    assert (fresh.crew.gambits_per_job, fresh.current_system) == (-1, "Rin")
    assert fresh.crew.system_max("hull", {}) == 4
