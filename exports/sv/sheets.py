"""The views of the character sheet, the ship's sheet and the page of clocks and factions."""

from collections.abc import Iterable, Mapping

from exports.fitting.boxes import Line, line
from exports.sheets import View, clock_views, page, picture, standing
from rules.core.base import CREW, Id
from rules.names import comparable, key_of
from rules.sv.abilities import Ability
from rules.sv.character import SvCharacter
from rules.sv.crew import Crew
from rules.sv.glossary import glossary
from rules.sv.state import SvState
from rules.sv.terms import (
    ASSIST_STRESS,
    ATTRIBUTES,
    FATAL,
    PUSH_STRESS,
    SHIP_SYSTEMS,
)
from rules.wording import titled


def sheets(state: SvState, portraits: Mapping[Id, bytes], gm: bool = False) -> list[View]:
    """Every sheet of the campaign. `apart` marks those that the table's set leaves out."""
    return [
        *(character_view(state, c, who, portraits.get(who)) for who, c in state.characters.items()),
        crew_view(state, portraits.get(CREW)),
        clocks_view(state, gm),
    ]


def blanks(state: SvState) -> dict[str, View]:
    """Each blank by its name. `state` has the house rules and nothing else."""
    views = {
        "character": character_view(state, SvCharacter()),
        "crew": crew_view(state),
        "clocks": clocks_view(state),
    }
    for playbook, dots in state.house.playbooks.items():
        character = SvCharacter(playbook=playbook)
        character.actions.update(dots)
        views.setdefault(playbook, character_view(state, character))
    for ship, numbers in state.house.ships.items():
        fitted = state.copy()
        fitted.crew = Crew(ship=ship, systems={s: numbers.get(s, 0) for s in SHIP_SYSTEMS})
        views.setdefault(ship, crew_view(fitted))
    return views


def character_view(
    state: SvState, character: SvCharacter, who: str = "", portrait: bytes | None = None
) -> View:
    house, playbook = state.house, state.house.as_shown(character.playbook)
    texts = ("name", "alias", "player", "look", "heritage", "background", "vice_source", "notes")
    owned = {comparable(item.name) for item in character.items}
    conditions = dict.fromkeys([*house.traumas, *character.traumas])
    return page(
        "sv/character",
        who,
        character.name or playbook or "Character",
        **{name: getattr(character, name) for name in texts},
        npc=character.npc,
        apart=character.npc,
        playbook=playbook,
        crew=state.crew.name,
        flags=[*standing(character), "retired"] if character.retired else standing(character),
        portrait=picture(portrait),
        vice=" · ".join(filter(None, (character.vice, character.vice_source))),
        vice_kind=character.vice,
        stress=_track(character.stress, house.stress_max),
        trauma=_track(len(character.traumas), house.trauma_max),
        conditions=[{"name": titled(c), "taken": c in character.traumas} for c in conditions],
        harm=list(_harm_rows(state, character)),
        healing=_track(character.healing, house.healing_clock),
        armor=_armor(character),
        cred=_track(character.cred, house.cred_room),
        stash=_track(character.stash, house.stash_room),
        attributes=[_attribute(state, character, name) for name in ATTRIBUTES],
        xp=_track(character.xp["playbook"], house.xp_playbook),
        abilities=_abilities(character.abilities),
        friends=list(character.friends),
        rivals=list(character.rivals),
        loads=[
            {"name": load.title(), "size": size, "chosen": load == character.load}
            for load, size in house.load.items()
        ],
        gear=[line(str(item), ticked=item.carried) for item in character.items],
        common_items=[
            {"name": name, "load": load}
            for name, load in glossary()["common_items"].items()
            if comparable(name) not in owned
        ],
        xp_prompts=glossary()["xp"]["prompts"],
        push_stress=PUSH_STRESS,
        assist_stress=ASSIST_STRESS,
    )


