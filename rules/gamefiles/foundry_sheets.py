"""One type of actor in a Foundry PbtA sheet file, as the stats, tracks and fields of a sheet."""

import re
from typing import Any

from rules.core.game import LONGEST_TRACK, Option
from rules.gamefiles.foundry_conditions import Conditions
from rules.gamefiles.foundry_options import BLANK, as_written, listed_in, names_of, options_from
from rules.gamefiles.foundry_values import Leave, Table, number_of, table_of, text_of
from rules.gamefiles.parts import LONGEST_LABEL, LONGEST_NAME, LONGEST_TEXT, Part, name_from
from rules.gamefiles.pbta import MOST_STATS, are_dice, namespace_of
from rules.gamefiles.sheets import MOST_BOXES, MOST_TRACKS, RELABELLED, USUAL_KINDS
from rules.names import comparable
from rules.pbta.game import PbtaGame
from rules.wording import shortened

GROUPS = ("attributesTop", "attributesLeft", "attributes")
WAYS_TO_ROLL = ("ask", "prompt", "formula")
"""Foundry keeps these names, so none of them is a stat."""

_MOST = {"stats": MOST_STATS, "tracks": MOST_TRACKS, "fields": MOST_BOXES}
_TRACKS = ("number", "resource", "clock", "xp", "track")
_TEXTS = {"text": "text", "longtext": "paragraph"}
_TYPES = (*_TRACKS, *_TEXTS, "roll", "checkbox", "listone", "listmany")
_READ = ("type", "label", "description", "default", "max", "options", "checkboxLabel", "condition")
_ONLY_FOR_LOOKS = ("position", "inputStyle", "sort", "negative", "positive")
_USUAL_ENDS = {"negative": 3, "positive": 5}


