"""Scum and Villainy's sheets as text, for `show`."""

from recorder.text.blocks import BLANK_LINE, Blocks, Span, paragraph
from recorder.text.sheet_rows import row, rows, standing, title
from recorder.text.tracks import boxes, track
from recorder.text.widths import padded, width_of
from rules.core.base import CREW, Id
from rules.core.notebook_sheets import Faction
from rules.names import key_of
from rules.sv.character import SvCharacter
from rules.sv.state import SvState
from rules.sv.terms import ATTRIBUTES, SHIP_SYSTEMS
from rules.wording import only_if, titled


def table(state: SvState) -> Blocks:
    job = state.job
    if job.phase == "running":
        opening = f"opens {job.opening}" if job.opening else ""
        yield title(f"Job: {job.title}", job.plan, job.detail, opening)
    elif job.phase == "downtime":
        yield title(f"Downtime after {job.title}" if job.title else "Downtime")
    for character in filter(_is_in_play, state.characters.values()):
        yield BLANK_LINE
        yield title(character.name, state.house.as_shown(character.playbook), *_standing(character))
        dots = [f"{action.title()} {n}" for action, n in character.actions.items() if n]
        if not character.npc or character.stress:
            yield from row(
                "stress",
                [track(character.stress, state.house.stress_max), *_burdens(character)],
            )
        yield from row("harm", _harm(state, character))
        yield from row("actions", dots)
        yield from row("next roll", character.waiting())
    yield BLANK_LINE
    crew = state.crew
    yield title(crew.name or "Crew", state.house.as_shown(crew.ship), f"in {state.current_system}")
    yield from row(
        "gambits", [str(crew.gambits), f"cred {crew.cred}", crew.debt and f"debt {crew.debt}"]
    )
    yield from _heat(state, everywhere=False)
    yield from row("damage", (f"{system} {n}" for system, n in crew.damage.items() if n))
    yield from row("to resist", (f"#{c.place} {c.label}" for c in state.open_consequences()))


def sheet(state: SvState, who: Id) -> Blocks:
    if who == CREW:
        yield from _crew(state)
    else:
        yield from _character(state, state.characters[who])


def _is_in_play(character: SvCharacter) -> bool:
    """An NPC with no numbers is only named, among the rest of the notebook."""
    has_numbers = character.stress or character.harm_levels() or any(character.actions.values())
    return not character.npc or bool(has_numbers)


def _standing(character: SvCharacter) -> list[str]:
    return standing(character) + only_if(character.retired, "retired")


def _burdens(character: SvCharacter) -> list[str]:
    armor = f"armor {character.armor_left}"
    return [*map(titled, character.traumas), armor, f"cred {character.cred}"]


def _harm(state: SvState, character: SvCharacter) -> list[str]:
    levels, penalties = reversed(character.harm_levels()), state.house.harm_penalties()
    return [
        f"{n}: {', '.join(character.harm[str(n)])} ({penalties.get(n, 'fatal')})" for n in levels
    ]


def _character(state: SvState, character: SvCharacter) -> Blocks:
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
    for attribute, actions in ATTRIBUTES.items():
        dots = (
            f"{a.title():8} {boxes(character.actions[a], house.action_max, '●○')}" for a in actions
        )
        heading = Span(f"{attribute.title():8}{character.attribute(attribute)}    ", "strong")
        yield paragraph(heading, "   ".join(dots), indent=2, hang=13)
    yield BLANK_LINE
    yield from row(
        "XP", (f"{name} {n}/{house.track_length(name)}" for name, n in character.xp.items())
    )
    yield from row("cred", [str(character.cred), f"stash {character.stash}"])
    if room := house.load.get(character.load):
        yield from row("load", f"{character.load}: {character.load_carried} of {room}")
    yield from row("items", (f"✓ {item}" if item.carried else item for item in character.items))
    yield from rows("abilities", character.abilities)
    yield from row("friends", character.friends)
    yield from row("rivals", character.rivals)
    yield from row("vice", [character.vice, character.vice_source])
    for label in ("heritage", "background", "look", "notes"):
        yield from row(label, getattr(character, label))


def _crew(state: SvState) -> Blocks:
    crew, house = state.crew, state.house
    yield title(
        crew.name or "Crew",
        state.house.as_shown(crew.ship),
        crew.reputation,
        f"in {state.current_system}",
    )
    yield from row("aboard", (character.name for character in state.cast().values()))
    yield from row("gambits", f"{crew.gambits} ({state.gambits_per_job} a job)")
    skipped = crew.upkeep_skipped and f"skipped {crew.upkeep_skipped} in a row"
    yield from row("cred", [str(crew.cred), f"debt {crew.debt}", f"upkeep {state.upkeep}", skipped])
    yield from row("quality", boxes(crew.quality, house.quality_max, "●○"))
    yield from row("XP", track(crew.xp, house.xp_crew))
    for system in SHIP_SYSTEMS:
        rating = boxes(crew.systems[system], crew.system_max(system, house.ships), "●○")
        damage = (
            crew.damage[system] and f"damage {crew.damage[system]}, rolls {crew.working(system)}d"
        )
        yield from row(system, [rating or str(crew.systems[system]), damage, *crew.modules[system]])
    yield from _heat(state, everywhere=True)
    yield from row("modules", crew.modules["other"])
    yield from rows("abilities", crew.abilities)
    for label in ("upgrades", "contacts", "look", "notes"):
        yield from row(label, getattr(crew, label))
    yield from rows("factions", (_faction(state, faction) for faction in state.factions.values()))


def _heat(state: SvState, *, everywhere: bool) -> Blocks:
    crew, lines = state.crew, []
    systems = state.star_systems().values()
    width = max(map(width_of, systems)) if everywhere else 0
    for system in systems:
        heat, wanted = crew.heat.get(key_of(system), 0), crew.wanted.get(key_of(system), 0)
        if everywhere or heat or wanted or system == state.current_system:
            lines.append(
                f"{padded(system, width)} {track(heat, state.house.heat_max)} · wanted {wanted}"
            )
    yield from rows("heat", lines)


def _faction(state: SvState, faction: Faction) -> str:
    war = only_if(faction.status <= -state.status_max, "at war")
    details = [f"tier {faction.tier}", f"status {faction.status:+}", *war]
    return " · ".join([faction.name, *details, *only_if(faction.secret, "secret")])
