"""Constants that old entries are read by. Changing one would change every campaign's past.

If this fails, see "Fixed terms" in docs/developers/format.md.
"""

import hashlib
import json

import pytest

from rules import dice, names
from rules.core import base, base_sheets
from rules.core.game import game_from
from rules.engines import starting_state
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
from rules.fitd.game import FitdGame
from rules.migrations.definitions import first_game
from rules.pbta import moves
from rules.pbta.game import PbtaGame
from rules.pbta.scale import Scale


def test_the_shared_terms():
    assert dice.OUTCOMES == ("failure", "partial", "success", "critical")
    assert (dice.MAIN_SLOT, base.CREW, base.HOUSE) == ("", "crew", "house")
    assert base_sheets.STATUSES == ("present", "away", "dead")
    assert names.key_of(" The  Ashen Knives' Öde ") == "the-ashen-knives'-öde"


@pytest.mark.parametrize(
    ("engine", "digest"),
    [
        ("fitd", "ac892178301b6b95599f10deab45d69ed88c6a450ebf9fd4efd113ec761dc4f5"),
        ("pbta", "fc3df46a94c944400dd56a139183fed12696e9e3d549191cedecccd4b15fc6cd"),
    ],
)
def test_the_game_of_a_campaign_that_stores_none_never_changes(engine, digest):
    held = first_game(engine)
    for sheet in ("character", "crew"):
        held.get(sheet, {}).pop("sheet", None)
    assert hashlib.sha256(json.dumps(held, sort_keys=True).encode()).hexdigest() == digest


def unstored(kind):
    return game_from(kind, None, first_game(kind.__struct_config__.tag)["rules"])


def test_the_terms_of_scum_and_villainy():
    game = unstored(FitdGame)
    assert {name: tuple(actions) for name, actions in game.actions_by_attribute.items()} == {
        "insight": ("doctor", "hack", "rig", "study"),
        "prowess": ("helm", "scramble", "scrap", "skulk"),
        "resolve": ("attune", "command", "consort", "sway"),
    }
    assert game.ship_systems == ("hull", "engines", "comms", "weapons")
    assert " ".join(game.plans) == "assault deception infiltration mystic social transport"


def test_the_terms_of_the_pool_engine():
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
    assert downtime.DOINGS.keys() == {*activities, "recuperate", "recruit"}
    assert terms.COHORT_HARM == {1: "weakened", 2: "impaired", 3: "broken", 4: "dead"}


def test_the_terms_of_the_squad_game():
    assert tuple(unstored(PbtaGame).stats) == ("chat", "cool", "move", "smarts", "tough", "bond")
    assert moves.TURNS == {"turn-success": "success", "turn-failure": "failure"}
    outcomes = [Scale().outcome_of(total) for total in (6, 7, 9, 10)]
    assert outcomes == ["failure", "partial", "partial", "success"]


def test_what_a_new_sheet_starts_with():
    fresh = starting_state(unstored(FitdGame))
    assert (fresh.new_character().armor, fresh.new_character().status) == (1, "present")
    assert (fresh.crew.gambits_per_job, fresh.current_system) == (-1, "Rin")
    assert fresh.crew.system_max("hull", {}) == 4
