"""The squad game's sheets in the terminal."""

from recorder.cli.sheet_layout import say_row, say_rows, say_title, standing
from recorder.cli.telling import track
from recorder.cli.terminal import Terminal
from rules.core.base import CREW, Id
from rules.squad.character import SquadCharacter
from rules.squad.state import SquadState


def say_table(out: Terminal, state: SquadState) -> None:
    if state.crew.name or state.leader:
        say_title(out, state.crew.name or "The squad", state.leader and f"led by {state.leader}")
    for who, character in state.characters.items():
        out.say()
        _say_heading(out, character)
        _say_condition(out, state, who)
        if not character.npc or any(character.stats.values()):
            say_row(out, "stats", _stats(character))
        say_row(out, "contacts", _contacts(character))


def say_sheet(out: Terminal, state: SquadState, who: Id) -> None:
    if who == CREW:
        say_table(out, state)
        say_row(out, "notes", state.crew.notes)
        return
    character = state.characters[who]
    _say_heading(out, character)
    say_row(out, "stats", _stats(character))
    say_row(out, "bonds", (f"{n} {bond:+}" for n, bond in character.named_bonds(state).items()))
    _say_condition(out, state, who)
    numbers = ("armour", "grit", "shield", "points", "threshold")
    bonus = f"damage bonus {character.damage_bonus:+}"
    say_row(out, "combat", [*(f"{name} {getattr(character, name)}" for name in numbers), bonus])
    say_row(out, "armour worn", character.armour_worn)
    say_rows(out, "weapons", character.weapons)
    say_rows(out, "moves", character.moves)
    say_row(out, "contacts", _contacts(character))
    for label in (
        "cybernetics",
        "tags",
        "gear",
        "crime",
        "why",
        "punishment",
        "birthplace",
        "careers",
    ):
        say_row(out, label, getattr(character, label))
    say_rows(out, "events", character.events)
    for label in ("look", "scars", "features", "player", "notes"):
        say_row(out, label, getattr(character, label))


def _say_heading(out: Terminal, character: SquadCharacter) -> None:
    callsign = character.callsign and f'"{character.callsign}"'
    say_title(out, character.name, callsign, character.position, *standing(character))


def _say_condition(out: Terminal, state: SquadState, who: Id) -> None:
    character, most = state.characters[who], state.house.wounds_max
    say_row(
        out,
        "wounds",
        [
            track(character.wounds, most) if most else str(character.wounds),
            character.forward and f"forward {character.forward:+}",
            (character.bitcreds or not character.npc) and f"BitCreds {character.bitcreds}",
            *character.troubles(),
            who in state.choosing and "a pick is open",
        ],
    )


def _stats(character: SquadCharacter) -> list[str]:
    return [f"{stat.title()} {value:+}" for stat, value in character.stats.items()]


def _contacts(character: SquadCharacter) -> list[str]:
    return [f"{contact.name} ({contact.standing()})" for contact in character.contacts.values()]
