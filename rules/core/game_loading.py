"""Switching a campaign to a changed game file. What was played before stays as it was."""

from collections.abc import Iterator
from typing import Any

import msgspec

from rules.core.base import CREW, HOUSE, Event, Id, Intent, Names
from rules.core.base_sheets import Sheet
from rules.core.fields import Field, Number, Reading
from rules.core.game import Game, game_from
from rules.core.ruling import AnyRuling
from rules.core.state import AnyState
from rules.errors import Refusal
from rules.wording import capital, some_of

_MOST_LISTED = 6
_AS_IN_THE_FILE = {
    **dict.fromkeys(("scale", "critical", "verdicts"), "dice and bands"),
    **dict.fromkeys(("character", "crew"), "fields, tracks or layout"),
}


class GameLoaded(Event, frozen=True, tag="game.loaded/1"):
    """A house rule changes only where the new file differs from the old one."""

    changes_any_sheet = True

    title: str
    house: dict[str, Any]
    definition: dict[str, Any] | None = None

    def apply(self, state: AnyState) -> None:
        game = game_from(type(state.game), self.definition, self.house)
        held = msgspec.json.decode(msgspec.json.encode(state.house))
        merged = _merged(held, state.game.rules, game.rules)
        merged.update({key: held.get(key, {}) for key in state.house.SET_BY_EVENTS})
        state.house = msgspec.convert(merged, type(state.house))
        _refile_abilities(state, game)
        state.play_by(game)
        state.settle(HOUSE)

    def touches(self) -> tuple[Id, ...]:
        return (HOUSE,)

    def tell(self, names: Names) -> str:
        return f"From here on, the game is {self.title}, as its file now has it"


def _refile_abilities(state: AnyState, game: Game) -> None:
    """Update each ability on a sheet to the new file's version, unless the table has changed it."""
    new = dict(game.abilities())
    refiled = {old: new[key] for key, old in state.game.abilities() if key in new}
    for sheet in (state.crew, *state.characters.values()):
        held = sheet.listed_abilities()
        held[:] = [refiled.get(ability, ability) for ability in held]


def _merged(held: dict[str, Any], old: dict[str, Any], new: dict[str, Any]) -> dict[str, Any]:
    merged = {key: value for key, value in held.items() if key in new or key not in old}
    for key, value in new.items():
        if isinstance(value, dict) and isinstance(held.get(key), dict):
            merged[key] = _merged(held[key], old.get(key, {}), value)
        elif key not in old or value != old[key]:
            merged[key] = value
    return merged


class LoadGame(Intent, frozen=True, tag="game.load/1"):
    house: dict[str, Any]
    definition: dict[str, Any] | None = None
    source: str = ""
    """The file's text, for `games export`."""
    notes: tuple[str, ...] = ()
    """Notes on the parts of the file that were not used."""

    def decide(self, ruling: AnyRuling) -> None:
        state = ruling.state
        game = game_from(type(state.game), self.definition, self.house)
        if game == state.game:
            raise Refusal("The campaign plays by that file already.", "Save your changes first.")
        loaded = GameLoaded(game.title, self.house, self.definition)
        ruling.emit(loaded, *state.events_on_loading(game, ruling))
        after = state.copy()
        for event in ruling.events:
            event.apply(after)
        if losses := list(_losses(state, after)):
            raise Refusal(
                f"That file drops what is still in use: {some_of(losses, _MOST_LISTED)}.",
                "Keep it in the file, or take it off the sheets first.",
            )
        for note in (*self.notes, *_differences(state, after)):
            ruling.remark(note)


def _losses(before: AnyState, after: AnyState) -> Iterator[str]:
    for who, sheet in {**before.characters, CREW: before.crew}.items():
        owner = before.game.say("the {crew}") if who == CREW else sheet.name
        now = after.sheet(who)
        kept = {field.path: field for field in after.fields_of(now)}
        blank = before.blank_of(sheet)
        for field in before.fields_of(sheet):
            held = field.read(sheet)
            if held in (field.read(blank), 0, "", ()):
                continue
            if not _is_kept(held, kept.get(field.path), now):
                number = f" of {held}" if isinstance(field, Number) else ""
                yield f"{owner}'s {field.label}{number}"
        for track in after.own_fields(who).tracks:
            value, top = now.number(track.name), after.top_of(track, now)
            if value < track.low or (top is not None and value > top):
                yield f"{owner}'s {after.game.label(track.name)} of {value}"
        still = set(after.drawn_from_the_game(now))
        yield from (
            f"{owner}'s {one}" for one in before.drawn_from_the_game(sheet) if one not in still
        )


def _is_kept(held: Reading, field: Field | None, sheet: Sheet) -> bool:
    """Whether a field's value survives the new file. List items may be reworded, but not lost."""
    if field is None:
        return False
    now, options = field.read(sheet), getattr(field, "options", ())
    if isinstance(held, tuple):
        return isinstance(now, tuple) and len(now) == len(held)
    return now == held and (not options or held in options)


def _differences(before: AnyState, after: AnyState) -> Iterator[str]:
    pairs = [(before.new_character(), after.new_character()), (before.crew, after.crew)]
    old = [field.label for sheet, _ in pairs for field in before.fields_of(sheet)]
    new = [field.label for _, sheet in pairs for field in after.fields_of(sheet)]
    for heading, one, other in (("new on the sheets", new, old), ("gone", old, new)):
        if labels := [label for label in one if label not in other]:
            yield f"{capital(heading)}: {', '.join(labels)}."
    keys = (key for key in after.game.__struct_fields__ if key != "rules")
    changed = (key for key in keys if getattr(before.game, key) != getattr(after.game, key))
    if parts := dict.fromkeys(_AS_IN_THE_FILE.get(key, key.replace("_", " ")) for key in changed):
        yield f"Changed: {', '.join(parts)}."
    filed = msgspec.convert(after.game.rules, type(after.house))
    fields = after.fields_of(after.house)
    if kept := [field.name for field in fields if field.read(after.house) != field.read(filed)]:
        yield f"Still as `house` set them: {', '.join(kept)}."


KINDS = (GameLoaded, LoadGame)
