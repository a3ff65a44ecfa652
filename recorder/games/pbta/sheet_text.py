"""A 2d6 game's sheets as text, for `show`."""

from collections.abc import Iterable, Iterator

from recorder.games.own_text import box_rows, track_text
from recorder.text.blocks import BLANK_LINE, Block, Blocks
from recorder.text.sheet_rows import row, rows, standing, title
from rules.core.base import CREW, Id
from rules.core.game import Track
from rules.pbta.character import PbtaCharacter
from rules.pbta.game import arranged
from rules.pbta.state import PbtaState
from rules.wording import only_if

_IN_THE_HEADING = ("nickname", "role")


def table(state: PbtaState) -> Blocks:
    yield from _group(state)
    yield from _members(state)


def _group(state: PbtaState) -> Blocks:
    crew, game = state.crew, state.game
    if crew.name or state.leader or game.crew.tracks:
        yield title(crew.name or f"The {game.group}", state.leader and f"led by {state.leader}")
    for track in game.crew.tracks:
        yield from row(game.label(track.name), track_text(state, crew, track))


def _members(state: PbtaState) -> Blocks:
    for who, character in state.characters.items():
        has_stats = any(character.stats.values())
        if character.npc and not (state.harm_of(character) or has_stats):
            continue  # They are only named, among the rest of the notebook.
        yield BLANK_LINE
        yield from _heading(state, character)
        yield from _condition(state, who)
        if not character.npc or has_stats:
            yield from row("stats", _stats(state, character))
        yield from row("contacts", _contacts(character))


def sheet(state: PbtaState, who: Id) -> Blocks:
    if who == CREW:
        yield from _group(state)
        for box in state.game.crew.boxes:
            yield from box_rows(state, state.crew, box)
        yield from _members(state)
        yield from row("notes", state.crew.notes)
        return
    game, character = state.game, state.characters[who]
    yield from _heading(state, character)
    yield from row("stats", _stats(state, character))
    yield from row("bonds", (f"{n} {bond:+}" for n, bond in character.named_bonds(state).items()))
    yield from _condition(state, who)
    yield from row(game.arrangement.numbers, _lesser_numbers(state, character))
    for blocks in arranged(_other_rows(state, character), game.arrangement.show).values():
        yield from blocks
    if not character.npc:
        yield from rows("earns XP", (*game.playbook(character.playbook).xp, *game.xp))


def _heading(state: PbtaState, character: PbtaCharacter) -> Blocks:
    nicknames = (f'"{name}"' for box in character.nickname_boxes if (name := character.own[box]))
    yield title(character.name, *nicknames, state.role_of(character), *standing(character))


def _is_in_view(track: Track) -> bool:
    """Whether it belongs in the table at a glance."""
    return track.kind != "plain" or track.high is not None


def _condition(state: PbtaState, who: Id) -> Blocks:
    game, character = state.game, state.characters[who]
    harm, blank = game.harm, state.new_character()
    others = [
        f"{game.label(track.name)} {character.number(track.name)}"
        + (f"/{track.high}" if track.high and not track.low else "")
        for track in game.character.tracks
        if track is not harm and _is_in_view(track)
        if not character.npc or character.own[track.name] != blank.own[track.name]
    ]
    yield from row(
        game.label(harm.name) if harm else "now",
        [
            harm and track_text(state, character, harm),
            character.forward and f"forward {character.forward:+}",
            *others,
            *state.waiting(character),
            *character.troubles(),
            who in state.choosing and "a pick is open",
        ],
    )


def _lesser_numbers(state: PbtaState, character: PbtaCharacter) -> Iterator[str]:
    game = state.game
    tracks = (track.name for track in game.character.tracks if not _is_in_view(track))
    boxes = (box.name for box in game.character.boxes if box.kind == "number")
    numbers = {name: character.number(name) for name in (*tracks, *boxes)}
    yield from (
        f"{game.label(name)} {n}" for name, n in arranged(numbers, game.arrangement.show).items()
    )
    yield from only_if(game.has("weapons"), f"damage bonus {character.damage_bonus:+}")


def _other_rows(state: PbtaState, character: PbtaCharacter) -> dict[str, Iterable[Block]]:
    boxes = (b for b in state.game.character.boxes if b.kind not in ("number", *_IN_THE_HEADING))
    return {
        "weapons": rows("weapons", character.weapons),
        "moves": rows("moves", character.moves),
        "contacts": row("contacts", _contacts(character)),
        "gear": row("gear", character.gear),
        **{box.name: box_rows(state, character, box) for box in boxes},
        **{name: row(name, getattr(character, name)) for name in ("look", "player", "notes")},
    }


def _stats(state: PbtaState, character: PbtaCharacter) -> list[str]:
    return [f"{state.game.stat_label(stat)} {value:+}" for stat, value in character.stats.items()]


def _contacts(character: PbtaCharacter) -> list[str]:
    return [f"{contact.name} ({contact.standing()})" for contact in character.contacts.values()]
