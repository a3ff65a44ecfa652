"""The fields, tracks and playbooks that a game file adds, and the names that they may have."""

from collections.abc import Collection, Iterable, Iterator
from typing import get_args

from rules import limits
from rules.core.base_sheets import PRONOUNS, Sheet
from rules.core.fields import Contents, Field, Text
from rules.core.game import (
    LONGEST_TRACK,
    Box,
    BoxKind,
    Option,
    OwnFields,
    Relabelling,
    Track,
    TrackKind,
)
from rules.core.state import AnyState
from rules.gamefiles.options import LONGEST_OPTION, options_in
from rules.gamefiles.parts import LONGEST_NAME, Part
from rules.names import comparable, key_of

SHARED_KEYS = ("fields", "tracks", "crew", "rules", "playbooks", "sheet", "making")
MOST_BOXES, MOST_TRACKS = 40, 20
RELABELLED = ("look", "notes", "player", "gear", "moves")
"""The engine's fields that a 2d6 game can give its own words."""
USUAL_KINDS: dict[str, TrackKind] = {
    **dict.fromkeys(("harm", "wounds"), "harm"),
    **dict.fromkeys(("xp", "experience"), "xp"),
}
_MOST_SYNONYMS, _MOST_FOR_ONE = 200, 10
_USUAL_LABELS = {"xp": "XP", "hp": "HP"}
_ONLY_IF_DEFINED = "conditions"
_KEPT_BY_THE_ENGINE = ("hold", "forward", "ongoing", "playbook")
_IN_JSON = ("clocks", "tracks", "bonds", "heat", "wanted", "none", "crew", "house", "all")


MOST_PLAYBOOKS, MOST_ABILITIES, MOST_ITEMS, MOST_TRIGGERS = 50, 60, 40, 8


def playbooks_in(part: Part) -> Iterator[tuple[str, Part]]:
    """Each playbook's table with its key, which is how a line names it."""
    for name, table in part.named(MOST_PLAYBOOKS):
        key = key_of(name.label())
        if "." in key or "=" in key or not name.name():
            name.refuse("a playbook's name has no full stop and no = in it")
        yield key, table


def abilities_in(playbook: Part) -> Iterator[tuple[str, Part]]:
    for name, table in playbook["abilities"].named(MOST_ABILITIES, short="text"):
        if ":" in name.label() or ";" in name.label():
            name.refuse('a name has no colon or semicolon; write { name = "…", text = "…" }')
        yield name.label(), table


def numbers_in(part: Part, ranges: dict[str, tuple[int, int]]) -> dict[str, int]:
    """Read a table such as `{ odd = 2 }`. `ranges` gives each allowed name and its range."""
    numbers = {}
    for key, table in part.named(100, short="value"):
        name = key.chosen(ranges)
        numbers[name] = table["value"].required().number(*ranges[name])
    return numbers


def starting_abilities(playbook: Part, known: Collection[str]) -> tuple[str, ...]:
    return playbook["starts_with"].some_of(known)


def xp_triggers(table: Part) -> tuple[str, ...]:
    return table["xp"].texts(MOST_TRIGGERS, 300)


class Namespace:
    """The words that are taken on one kind of sheet."""

    def __init__(self, state: AnyState, sheet: Sheet, notes: list[str]) -> None:
        """`state` must have only the engine's fields, and none that the game's file adds."""
        self._notes = notes
        fields = state.fields_of(sheet)
        self._fields = {comparable(word): f for f in fields for word in (f.name, *f.aliases)}
        others = (*state.readings(sheet, state.names()), *state.derived(sheet), *_IN_JSON)
        heads = (field.path[0] for field in fields)
        taken = (*self._fields, *others, *heads, *sheet.FROM_THE_GAME)
        self._owners = dict.fromkeys(map(comparable, taken), "")
        self._owners.pop(PRONOUNS.name, None)  # A game's own box takes the place of the engine's.

    def is_free(self, word: str) -> bool:
        return comparable(word) not in self._owners

    def has_already(self, name: str, *, is_number: bool) -> bool:
        """Whether the engine's own field of that name does the same job."""
        if self._owners.get(key := comparable(name)) != "" or key == _ONLY_IF_DEFINED:
            return False
        field: Field | None = self._fields.get(key)
        return name in _KEPT_BY_THE_ENGINE or (not is_number and isinstance(field, Text | Contents))

    def is_left_to_the_engine(self, part: Part, *, is_number: bool) -> bool:
        if is_there := self.has_already(part.name(), is_number=is_number):
            self._notes.append(f"{part.key}: every sheet has {part.name()} already.")
        return is_there

    def claim(self, part: Part, words: Iterable[str]) -> None:
        for key, word in {comparable(word): word for word in words if word}.items():
            if (owner := self._owners.get(key)) is not None:
                whose = f"taken by {owner}" if owner else "a word that crewlog keeps for itself"
                part.refuse(f'"{word}" is {whose}; choose another name')
            self._owners[key] = part.key


