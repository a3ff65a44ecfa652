"""Scum and Villainy's sheets in the terminal."""

from recorder.cli.sheet_layout import say_row, say_rows, say_title, standing
from recorder.cli.telling import boxes, dial, track
from recorder.cli.terminal import Span, Terminal, padded, width_of
from rules.core.base import CREW, Id
from rules.names import key_of
from rules.sv.character import SvCharacter
from rules.sv.crew import Faction
from rules.sv.state import SvState
from rules.sv.terms import ATTRIBUTES, SHIP_SYSTEMS
from rules.wording import titled


def say_table(out: Terminal, state: SvState) -> None:
    job = state.job
    if job.phase == "running":
        opening = f"opens {job.opening}" if job.opening else ""
        say_title(out, f"Job: {job.title}", job.plan, job.detail, opening)
    elif job.phase == "downtime":
        say_title(out, f"Downtime after {job.title}" if job.title else "Downtime")
    for character in state.characters.values():
        out.say()
        say_title(
            out, character.name, state.house.as_shown(character.playbook), *_standing(character)
        )
        dots = [f"{action.title()} {n}" for action, n in character.actions.items() if n]
        if not character.npc or character.stress:
            say_row(
                out,
                "stress",
                [track(character.stress, state.house.stress_max), *_burdens(character)],
            )
        say_row(out, "harm", _harm(state, character))
        say_row(out, "actions", dots)
        say_row(out, "next roll", character.waiting())
    out.say()
    crew = state.crew
    say_title(
        out, crew.name or "Crew", state.house.as_shown(crew.ship), f"in {state.current_system}"
    )
    say_row(
        out, "gambits", [str(crew.gambits), f"cred {crew.cred}", crew.debt and f"debt {crew.debt}"]
    )
    _say_heat(out, state, everywhere=False)
    say_row(out, "damage", (f"{system} {n}" for system, n in crew.damage.items() if n))
    say_row(out, "factions", (f"{f.name} {f.status:+}" for f in state.factions.values()))
    say_row(out, "to resist", (f"#{c.place} {c.label}" for c in state.open_consequences()))


def say_sheet(out: Terminal, state: SvState, who: Id) -> None:
    if who == CREW:
        _say_crew(out, state)
    elif who in state.factions:
        _say_faction(out, state, state.factions[who])
    else:
        _say_character(out, state, state.characters[who])


def _standing(character: SvCharacter) -> list[str]:
    return standing(character) + ["retired"] * character.retired


def _burdens(character: SvCharacter) -> list[str]:
    armor = f"armor {character.armor_left}"
    return [*map(titled, character.traumas), armor, f"cred {character.cred}"]


def _harm(state: SvState, character: SvCharacter) -> list[str]:
    levels, penalties = reversed(character.harm_levels()), state.house.harm_penalties()
    return [
        f"{n}: {', '.join(character.harm[str(n)])} ({penalties.get(n, 'fatal')})" for n in levels
    ]


def _say_character(out: Terminal, state: SvState, character: SvCharacter) -> None:
    house = state.house
    alias = character.alias and f'"{character.alias}"'
    player = character.player and f"played by {character.player}"
    say_title(
        out,
        character.name,
        alias,
        state.house.as_shown(character.playbook),
        player,
        *_standing(character),
    )
    due = "TRAUMA DUE" * state.trauma_due(character)
    say_row(out, "stress", [track(character.stress, house.stress_max), due])
    traumas = boxes(len(character.traumas), house.trauma_max)
    say_row(out, "trauma", [traumas, *map(titled, character.traumas)])
    say_rows(out, "harm", _harm(state, character) or ["none"])
    say_row(out, "healing", track(character.healing, house.healing_clock) * bool(character.healing))
    special = character.special_armor and f"special {character.special_left}"
    uses = character.armor + character.heavy_armor
    say_row(out, "armor", [f"{character.armor_left} of {uses} left", special])
    say_row(out, "next roll", character.waiting())
    out.say()
    for attribute, actions in ATTRIBUTES.items():
        dots = (
            f"{a.title():8} {boxes(character.actions[a], house.action_max, '●○')}" for a in actions
        )
        heading = Span(f"{attribute.title():8}{character.attribute(attribute)}    ", "strong")
        out.say(heading, "   ".join(dots), indent=2, hang=13)
    out.say()
    say_row(
        out, "XP", (f"{name} {n}/{house.track_length(name)}" for name, n in character.xp.items())
    )
    say_row(out, "cred", [str(character.cred), f"stash {character.stash}"])
    room = house.load.get(character.load)
    say_row(out, "load", f"{character.load}: {character.load_carried} of {room}" * bool(room))
    say_row(out, "items", (f"{'✓ ' * item.carried}{item}" for item in character.items))
    say_rows(out, "abilities", character.abilities)
    say_row(out, "friends", character.friends)
    say_row(out, "rivals", character.rivals)
    say_row(out, "vice", [character.vice, character.vice_source])
    for label in ("heritage", "background", "look", "notes"):
        say_row(out, label, getattr(character, label))


def _say_crew(out: Terminal, state: SvState) -> None:
    crew, house = state.crew, state.house
    say_title(
        out,
        crew.name or "Crew",
        state.house.as_shown(crew.ship),
        crew.reputation,
        f"in {state.current_system}",
    )
    say_row(out, "aboard", (character.name for character in state.cast().values()))
    say_row(out, "gambits", f"{crew.gambits} ({state.gambits_per_job} a job)")
    skipped = crew.upkeep_skipped and f"skipped {crew.upkeep_skipped} in a row"
    say_row(out, "cred", [str(crew.cred), f"debt {crew.debt}", f"upkeep {state.upkeep}", skipped])
    say_row(out, "quality", boxes(crew.quality, house.quality_max, "●○"))
    say_row(out, "XP", track(crew.xp, house.xp_crew))
    for system in SHIP_SYSTEMS:
        rating = boxes(crew.systems[system], crew.system_max(system, house.ships), "●○")
        damage = (
            crew.damage[system] and f"damage {crew.damage[system]}, rolls {crew.working(system)}d"
        )
        say_row(out, system, [rating or str(crew.systems[system]), damage, *crew.modules[system]])
    _say_heat(out, state, everywhere=True)
    say_row(out, "modules", crew.modules["other"])
    say_rows(out, "abilities", crew.abilities)
    for label in ("upgrades", "contacts", "look", "notes"):
        say_row(out, label, getattr(crew, label))
    for faction in state.factions.values():
        out.say()
        _say_faction(out, state, faction)


def _say_heat(out: Terminal, state: SvState, *, everywhere: bool) -> None:
    crew, rows = state.crew, []
    systems = state.star_systems().values()
    width = max(map(width_of, systems)) if everywhere else 0
    for system in systems:
        heat, wanted = crew.heat.get(key_of(system), 0), crew.wanted.get(key_of(system), 0)
        if everywhere or heat or wanted or system == state.current_system:
            rows.append(
                f"{padded(system, width)} {track(heat, state.house.heat_max)} · wanted {wanted}"
            )
    say_rows(out, "heat", rows)


def _say_faction(out: Terminal, state: SvState, faction: Faction) -> None:
    war = "at war" * (faction.status <= -state.house.status_max)
    details = f"tier {faction.tier}", f"status {faction.status:+}", war, "secret" * faction.secret
    say_title(out, faction.name, *details)
    say_rows(out, "clocks", (dial(state.clocks[c]) for c in faction.clocks if c in state.clocks))
    say_row(out, "notes", faction.notes)
