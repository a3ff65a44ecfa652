"""The keys of a pool game's file."""

import tomllib
from copy import deepcopy
from functools import cache
from importlib.resources import files
from typing import Any, get_args

import msgspec
from msgspec.structs import replace

from rules import limits
from rules.core.game import Game
from rules.engines import starting_state
from rules.fitd.entanglements import EITHER
from rules.fitd.game import SUBSYSTEMS, Action, Cooling, Excess, FitdGame, Healing
from rules.fitd.house import COUNTED_EXCESSES, ENTANGLEMENT_RESULTS, House
from rules.fitd.terms import EFFECTS, POSITIONS
from rules.gamefiles.house_rules import set_rules
from rules.gamefiles.layouts import with_layouts
from rules.gamefiles.parts import LONGEST_LABEL, Part
from rules.gamefiles.playbooks import CONTENT_KEYS, with_content
from rules.gamefiles.sheets import (
    SHARED_KEYS,
    Namespace,
    own_fields_in,
)
from rules.names import key_of
from rules.wording import stored_term, with_article

MOST_ATTRIBUTES, MOST_ACTIONS = 5, 20
_MOST_SYSTEMS, _MOST_PLACES, _MOST_TRAUMAS = 6, 12, 24
_OF_ROLLS = (*POSITIONS, *EFFECTS, "playbook", "quality", "tier", "crit", "push", "secret", "force")
"""Words that mean something in a roll's line, so no action or attribute may be named them."""
_KEYS = (
    *("attributes", "money", "job", "uses", "traumas", "plans", "mastery", "healing", "heat"),
    *("downtime", "entanglements", "ship", "gambits"),
    *CONTENT_KEYS,
    *SHARED_KEYS,
)
_USUAL_PLANS = ("assault", "deception", "stealth", "social", "transport")
_USUAL_HEAT = {"quiet": 0, "contained": 2, "loud": 4, "wild": 6}


def read_fitd(file: Part, base: Game, notes: list[str]) -> FitdGame:
    file.expect(*_KEYS)
    game = _with_subsystems(FitdGame(**msgspec.structs.asdict(base)), file)
    rules = _usual_rules(game, file)
    game = _with_sheets(replace(game, rules=rules), file, notes)
    healing = file["healing"]
    game = replace(
        game,
        healing=healing["way"].one_of(get_args(Healing), "all at once"),
        healer=healing["action"].required().chosen(game.actions),
        plans=_plans(file["plans"]),
    )
    healing.finish()
    game = _with_traumas(game, file["traumas"], rules)
    game = _with_entanglements(game, file["entanglements"], rules)
    set_rules(rules, file["rules"], starting_state(replace(game, rules=deepcopy(rules))))
    game = with_content(game, file)
    rules = game.rules
    if game.lucky_playbook and game.lucky_playbook not in rules["playbooks"]:
        file["gambits"]["playbook"].refuse("the game has no such playbook")
    later = House()  # A rule added later is stored only if it differs from its default.
    kept = {k: v for k, v in rules.items() if k in _usual()["rules"] or v != getattr(later, k)}
    return replace(game, rules=kept)


@cache
def _usual() -> dict[str, Any]:
    return tomllib.loads(files("rules.fitd").joinpath("usual.toml").read_text("utf-8"))


def _with_subsystems(game: FitdGame, file: Part) -> FitdGame:
    uses = file["uses"].some_of(SUBSYSTEMS)
    for name in ("ship", "gambits"):
        if file[name] and name not in uses:
            file[name].refuse(f'it counts only with "{name}" in uses; add that, or drop this')
    if "prison" in uses and "rep" not in uses:
        file["uses"].refuse('prison rolls the tier and wins claims, so add "rep"')
    ship, downtime, gambits = file["ship"], file["downtime"], file["gambits"]
    systems = ship["systems"].required().names(_MOST_SYSTEMS) if "ship" in uses else []
    prices = [price for price in get_args(Excess) if price != "debt" or "debt" in uses]
    game = replace(
        game,
        uses=uses,
        money=_word(file["money"], "coin"),
        job=_word(file["job"], "job"),
        vehicle=_word(ship["called"], "ship"),
        ship_systems=tuple(system.name() for system in systems),
        lucky_playbook=key_of(gambits["playbook"].label()),
        mastery=file["mastery"].label(),
        cooling=downtime["cooling"].one_of(get_args(Cooling), "lay-low"),
        trains_once=downtime["train_once"].switch(),
        excesses=downtime["overindulging"].some_of(prices) or ("heat", "vanish"),
        vanishing_heals=downtime["vanishing_heals"].switch(),
    )
    for table in (ship, downtime, gambits):
        table.finish()
    heat = file["heat"]
    return replace(game, region=heat["by"].words("").lower() if heat["by"] else "")


def _word(part: Part, default: str) -> str:
    """Read a term that must be one word, because it is also typed as a command or a field."""
    if not (word := part.words(default).lower()).isalpha():
        part.refuse("it must be one word, since it is typed in lines")
    return word


