"""The views of the character sheet, the roster and the page of clocks."""

from collections.abc import Mapping

from exports.fitting import line
from exports.sheets import View, clock_views, page, picture, standing
from rules.core.base import CREW, Id
from rules.squad.character import SquadCharacter
from rules.squad.moves import STATS
from rules.squad.state import SquadState

_AS_THEY_ARE = (
    *("name", "callsign", "position", "player", "crime", "why", "punishment", "birthplace"),
    *("look", "scars", "features", "notes", "armour_worn", "npc", "weapon_trouble"),
    *("wounds", "forward", "armour", "grit", "damage_bonus", "shield", "points", "threshold"),
    *("bitcreds", "careers", "events", "cybernetics", "moves", "tags", "gear"),
)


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
    return page(
        "squad/character",
        who,
        character.name or "Character",
        **{name: getattr(character, name) for name in _AS_THEY_ARE},
        apart=character.npc,
        flags=standing(character),
        portrait=picture(portrait),
        stats=[{"name": stat.title(), "value": character.stats[stat]} for stat in STATS],
        bonds=", ".join(f"{name} {signed(bond)}" for name, bond in bonds.items()),
        wounds_max=state.house.wounds_max,
        weapons=[
            line(" · ".join(filter(None, (w.type, w.range, w.damage, w.trouble))), w.name)
            for w in character.weapons
        ],
        contacts=[
            line(contact.standing(), contact.name) for contact in character.contacts.values()
        ],
    )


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
        others=[view for view in everyone if view["npc"]],
    )


def clocks_view(state: SquadState, gm: bool = False) -> View:
    return page(
        "squad/clocks", "clocks", "Clocks", clocks=clock_views(state, gm=gm), apart=not state.clocks
    )


def signed(number: int) -> str:
    return f"{number:+}".replace("-", "−") if number else "0"
