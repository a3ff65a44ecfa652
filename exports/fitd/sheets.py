"""The views of the character sheet, the crew's sheet and the page of clocks and factions."""

from collections.abc import Iterable, Mapping

from exports.fitting.boxes import Line, line
from exports.own_fields import own_views
from exports.sheets import View, clock_views, page, picture, standing
from rules.core.base import CREW, Id
from rules.fitd.abilities import Ability
from rules.fitd.character import FitdCharacter, Item
from rules.fitd.crew import Crew
from rules.fitd.game import FitdGame, Playbook
from rules.fitd.glossary import glossary, xp_prompts, xp_questions
from rules.fitd.state import FitdState
from rules.fitd.terms import (
    ASSIST_STRESS,
    COHORT_HARM,
    FATAL,
    PUSH_STRESS,
)
from rules.names import comparable, key_of
from rules.wording import capital, only_if, titled


def sheets(state: FitdState, portraits: Mapping[Id, bytes], gm: bool = False) -> list[View]:
    """Every sheet of the campaign. `apart` marks those that the table's set leaves out."""
    return [
        *(character_view(state, c, who, portraits.get(who)) for who, c in state.characters.items()),
        crew_view(state, portraits.get(CREW)),
        clocks_view(state, gm),
    ]


def blanks(state: FitdState) -> dict[str, View]:
    """Each blank by its name. `state` has the house rules and nothing else."""
    views = {
        "character": character_view(state, state.new_character()),
        "crew": crew_view(state),
        "clocks": clocks_view(state),
    }
    for playbook, dots in state.house.playbooks.items():
        character, book = state.new_character(), state.game.playbook(playbook)
        character.playbook, character.abilities = playbook, _starting(book)
        character.actions.update((name, n) for name, n in dots.items() if name in character.actions)
        character.items = [Item(name, load) for name, load in book.items.items()]
        views.setdefault(playbook, character_view(state, character) | {"offered": _offered(book)})
    for kind, numbers in state.house.ships.items():
        fitted, book = state.copy(), state.game.crew_type(kind)
        systems = {system: numbers.get(system, 0) for system in state.game.ship_systems}
        fitted.crew = Crew(
            ship=kind, systems=systems, abilities=_starting(book), upgrades=list(book.items)
        )
        fitted.crew.fit(state.game)
        views.setdefault(kind, crew_view(fitted) | {"offered": _offered(book)})
    return views


def _starting(book: Playbook) -> list[Ability]:
    return [ability for ability in book.abilities if ability.name in book.starts_with]


def _offered(book: Playbook) -> list[Line]:
    others = (ability for ability in book.abilities if ability.name not in book.starts_with)
    return [
        line(f"({a.bonus()}) {a.text}".strip() if a.dice else a.text, a.name, ticked=False)
        for a in others
    ]


def terms_of(game: FitdGame) -> View:
    """What the templates need to know of the game."""
    parts = ("gambits", "ship", "debt", "rep", "cohorts", "prison", "places", "healers")
    return {
        "money": game.money,
        "job": game.job,
        "jobs": game.say("jobs"),
        "a_job": game.say("a job"),
        "vehicle": game.vehicle,
        "quality": game.quality,
        "place": game.place_field,
        "healer": game.healer.title(),
        "is_drawn_for": bool(game.layout),
        "has": {part: game.has(part) for part in parts},
    }


def folder_of(game: FitdGame) -> str:
    return game.layout or game.engine


