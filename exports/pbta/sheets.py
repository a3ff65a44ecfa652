"""The views of the character sheet, the roster and the page of clocks."""

from collections.abc import Iterable, Mapping

import msgspec

from exports.fitting.boxes import Line, line
from exports.own_fields import own_views
from exports.sheets import NOT_OF_THE_CREW, View, clock_views, page, picture, signed, standing
from rules.core.base import CREW, Id
from rules.pbta.character import PbtaCharacter
from rules.pbta.contacts import Contact
from rules.pbta.game import Ability, Condition, PbtaGame, Playbook
from rules.pbta.state import PbtaState
from rules.pbta.weapons import TROUBLES, Weapon
from rules.wording import capital, ended, series

_AS_THEY_ARE = (
    *("name", "player", "look", "notes", "npc", "role", "weapon_trouble"),
    *("forward", "ongoing", "hold", "damage_bonus", "gear"),
)
_MOST_MOVES_OF_A_STAT = 6


def sheets(state: PbtaState, portraits: Mapping[Id, bytes], gm: bool = False) -> list[View]:
    """Every sheet of the campaign. `apart` marks those that the table's set leaves out."""
    return [
        *(character_view(state, c, who, portraits.get(who)) for who, c in state.characters.items()),
        roster_view(state, portraits.get(CREW)),
        clocks_view(state, gm),
    ]


def blanks(state: PbtaState) -> dict[str, View]:
    """Each blank by its name. `state` has the house rules and nothing else."""
    views = {
        "character": character_view(state, state.new_character()),
        "crew": roster_view(state),
        "clocks": clocks_view(state),
    }
    for key, book in state.game.playbooks.items():
        character = state.new_character()
        character.playbook, character.gear = key, list(book.items)
        for name, number in book.numbers.items():
            (character.stats if name in character.stats else character.own)[name] = number
        character.moves = [one for one in book.abilities if one.name in book.starts_with]
        views.setdefault(key, character_view(state, character) | {"offered": _offered(state, book)})
    return views


def _offered(state: PbtaState, book: Playbook) -> list[Line]:
    others = (ability for ability in book.abilities if ability.name not in book.starts_with)
    return [
        line(f"({_benefit(state, a)}) {a.text}".strip() if a.benefit() else a.text, a.name, False)
        for a in others
    ]


def folder_of(game: PbtaGame) -> str:
    return game.layout or game.engine


def terms_of(game: PbtaGame) -> View:
    """What the templates need to know of the game."""
    misses = [
        f"mark {effect.amount} {game.label(effect.marks)}"
        for effect in game.on_failure
        if effect.marks and effect.amount > 0 and effect.who == "roller"
    ]
    return {
        "gm": game.gm,
        "group": game.group,
        "dice": str(game.scale),
        "bands": [
            {"total": band, "outcome": outcome, "label": game.verdicts.get(outcome, "")}
            for outcome, band in game.scale.bands().items()
        ],
        "on_failure": series(misses),
        "bond": game.bond and game.stat_label(game.bond),
        "has": {part: game.has(part) for part in ("weapons", "contacts", "advances")},
    }