def _usual_rules(game: FitdGame, file: Part) -> dict[str, Any]:
    """The engine's numbers, with this game's lists."""
    heat, rules = file["heat"], deepcopy(_usual()["rules"])
    places = [name for name, _ in heat["places"].named(_MOST_PLACES)]
    if bool(places) != bool(heat["by"]):
        heat.refuse(
            'heat by place needs both by = "district" and places = ["…"]; for one track, drop both'
        )
    levels = {
        name.name(): one["heat"].required().number(0, limits.CLOCK_SIZE)
        for name, one in heat["levels"].named(10, short="heat")
    }
    heat.finish()
    prices = {p: rules["overindulge"][p] for p in COUNTED_EXCESSES if p in game.excesses}
    own = {
        "systems": [place.label() for place in places],
        "job_heat": levels or dict(_USUAL_HEAT),
        "overindulge": prices,
        "entanglements": {},
        "playbooks": {},
        "ships": {},
    }
    without = {
        "gambits_without_ship": game.has("gambits"),
        "scoundrel_gambits": game.lucky_playbook,
        **dict.fromkeys(
            ("upkeep_divisor", "upkeep_fault_from", "upkeep_damage_from"), game.has("ship")
        ),
    }
    return {key: value for key, value in (rules | own).items() if without.get(key, True)}


def _with_sheets(game: FitdGame, file: Part, notes: list[str]) -> FitdGame:
    # The file's own words for the engine's fields must not clash with other names either.
    plain = replace(game, money="cred", vehicle="ship", region="", ship_systems=())
    state = starting_state(plain)
    names, of_the_crew = (Namespace(state, s, notes) for s in (state.new_character(), state.crew))
    for sheet in (names, of_the_crew) if game.money != plain.money else ():
        sheet.claim(file["money"], [game.money])
    for part, word in (
        (file["ship"]["called"], game.vehicle),
        (file["heat"]["by"], game.region_field),
    ):
        if word not in ("ship", "system"):
            of_the_crew.claim(part, [word])
    for system, _ in file["ship"]["systems"].named(_MOST_SYSTEMS):
        of_the_crew.claim(system, [system.name()])
    attributes, actions = {}, {}
    for name, table in file["attributes"].required().named(MOST_ATTRIBUTES, short="actions"):
        attributes[_rolled(name, names)] = table["about"].text()
        listed = table["actions"].required()
        for action, one in listed.named(MOST_ACTIONS):
            deeds = tuple(_deed(deed) for deed in one["deeds"].items(12))
            actions[_rolled(action, names)] = Action(
                name.name(), one["about"].text(), one["use"].label(), deeds
            )
        if not listed.value:
            listed.refuse("an attribute needs at least one action")
    if not 0 < len(actions) <= MOST_ACTIONS:
        file["attributes"].refuse(f"a game has 1 to {MOST_ACTIONS} actions")
    own, shared = own_fields_in(file, names), own_fields_in(file["crew"], of_the_crew)
    game = replace(game, attributes=attributes, actions=actions, character=own, crew=shared)
    return with_layouts(game, file, "actions")


def _rolled(name: Part, names: Namespace) -> str:
    if (word := name.name()) in _OF_ROLLS:
        name.refuse(f'"{word}" means something else in a roll; choose another name')
    if not word.replace("-", "").isalpha():
        name.refuse("it must be one word, since it is typed in lines")
    names.claim(name, [word])
    return word


def _deed(part: Part) -> str:
    if not (deed := part.text(most=200)) or "{" in deed or "}" in deed:
        part.refuse('write a few words that start with a verb, such as "pick the lock"')
    return deed


def _plans(part: Part) -> dict[str, str]:
    plans = {name.name(): one["about"].label() for name, one in part.named(12)} or dict.fromkeys(
        _USUAL_PLANS, ""
    )
    return {
        name: told or f"{with_article(name.replace('_', ' '))} plan" for name, told in plans.items()
    }


def _with_traumas(game: FitdGame, part: Part, rules: dict[str, Any]) -> FitdGame:
    """Add the file's traumas to the game, or the usual ones if the file has none."""
    traumas = {
        stored_term(name.label()): one["about"].text() for name, one in part.named(_MOST_TRAUMAS)
    }
    rules["traumas"] = list(traumas := traumas or dict(_usual()["traumas"]))
    return replace(game, traumas=traumas)


def _with_entanglements(game: FitdGame, part: Part, rules: dict[str, Any]) -> FitdGame:
    if not part:
        if "entanglement" in game.excesses:
            part.refuse("it is missing, and overindulging can bring an entanglement")
        return game
    by = part["by"].required().chosen(("wanted", "heat"))
    results = ENTANGLEMENT_RESULTS[by]
    for key, row in part["rows"].required().leaves():
        if not (key.isascii() and key.isdigit() and len(key) < 3):
            row.refuse(f"a row's key is the {by} that it starts at, such as 0")
        cells = [EITHER.join(cell.texts(4, LONGEST_LABEL)) for cell in row.items(len(results))]
        if len(cells) != len(results) or not all(cells):
            row.refuse(f"a row has an entanglement for each of {', '.join(results)}")
        rules["entanglements"][str(int(key))] = cells
    if "0" not in rules["entanglements"]:
        part["rows"].refuse("the first row must be 0")
    beyond = part["beyond"].label("The worst comes") if by == "wanted" else ""
    part.finish()
    return replace(game, entanglements="heat" if by == "heat" else "wanted", past_the_table=beyond)
