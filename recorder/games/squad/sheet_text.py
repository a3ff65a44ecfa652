"""The squad game's sheets as text, for `show`."""

from recorder.text.blocks import BLANK_LINE, Blocks
from recorder.text.sheet_rows import row, rows, standing, title
from recorder.text.tracks import track
from rules.core.base import CREW, Id
from rules.squad.character import SquadCharacter
from rules.squad.state import SquadState


def table(state: SquadState) -> Blocks:
    if state.crew.name or state.leader:
        yield title(state.crew.name or "The squad", state.leader and f"led by {state.leader}")
    for who, character in state.characters.items():
        if character.npc and not (character.wounds or any(character.stats.values())):
            continue  # They are only named, among the rest of the notebook.
        yield BLANK_LINE
        yield from _heading(character)
        yield from _condition(state, who)
        if not character.npc or any(character.stats.values()):
            yield from row("stats", _stats(character))
        yield from row("contacts", _contacts(character))


def sheet(state: SquadState, who: Id) -> Blocks:
    if who == CREW:
        yield from table(state)
        yield from row("notes", state.crew.notes)
        return
    character = state.characters[who]
    yield from _heading(character)
    yield from row("stats", _stats(character))
    yield from row("bonds", (f"{n} {bond:+}" for n, bond in character.named_bonds(state).items()))
    yield from _condition(state, who)
    numbers = ("armour", "grit", "shield", "points", "threshold")
    bonus = f"damage bonus {character.damage_bonus:+}"
    yield from row("combat", [*(f"{name} {getattr(character, name)}" for name in numbers), bonus])
    yield from row("armour worn", character.armour_worn)
    yield from rows("weapons", character.weapons)
    yield from rows("moves", character.moves)
    yield from row("contacts", _contacts(character))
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
        yield from row(label, getattr(character, label))
    yield from rows("events", character.events)
    for label in ("look", "scars", "features", "player", "notes"):
        yield from row(label, getattr(character, label))


def _heading(character: SquadCharacter) -> Blocks:
    callsign = character.callsign and f'"{character.callsign}"'
    yield title(character.name, callsign, character.position, *standing(character))


def _condition(state: SquadState, who: Id) -> Blocks:
    character, most = state.characters[who], state.house.wounds_max
    yield from row(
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