def crew_view(state: SvState, portrait: bytes | None = None) -> View:
    crew, house = state.crew, state.house
    return page(
        "sv/crew",
        CREW,
        crew.name or house.as_shown(crew.ship) or "Ship and crew",
        name=crew.name,
        ship=house.as_shown(crew.ship),
        reputation=crew.reputation,
        look=crew.look,
        notes=crew.notes,
        portrait=picture(portrait),
        quality=_track(crew.quality, house.quality_max),
        systems=[
            {
                "name": system.title(),
                "rating": _track(crew.systems[system], crew.system_max(system, house.ships)),
                "damage": _track(crew.damage[system], max(3, crew.systems[system])),
                "modules": list(crew.modules[system]),
            }
            for system in SHIP_SYSTEMS
        ],
        modules=list(crew.modules["other"]),
        gambits=crew.gambits,
        gambits_per_job=state.gambits_per_job,
        cred=crew.cred,
        debt=crew.debt,
        upkeep=state.upkeep,
        upkeep_skipped=crew.upkeep_skipped,
        xp=_track(crew.xp, house.xp_crew),
        abilities=_abilities(crew.abilities),
        upgrades=list(crew.upgrades),
        contacts=list(crew.contacts),
        here=state.current_system,
        stars=[
            {
                "name": system,
                "heat": _track(crew.heat.get(key_of(system), 0), house.heat_max),
                "wanted": _track(crew.wanted.get(key_of(system), 0), house.wanted_max),
            }
            for system in state.star_systems().values()
        ],
        heat_max=house.heat_max,
        upkeep_divisor=house.upkeep_divisor,
        activities=house.activities,
        activities_at_war=house.activities_at_war,
        activity_cost=house.activity_cost,
    )


def clocks_view(state: SvState, gm: bool = False) -> View:
    return page(
        "sv/clocks",
        "clocks",
        "Clocks and factions",
        clocks=clock_views(state, gm=gm),
        factions=[
            {
                "name": faction.name,
                "secret": faction.secret,
                "tier": faction.tier,
                "status": faction.status,
                "notes": faction.notes,
            }
            for faction in state.factions.values()
        ],
        status_max=state.house.status_max,
        rows={"clocks": list(state.clocks), "factions": list(state.factions)},
    )


def _track(filled: int, size: int) -> View:
    return {"filled": filled, "size": size}


def _attribute(state: SvState, character: SvCharacter, name: str) -> View:
    return {
        "name": name.title(),
        "rating": character.attribute(name),
        "xp": _track(character.xp[name], state.house.xp_attribute),
        "actions": [
            {
                "name": action.title(),
                "use": glossary()["uses"][action],
                **_track(character.actions[action], state.house.action_max),
            }
            for action in ATTRIBUTES[name]
        ],
    }


def _harm_rows(state: SvState, character: SvCharacter) -> Iterable[View]:
    if fatal := character.harm[str(FATAL)]:
        yield {"level": FATAL, "penalty": "fatal", "slots": list(fatal)}
    for level, penalty in reversed(state.house.harm_penalties().items()):
        held = character.harm[str(level)]
        free = state.house.harm_slots[str(level)] - len(held)
        yield {"level": level, "penalty": penalty, "slots": [*held, *[""] * free]}


def _armor(character: SvCharacter) -> list[View]:
    """The uses that are spent. Each kind has a box, since a character may yet come by it."""
    worn = min(character.armor_used, character.armor)
    uses = {
        "Armor": (worn, character.armor),
        "Heavy": (character.armor_used - worn, character.heavy_armor),
        "Special": (character.special_used, character.special_armor),
    }
    return [{"name": name, **_track(used, max(1, held))} for name, (used, held) in uses.items()]


def _abilities(abilities: Iterable[Ability]) -> list[Line]:
    return [line(a.text, f"{a.name} ({a.bonus()})" if a.dice else a.name) for a in abilities]