def label_for(name: Part, table: Part) -> str:
    """A name that was written with capitals or spaces keeps them as its label."""
    written = name.label()
    return table["label"].label(
        _USUAL_LABELS.get(written, "" if written == name.name() else written)
    )


def aliases_in(table: Part) -> tuple[str, ...]:
    return tuple(alias.name() for alias in table["aliases"].items(5))


def own_fields_in(
    table: Part, names: Namespace, *, with_dice: bool = False, relabels: bool = False
) -> OwnFields:
    """The keywords say whether this sheet can roll a field, and relabel one of the engine's."""
    boxes, relabelled = [], {}
    for name, box in table["fields"].named(MOST_BOXES):
        made = _box(name, box)
        if made.kind == "dice" and not with_dice:
            box["type"].refuse('only a character in a 2d6 game has "dice"; use "text"')
        words = Relabelling(made.label, made.about, made.aliases)
        is_plain = made.kind in ("text", "paragraph", "list") and not made.options
        is_reworded = relabels and made.name in RELABELLED and words != Relabelling()
        if is_reworded and is_plain and names.has_already(made.name, is_number=False):
            said = (made.label, *made.aliases)
            names.claim(name, (word for word in said if comparable(word) != made.name))
            relabelled[made.name] = words
        elif not names.is_left_to_the_engine(name, is_number=made.kind == "number"):
            names.claim(name, (made.name, made.label, made.printed, *made.aliases))
            boxes.append(made)
    tracks: list[Track] = []
    for name, track in table["tracks"].named(MOST_TRACKS, short="max"):
        new = _track(name, track, {other.kind for other in tracks})
        if not names.is_left_to_the_engine(name, is_number=True):
            names.claim(name, (new.name, new.label, *new.aliases))
            tracks.append(new)
    return OwnFields(tuple(boxes), tuple(tracks), relabelled=relabelled)


def _box(name: Part, table: Part) -> Box:
    options = options_in(table["options"])
    kind: BoxKind = table["type"].one_of(get_args(BoxKind), "choice" if options else "text")
    if kind == "choice" and not options:
        table["options"].refuse("a choice needs its options")
    if options and kind not in ("choice", "list"):
        table["options"].refuse('they go only with type = "choice" or "list"')
    if kind == "choice" and any(option.boxes > 1 for option in options.values()):
        table["options"].refuse('an option has several boxes only with type = "list"')
    start: int | str = ""
    if kind == "number":
        start = table["start"].number(0, limits.NUMBER) or ""
    elif kind == "switch":
        start = 1 if table["start"].switch() else ""
    elif kind != "list":
        start = table["start"].one_of(options, "") if options else table["start"].text()
    return Box(
        name=name.name(),
        label=label_for(name, table),
        about=table["about"].text(),
        aliases=aliases_in(table),
        kind=kind,
        start=start,
        options=tuple(options),
        prose=table["prose"].switch() or any("," in option for option in options),
        joined=table["joined"].switch(),
        printed=table["printed"].label(),
        needed=table["needed"].switch(),
        details={text: option for text, option in options.items() if option != Option()},
    )


def _track(name: Part, table: Part, kinds_taken: set[TrackKind]) -> Track:
    usual = USUAL_KINDS.get(name.name(), "plain")
    kind = table["kind"].one_of(get_args(TrackKind), "plain" if usual in kinds_taken else usual)
    if kind != "plain" and kind in kinds_taken:
        table["kind"].refuse(f'an earlier track is of the kind "{kind}", and only one can be')
    low = table["min"].number(-LONGEST_TRACK, 0)
    high = table["max"].optional_number(1, LONGEST_TRACK)
    return Track(
        name=name.name(),
        label=label_for(name, table),
        about=table["about"].text(),
        aliases=aliases_in(table),
        kind=kind,
        start=table["start"].number(low, high or limits.NUMBER),
        low=low,
        high=high,
        full=table["full"].text(),
        command=table["command"].name(),
    )


def tables_in(part: Part) -> dict[str, tuple[str, ...]]:
    tables = {}
    for name, table in part.named(50, short="entries"):
        if len(entries := table["entries"].texts(100, LONGEST_OPTION)) < 2:
            table.refuse("a table needs two entries or more, in a list")
        tables[name.name()] = entries
    return tables


def synonyms_in(part: Part) -> dict[str, tuple[str, ...]]:
    named = part.named(_MOST_SYNONYMS, "words")
    return {
        name.text().lower(): table["words"].required().texts(_MOST_FOR_ONE, LONGEST_NAME)
        for name, table in named
    }
