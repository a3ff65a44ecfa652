"""A pool game's sheets as text, for `show`."""

from collections.abc import Iterator

from recorder.games.own_text import own_rows, track_text
from recorder.text.blocks import BLANK_LINE, Blocks, Span, paragraph
from recorder.text.sheet_rows import row, rows, standing, title
from recorder.text.tracks import boxes, track
from recorder.text.widths import padded, width_of
from rules.core.base import CREW, Id
from rules.core.notebook_sheets import Faction
from rules.fitd.character import FitdCharacter
from rules.fitd.state import FitdState
from rules.fitd.terms import COHORT_HARM
from rules.names import key_of
from rules.wording import only_if, titled


def table(state: FitdState) -> Blocks:
    job = state.job
    if job.phase == "running":
        opening = f"opens {job.opening}" if job.opening else ""
        yield title(f"{state.game.say('Job')}: {job.title}", job.plan, job.detail, opening)
    elif job.phase == "downtime":
        yield title(f"Downtime after {job.title}" if job.title else "Downtime")
    for character in filter(_is_in_play, state.characters.values()):
        yield BLANK_LINE
        tracks = state.game.character.tracks if not character.npc else ()
        yield title(character.name, state.house.as_shown(character.playbook), *_standing(character))
        dots = [f"{action.title()} {n}" for action, n in character.actions.items() if n]
        if not character.npc or character.stress:
            yield from row(
                "stress",
                [track(character.stress, state.house.stress_max), *_burdens(state, character)],
            )
        yield from row("harm", _harm(state, character))
        for own in tracks:
            yield from row(state.game.label(own.name), track_text(state, character, own))
        yield from row("actions", dots)
        yield from row("next roll", character.waiting())
    yield BLANK_LINE
    crew = state.crew
    yield title(crew.name or "Crew", state.house.as_shown(crew.ship), _where(state))
    money = [f"{state.game.money} {crew.cred}", crew.debt and f"debt {crew.debt}"]
    if state.game.has("gambits"):
        yield from row("gambits", [str(crew.gambits), *money])
    else:
        yield from row(state.game.money, [str(crew.cred), *money[1:]])
    yield from _rep(state)
    yield from row("cohorts", _cohorts(state))
    for own in state.game.crew.tracks:
        yield from row(state.game.label(own.name), track_text(state, crew, own))
    yield from _heat(state, everywhere=False)
    yield from row("damage", (f"{system} {n}" for system, n in crew.damage.items() if n))
    yield from row(
        "to resist", (f"#{c.place} {c.label}" for c in state.consequences if not c.resisted)
    )


def sheet(state: FitdState, who: Id) -> Blocks:
    if who == CREW:
        yield from _crew(state)
    else:
        yield from _character(state, state.characters[who])
    yield from own_rows(state, who)


def _is_in_play(character: FitdCharacter) -> bool:
    """An NPC with no numbers is only named, among the rest of the notebook."""
    has_numbers = character.stress or character.harm_levels() or any(character.actions.values())
    return not character.npc or bool(has_numbers and not character.cohort)


def _where(state: FitdState) -> str:
    return state.current_system and f"in {state.current_system}"


def _rep(state: FitdState) -> Blocks:
    crew = state.crew
    if state.game.has("rep"):
        standing = [f"tier {crew.quality}", f"{crew.hold} hold", crew.turf and f"turf {crew.turf}"]
        yield from row("rep", [track(crew.rep, state.rep_room), *standing])


def _cohorts(state: FitdState) -> Iterator[str]:
    for cohort in state.cohorts().values():
        harm = [COHORT_HARM[level] for level in cohort.harm_levels()[-1:]]
        about = [cohort.cohort, f"quality {state.quality_of(cohort)}", *harm]
        yield f"{cohort.name} ({', '.join(about)})"


def _standing(character: FitdCharacter) -> list[str]:
    return standing(character) + only_if(character.retired, "retired")


def _burdens(state: FitdState, character: FitdCharacter) -> list[str]:
    armor = f"armor {character.armor_left}"
    return [*map(titled, character.traumas), armor, f"{state.game.money} {character.cred}"]


def _harm(state: FitdState, character: FitdCharacter) -> list[str]:
    levels, penalties = reversed(character.harm_levels()), state.house.harm_penalties()
    return [
        f"{n}: {', '.join(character.harm[str(n)])} ({penalties.get(n, 'fatal')})" for n in levels
    ]