class SheetConversion:
    def __init__(self, file: str, leave: Leave, *, of_the_crew: bool = False) -> None:
        self.made: dict[str, Table] = {group: {} for group in _MOST}
        self.conditions = Conditions(self.made["stats"], leave)
        self._file, self._leave, self._of_the_crew = file, leave, of_the_crew
        self._names = namespace_of(PbtaGame(key="any"), [], of_the_crew=of_the_crew)

    def convert(self, where: str, actor: Table) -> dict[str, Table]:
        for key, value in table_of(actor.get("stats")).items():
            self._stat(f"{where}.stats.{key}", key, text_of(table_of(value).get("label", value)))
        for group in GROUPS:
            for key, value in table_of(actor.get(group)).items():
                given = {"type": value} if isinstance(value, str) else table_of(value)
                self._attribute(f"{where}.{group}.{key}", key, given)
        self._descriptions(f"{where}.description", actor.get("description"))
        for key in (
            key for key in actor if key not in ("stats", "description", "baseType", *GROUPS)
        ):
            why = "crewlog keeps one list of moves and one of gear" * key.endswith("Types")
            self._leave(f"{where}.{key}", why)
        return {group: made for group, made in self.made.items() if made}

    def _stat(self, where: str, key: str, label: str) -> None:
        if key in WAYS_TO_ROLL:
            self._leave(where, "")
        elif self._of_the_crew:
            self._leave(where, "the group does not roll, so this is a track")
            self._add("tracks", where, key, label, {"min": -LONGEST_TRACK})
        else:
            self._add("stats", where, key, label, {})

    def _descriptions(self, where: str, given: Any) -> None:
        """The long texts of a sheet: one by its label, or a table of them."""
        listed = {given: {}} if given and isinstance(given, str) else table_of(given)
        for key, value in listed.items():
            label, start = table_of(value).get("label", value), table_of(value).get("value")
            text = {"type": "LongText", "label": label, "default": start}
            self._attribute(f"{where}.{key}", key, text)

    def _attribute(self, where: str, key: str, given: Table) -> None:
        kind, label = text_of(given.get("type")).lower(), text_of(given.get("label"))
        if kind not in _TYPES:
            self._leave(where, f'crewlog has no type "{kind}"' if kind else "it has no type")
            return
        said = (
            text_of(given.get(one), LONGEST_TEXT // 3) for one in ("checkboxLabel", "description")
        )
        about = {"about": text} if (text := ". ".join(filter(None, said))) else {}
        name = name_from(key)
        is_condition = given.get("condition", "condition" in key.lower()) is True
        if kind == "listmany" and is_condition and given.get("options") and not self._of_the_crew:
            self._conditions(where, label or key, given)
        elif kind in _TRACKS and self._names.has_already(name, is_number=True):
            self._leave(where, f"every sheet has {name} already, and that is used")
        elif kind in _TRACKS:
            self._add("tracks", where, key, label, about | self._track(where, name, kind, given))
        elif kind in _TEXTS and self._names.has_already(name, is_number=False):
            self._relabel(where, name, label, about | self._box(where, label, kind, given))
        else:
            self._add(
                "fields", where, key, label, about | self._box(where, label or key, kind, given)
            )
        for other, held in given.items():
            if other not in (*_READ, *_ONLY_FOR_LOOKS) and held not in (False, ""):
                self._leave(f"{where}.{other}", "")

    def _conditions(self, where: str, label: str, given: Table) -> None:
        listed, at = listed_in(given["options"]), f"{where}.options"
        self.conditions.add_options(at, options_from(listed, label, at, self._leave))
        if any(one.text == BLANK for one in listed):
            self._leave(at, "a condition cannot be left blank for a player to name")
        if given.get("description"):
            self._leave(f"{where}.description", "the list of conditions has none")

    def _relabel(self, where: str, name: str, label: str, made: Table) -> None:
        """Give one of the engine's own fields the file's words."""
        if made.pop("start", None):
            self._leave(f"{where}.default", f"every sheet has {name} already, and it starts empty")
        is_renamed = label and comparable(label) != name
        fields = self.made["fields"]
        if name not in RELABELLED or name in fields or len(fields) >= MOST_BOXES:
            if is_renamed or "about" in made:
                self._leave(where, f"every sheet has {name} already, and that is used")
        elif is_renamed:
            fields[name] = self._labelled(where, name, label, made, is_new=False)
        elif "about" in made:
            fields[name] = made

    def _track(self, where: str, name: str, kind: str, given: Table) -> Table:
        low, high = 0, number_of(given.get("max"))
        if kind == "track":
            below, high = (
                usual if (end := number_of(table_of(given.get(side)).get("max"))) is None else end
                for side, usual in _USUAL_ENDS.items()
            )
            low = -min(abs(below), LONGEST_TRACK)
            self._leave(where, "its value is taken, and the steps towards the next are not")
        elif kind == "number" and name in USUAL_KINDS:
            self._leave(where, f"as the game's {USUAL_KINDS[name]}, it stops at 0")
        elif kind == "number":
            low = -LONGEST_TRACK
        track: Table = {"min": low} if low else {}
        if high and 0 < high <= LONGEST_TRACK:
            track["max"] = high
        elif high:
            self._leave(f"{where}.max", f"it is not from 1 to {LONGEST_TRACK:,}")
        if start := number_of(given.get("default")):
            track["start"] = max(low, min(start, track.get("max", LONGEST_TRACK)))
            if track["start"] != start:
                self._leave(f"{where}.default", f"it does not fit, so it is {track['start']}")
        tracks = self.made["tracks"]
        is_first = all(other.get("kind") != "xp" for other in tracks.values())
        if kind == "xp" and is_first and not {"xp", "experience"} & tracks.keys():
            track["kind"] = "xp"
        return track

    def _box(self, where: str, label: str, kind: str, given: Table) -> Table:
        default = given.get("default")
        if kind == "checkbox":
            return {"type": "switch"} | ({"start": True} if default is True else {})
        if kind in ("listone", "listmany"):
            return self._list(where, label, given, is_a_choice=kind == "listone")
        start = text_of(default, LONGEST_TEXT)
        box: Table = {"type": _TEXTS.get(kind, "dice")} | ({"start": start} if start else {})
        if kind == "roll" and (self._of_the_crew or (start and not are_dice(start))):
            self._leave(where, "crewlog cannot roll it, so it is a text")
            box["type"] = "text"
        return box

    def _list(self, where: str, label: str, given: Table, *, is_a_choice: bool) -> Table:
        listed, at = listed_in(given.get("options")), f"{where}.options"
        options = options_from(listed, label, at, self._leave)
        if not is_a_choice:  # A list takes any text, so its blanks need no place.
            return {"type": "list"} | ({"options": list(as_written(options))} if options else {})
        if not options:
            return {"type": "text"}
        if any(one.text == BLANK or one.boxes > 1 for one in listed):
            self._leave(at, "a choice has one box for each option, and no blanks")
        options = {text: Option(one.about, 1, one.heading) for text, one in options.items()}
        box: Table = {"type": "choice", "options": list(as_written(options))}
        keys = table_of(given.get("options")) or range(len(listed))
        by_key = dict(zip(map(str, keys), names_of(listed, label), strict=True))
        if (start := by_key.get(str(given.get("default")))) in options:
            box["start"] = start
        return box

    def _add(self, group: str, where: str, key: str, label: str, made: Table) -> None:
        """Add an item under its own key if that is free. Its label then becomes an alias."""
        wanted = name_from(key) or name_from(label)
        ending = "_notes" if made.get("type") in _TEXTS.values() else "_2"
        tries = (wanted, name_from(label), wanted and f"{wanted[: LONGEST_NAME - 6]}{ending}")
        name = next((name for name in tries if name and self._names.is_free(name)), "")
        if not name or len(self.made[group]) >= _MOST[group]:
            full = f"a game has {_MOST[group]} {group} at most"
            self._leave(where, full if name else "it has no name to type")
            return
        if name != wanted:
            self._leave(where, f"its name is taken, so it is called {name}")
        label = label or re.sub(r"(?<=[a-z])(?=[A-Z])", " ", shortened(key, LONGEST_LABEL))
        is_told = name != wanted and not self._names.is_free(label)
        self.made[group][name] = self._labelled(where, name, name if is_told else label, made)

    def _labelled(
        self, where: str, name: str, label: str, made: Table, *, is_new: bool = True
    ) -> Table:
        words = [name] if is_new else []
        if comparable(label) != comparable(name) and self._names.is_free(label):
            made, words = made | {"label": label}, [*words, label]
            if (alias := name_from(label)) and alias != name and self._names.is_free(alias):
                made, words = made | {"aliases": [alias]}, [*words, alias]
        elif comparable(label) != comparable(name):
            self._leave(where, f'its label "{label}" is taken, so it is shown as {name}')
        self._names.claim(Part(name, self._file, where), words)
        return made