def character_view(
    state: FitdState, character: FitdCharacter, who: str = "", portrait: bytes | None = None
) -> View:
    house, playbook = state.house, state.house.as_shown(character.playbook)
    game = state.game
    texts = ("name", "alias", "player", "look", "heritage", "background", "vice_source", "notes")
    owned = {comparable(item.name) for item in character.items}
    conditions = dict.fromkeys([*house.traumas, *character.traumas])
    return page(
        f"{folder_of(game)}/character",
        who,
        character.name or playbook or "Character",
        **{name: getattr(character, name) for name in texts},
        npc=character.npc,
        apart=character.npc,
        playbook=playbook,
        crew=state.crew.name,
        flags=[*standing(character, game), *only_if(character.retired, "retired")],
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
        attributes=[_attribute(state, character, name) for name in game.attributes],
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
            for name, load in game.items.items()
            if comparable(name) not in owned
        ],
        xp_prompts=xp_prompts(game, game.playbook(character.playbook)),
        has_own_xp=bool(game.playbook(character.playbook).xp),
        game=terms_of(game),
        offered=[],
        creation={
            "dots": house.creation_dots,
            "most": house.creation_max,
            "given": _playbook_dots(state),
        },
        **own_views(state, character, game.character),
        push_stress=PUSH_STRESS,
        assist_stress=ASSIST_STRESS,
    )


def _playbook_dots(state: FitdState) -> int:
    """How many dots a playbook gives, if all give the same. Else 0."""
    totals = {sum(dots.values()) for dots in state.house.playbooks.values()}
    return totals.pop() if len(totals) == 1 else 0


def crew_view(state: FitdState, portrait: bytes | None = None) -> View:
    crew, house, game = state.crew, state.house, state.game
    return page(
        f"{folder_of(game)}/crew",
        CREW,
        crew.name
        or house.as_shown(crew.ship)
        or (f"{capital(game.vehicle)} and crew" if game.has("ship") else "Crew"),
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
            for system in game.ship_systems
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
        game=terms_of(game),
        steps=list(state.steps_after_a_job),
        rep=_track(crew.rep, state.rep_room),
        turf=_track(crew.turf, house.turf_max),
        hold=crew.hold,
        rep_max=house.rep_max,
        tier_cost=house.tier_cost,
        claims=list(crew.claims),
        prison_claims=list(crew.prison_claims),
        cohorts=[_cohort(state, cohort) for cohort in state.cohorts().values()],
        members=[character.name for character in state.cast().values()],
        xp_prompts=xp_questions(game, game.crew_type(crew.ship), "the crew", of_the_crew=True),
        has_own_xp=bool(game.crew_type(crew.ship).xp),
        offered=[],
        **own_views(state, crew, game.crew),
    )


def clocks_view(state: FitdState, gm: bool = False) -> View:
    return page(
        f"{folder_of(state.game)}/clocks",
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


def _cohort(state: FitdState, cohort: FitdCharacter) -> Line:
    harm = [COHORT_HARM[level] for level in cohort.harm_levels()[-1:]]
    about = [cohort.cohort, cohort.role, f"quality {state.quality_of(cohort)}", *harm]
    return line(" · ".join(filter(None, about)), cohort.name)


def _track(filled: int, size: int) -> View:
    return {"filled": filled, "size": size}


def _attribute(state: FitdState, character: FitdCharacter, name: str) -> View:
    return {
        "name": name.title(),
        "rating": state.attributes(character)[name],
        "xp": _track(character.xp[name], state.house.xp_attribute),
        "actions": [
            {
                "name": action.title(),
                "use": glossary(state.game)["uses"][action],
                **_track(
                    character.actions[action], state.house.action_max + bool(state.game.mastery)
                ),
            }
            for action in state.game.actions_by_attribute[name]
        ],
    }


def _harm_rows(state: FitdState, character: FitdCharacter) -> Iterable[View]:
    if fatal := character.harm[str(FATAL)]:
        yield {"level": FATAL, "penalty": "fatal", "slots": list(fatal)}
    for level, penalty in reversed(state.house.harm_penalties().items()):
        held = character.harm[str(level)]
        free = state.house.harm_slots[str(level)] - len(held)
        yield {"level": level, "penalty": penalty, "slots": [*held, *[""] * free]}


def _armor(character: FitdCharacter) -> list[View]:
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