def character_view(
    state: PbtaState, character: PbtaCharacter, who: str = "", portrait: bytes | None = None
) -> View:
    """Each of the game's own fields is also there under its name, for a template drawn for it."""
    game, bonds = state.game, character.named_bonds(state)
    others = state.cast() if who and not character.npc else {}
    mates = [mate.name for key, mate in others.items() if key != who]
    playbook = state.playbook_of(character)
    view = page(
        f"{folder_of(game)}/character",
        who,
        character.name or playbook or "Character",
        **{name: getattr(character, name) for name in _AS_THEY_ARE},
        **own_views(state, character, game.character),
        game=terms_of(game),
        apart=character.npc,
        flags=(flags := standing(character, game)),
        marks=[flag for flag in flags if flag != game.say(NOT_OF_THE_CREW)],
        portrait=picture(portrait),
        playbook=playbook,
        has_playbook=any(field.name == "playbook" for field in state.fields_of(character)),
        calling=state.role_of(character),
        nickname=" ".join(str(character.own[box]) for box in character.nickname_boxes).strip(),
        stats=[
            {
                "name": game.stat_label(name),
                "value": character.stats[name],
                "moves": _moves_of(state, name),
                "about": stat.about,
            }
            for name, stat in game.stats.items()
        ],
        moves=[
            move if isinstance(move, str) else _own_move(state, move) for move in character.moves
        ],
        move_texts=list(map(str, character.moves)),
        offered=[],
        conditions=[
            line(effect_of(state, condition), condition.label, ticked=name in character.conditions)
            for name, condition in game.conditions.items()
        ],
        waiting=state.waiting(character),
        ongoing_for=[f"{signed(n)} for {roll}" for roll, n in state.ongoing_for(character).items()],
        xp_prompts=list(map(ended, (*game.playbook(character.playbook).xp, *game.xp))),
        squadmates=[
            line(signed(bond), name, cells=[signed(bond) if name in bonds else ""])
            for name, bond in (dict.fromkeys(mates, 0) | bonds).items()
        ],
        bonds=", ".join(f"{name} {signed(bond)}" for name, bond in bonds.items()),
        wounds_max=state.most_harm,
        harm=state.counted(state.harm_of(character)) if state.harm_of(character) else "",
        weapons=list(map(_weapon, character.weapons)),
        contacts=list(map(_contact, character.contacts.values())),
        arrangement=msgspec.to_builtins(msgspec.structs.asdict(game.arrangement)),
    )
    return {**character.own, **view} if game.layout else view


def _own_move(state: PbtaState, ability: Ability) -> Line:
    benefit = _benefit(state, ability)
    return line(ability.text, f"{ability.name} ({benefit})" if benefit else ability.name)


def _benefit(state: PbtaState, ability: Ability) -> str:
    stat = ability.stat and state.game.stat_label(ability.stat)
    return msgspec.structs.replace(ability, stat=stat, rolls=_named(state, ability.rolls)).benefit()


def _named(state: PbtaState, rolls: Iterable[str]) -> tuple[str, ...]:
    """Paper has the whole names, and not the words to type."""
    moves = {move.short: move.name for move in state.house.moves.values()}
    return tuple(moves.get(word) or state.game.stat_label(word) for word in rolls)


def effect_of(state: PbtaState, condition: Condition) -> str:
    """An `about` with a number in it is taken to tell the modifier."""
    if not condition.modifier or str(abs(condition.modifier)) in condition.about:
        return condition.about
    rolls = series(_named(state, condition.rolls)) or "every roll"
    return ". ".join(filter(None, (f"{signed(condition.modifier)} for {rolls}", condition.about)))


def _moves_of(state: PbtaState, stat: str) -> list[str]:
    names = [
        move.name for move in state.house.moves.values() if move.stat == stat and not move.playbook
    ]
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


def roster_view(state: PbtaState, portrait: bytes | None = None) -> View:
    everyone = [character_view(state, c, who) for who, c in state.characters.items()]
    return page(
        f"{folder_of(state.game)}/roster",
        CREW,
        state.crew.name or f"{capital(state.game.group)} roster",
        name=state.crew.name,
        leader=state.leader,
        notes=state.crew.notes,
        portrait=picture(portrait),
        game=terms_of(state.game),
        **own_views(state, state.crew, state.game.crew),
        stats=list(map(state.game.stat_label, state.game.stats)),
        columns=[
            {"key": t.name, "name": state.game.label(t.name)} for t in state.game.character.tracks
        ],
        members=[view for view in everyone if not view["npc"]],
        rows={"members": [view["key"] for view in everyone if not view["npc"]]},
        others=[view for view in everyone if view["npc"]],
    )


def clocks_view(state: PbtaState, gm: bool = False) -> View:
    return page(
        f"{folder_of(state.game)}/clocks",
        "clocks",
        "Clocks",
        clocks=clock_views(state, gm=gm),
        apart=not state.clocks,
        rows={"clocks": list(state.clocks)},
    )
