"""The views of the character sheet, the roster and the page of clocks."""

from collections.abc import Mapping

from exports.fitting.boxes import Line, line
from exports.sheets import View, clock_views, page, picture, signed, standing
from rules.core.base import CREW, Id
from rules.squad.character import SquadCharacter
from rules.squad.contacts import Contact
from rules.squad.moves import STATS
from rules.squad.state import SquadState
from rules.squad.weapons import TROUBLES, Weapon

_AS_THEY_ARE = (
    *("name", "callsign", "position", "player", "crime", "why", "punishment", "birthplace"),
    *("look", "scars", "features", "notes", "armour_worn", "npc", "role", "weapon_trouble"),
    *("wounds", "forward", "armour", "grit", "damage_bonus", "shield", "points", "threshold"),
    *("bitcreds", "careers", "events", "cybernetics", "moves", "tags", "gear"),
)
_MOST_MOVES_OF_A_STAT = 6


def sheets(state: SquadState, portraits: Mapping[Id, bytes], gm: bool = False) -> list[View]:
    """Every sheet of the campaign. `apart` marks those that the table's set leaves out."""
    return [
        *(character_view(state, c, who, portraits.get(who)) for who, c in state.characters.items()),
        roster_view(state, portraits.get(CREW)),
        clocks_view(state, gm),
    ]


def blanks(state: SquadState) -> dict[str, View]:
    """Each blank by its name. `state` has the house rules and nothing else."""
    return {
        "character": character_view(state, SquadCharacter()),
        "crew": roster_view(state),
        "clocks": clocks_view(state),
    }


def character_view(
    state: SquadState, character: SquadCharacter, who: str = "", portrait: bytes | None = None
) -> View:
    bonds = character.named_bonds(state)
    others = state.cast() if who and not character.npc else {}
    squadmates = [mate.name for key, mate in others.items() if key != who]
    return page(
        "squad/character",
        who,
        character.name or "Character",
        **{name: getattr(character, name) for name in _AS_THEY_ARE},
        apart=character.npc,
        flags=standing(character),
        portrait=picture(portrait),
        stats=[
            {"name": stat.title(), "value": character.stats[stat], "moves": _moves_of(state, stat)}
            for stat in STATS
        ],
        squadmates=[
            line(signed(bond), name, cells=[signed(bond) if name in bonds else ""])
            for name, bond in (dict.fromkeys(squadmates, 0) | bonds).items()
        ],
        bonds=", ".join(f"{name} {signed(bond)}" for name, bond in bonds.items()),
        wounds_max=state.house.wounds_max,
        weapons=list(map(_weapon, character.weapons)),
        contacts=list(map(_contact, character.contacts.values())),
    )


def _moves_of(state: SquadState, stat: str) -> list[str]:
    names = [move.name for move in state.house.moves.values() if move.stat == stat]
    if len(names) > _MOST_MOVES_OF_A_STAT:
        shown = _MOST_MOVES_OF_A_STAT - 1
        return [*names[:shown], f"and {len(names) - shown} on the card"]
    return names


def _weapon(weapon: Weapon) -> Line:
    details = (weapon.type, weapon.range, weapon.damage)
    text = " · ".join(filter(None, (*details, weapon.trouble)))
    return line(text, weapon.name, cells=[*details, *(weapon.trouble == t for t in TROUBLES)])


def _contact(contact: Contact) -> Line:
    standing = contact.standing()
    return line(standing, contact.name, cells=[standing.removeprefix("available").lstrip(", ")])


def roster_view(state: SquadState, portrait: bytes | None = None) -> View:
    everyone = [character_view(state, c, who) for who, c in state.characters.items()]
    return page(
        "squad/roster",
        CREW,
        state.crew.name or "Squad roster",
        name=state.crew.name,
        leader=state.leader,
        notes=state.crew.notes,
        portrait=picture(portrait),
        stats=[stat.title() for stat in STATS],
        members=[view for view in everyone if not view["npc"]],
        rows={"members": [view["key"] for view in everyone if not view["npc"]]},
        others=[view for view in everyone if view["npc"]],
    )


def clocks_view(state: SquadState, gm: bool = False) -> View:
    return page(
        "squad/clocks",
        "clocks",
        "Clocks",
        clocks=clock_views(state, gm=gm),
        apart=not state.clocks,
        rows={"clocks": list(state.clocks)},
    )