def _character(state: FitdState, character: FitdCharacter) -> Blocks:
    house = state.house
    alias = character.alias and f'"{character.alias}"'
    player = character.player and f"played by {character.player}"
    yield title(
        character.name,
        alias,
        state.house.as_shown(character.playbook),
        player,
        *_standing(character),
    )
    due = "TRAUMA DUE" if state.trauma_due(character) else ""
    yield from row("stress", [track(character.stress, house.stress_max), due])
    traumas = boxes(len(character.traumas), house.trauma_max)
    yield from row("trauma", [traumas, *map(titled, character.traumas)])
    yield from rows("harm", _harm(state, character) or ["none"])
    if character.healing:
        yield from row("healing", track(character.healing, house.healing_clock))
    special = character.special_armor and f"special {character.special_left}"
    uses = character.armor + character.heavy_armor
    yield from row("armor", [f"{character.armor_left} of {uses} left", special])
    yield from row("next roll", character.waiting())
    yield BLANK_LINE
    game, ratings = state.game, state.attributes(character)
    wide = max(8, *map(len, game.actions)), max(8, *(len(name) + 1 for name in game.attributes))
    for attribute, actions in game.actions_by_attribute.items():
        dots = (
            f"{a.title():{wide[0]}} {boxes(character.actions[a], state.action_max, '●○')}"
            for a in actions
        )
        heading = Span(f"{attribute.title():{wide[1]}}{ratings[attribute]}    ", "strong")
        yield paragraph(heading, "   ".join(dots), indent=2, hang=wide[1] + 5)
    yield BLANK_LINE
    yield from row(
        "XP", (f"{name} {n}/{house.track_length(name)}" for name, n in character.xp.items())
    )
    yield from row(game.money, [str(character.cred), f"stash {character.stash}"])
    if room := house.load.get(character.load):
        yield from row("load", f"{character.load}: {character.load_carried} of {room}")
    yield from row("items", (f"✓ {item}" if item.carried else item for item in character.items))
    yield from rows("abilities", character.abilities)
    yield from rows("earns XP", game.playbook(character.playbook).xp)
    yield from row("friends", character.friends)
    yield from row("rivals", character.rivals)
    yield from row("vice", [character.vice, character.vice_source])
    for label in ("heritage", "background", "look", "notes"):
        yield from row(label, getattr(character, label))


def _crew(state: FitdState) -> Blocks:
    crew, house = state.crew, state.house
    yield title(
        crew.name or "Crew",
        state.house.as_shown(crew.ship),
        crew.reputation,
        _where(state),
    )
    game, has_ship = state.game, state.game.has("ship")
    members = (character.name for character in state.cast().values())
    yield from row("aboard" if has_ship else "members", members)
    if game.has("gambits"):
        yield from row("gambits", f"{crew.gambits} ({state.gambits_per_job} {game.say('a job')})")
    skipped = crew.upkeep_skipped and f"skipped {crew.upkeep_skipped} in a row"
    owed = [game.has("debt") and f"debt {crew.debt}", has_ship and f"upkeep {state.upkeep}"]
    yield from row(game.money, [str(crew.cred), *owed, skipped])
    yield from (
        _rep(state)
        if game.has("rep")
        else row("quality", boxes(crew.quality, house.quality_max, "●○"))
    )
    yield from row("XP", track(crew.xp, house.xp_crew))
    for system in game.ship_systems:
        rating = boxes(crew.systems[system], crew.system_max(system, house.ships), "●○")
        damage = (
            crew.damage[system] and f"damage {crew.damage[system]}, rolls {crew.working(system)}d"
        )
        yield from row(system, [rating or str(crew.systems[system]), damage, *crew.modules[system]])
    yield from _heat(state, everywhere=True)
    yield from row("modules", crew.modules["other"])
    yield from rows("abilities", crew.abilities)
    yield from rows("earns XP", game.crew_type(crew.ship).xp)
    yield from rows("cohorts", _cohorts(state))
    for name in ("claims", "prison_claims", "upgrades", "contacts", "look", "notes"):
        yield from row(name.replace("_", " "), getattr(crew, name))
    yield from rows("factions", (_faction(state, faction) for faction in state.factions.values()))


def _heat(state: FitdState, *, everywhere: bool) -> Blocks:
    crew, lines = state.crew, []
    systems = state.star_systems().values()
    width = max(map(width_of, systems)) if everywhere else 0
    for system in systems:
        heat, wanted = crew.heat.get(key_of(system), 0), crew.wanted.get(key_of(system), 0)
        if everywhere or heat or wanted or system == state.current_system:
            place = f"{padded(system, width)} " if system else ""
            lines.append(f"{place}{track(heat, state.house.heat_max)} · wanted {wanted}")
    yield from rows("heat", lines)


def _faction(state: FitdState, faction: Faction) -> str:
    war = only_if(faction.status <= -state.status_max, "at war")
    details = [f"tier {faction.tier}", f"status {faction.status:+}", *war]
    return " · ".join([faction.name, *details, *only_if(faction.secret, "secret")])
