"""A sheet file of Foundry VTT's PbtA system, as a game file of ours. It has no moves."""

import re
from pathlib import PurePath
from typing import Any

import tomli_w

from rules.amounts import plain_signs
from rules.gamefiles.foundry_bands import bands_from
from rules.gamefiles.parts import LONGEST_LABEL, LONGEST_NAME, LONGEST_TEXT, Part, name_from
from rules.gamefiles.pbta import MOST_CONDITIONS, MOST_STATS, namespace_of, scale_from
from rules.gamefiles.sheets import (
    LONGEST_OPTION,
    LONGEST_TRACK,
    MOST_BOXES,
    MOST_OPTIONS,
    MOST_TRACKS,
)
from rules.names import comparable, is_mentioned
from rules.pbta.abilities import MOST_BONUS
from rules.pbta.game import PbtaGame
from rules.wording import shortened, titled

Table = dict[str, Any]

_GROUPS = ("attributesTop", "attributesLeft", "attributes", "details")
_TRACKS = ("number", "resource", "clock", "xp", "track")
_BOXES = {
    "text": "text",
    "roll": "text",
    "longtext": "paragraph",
    "listmany": "list",
    "listone": "choice",
}
_READ = ("type", "label", "description", "default", "max", "options", "checkboxLabel", "condition")
_ONLY_FOR_LOOKS = ("position", "inputStyle", "sort", "showResults", "negative", "positive")
_MOST_NOTES = 60
_MODIFIED = re.compile(
    r"(?P<label>[^(]+)\((?P<about>[^()]*?(?P<modifier>[+-][0-9]{1,2})(?P<rest>[^()]*))\)"
)
_OPENING = """\
# Made from a sheet file of Foundry's PbtA system, which has no moves. Put any further keys right
# below these lines, and each [[move]] at the end. Then: crewlog games load THIS-FILE

"""


def converted(document: Table, file: str) -> tuple[Table, str, list[str]]:
    """The game file's keys, its text, and what was not taken."""
    conversion = _Conversion(Part(document, file))
    game, notes = conversion.game(), conversion.notes
    if notes[_MOST_NOTES:]:
        notes[_MOST_NOTES:] = [f"and {len(notes) - _MOST_NOTES} more."]
    return game, _OPENING + tomli_w.dumps(game), notes


class _Conversion:
    def __init__(self, file: Part) -> None:
        self.notes: list[str] = []
        self._file = file
        self._names = namespace_of(PbtaGame(key="any"), [])
        self._made: dict[str, Table] = {"stats": {}, "tracks": {}, "fields": {}, "conditions": {}}

    def game(self) -> Table:
        document, stem = self._file.value, PurePath(self._file.file).stem
        character = _table(document.get("character"))
        if not _table(character.get("stats")):
            self._file["character"]["stats"].refuse("it is missing, and a game needs its stats")
        self._stats(character["stats"])
        for group in _GROUPS:
            for key, value in _table(character.get(group)).items():
                self._attribute(f"character.{group}.{key}", key, value)
        title = shortened(titled(" ".join(re.findall(r"[^\W_]+", stem))), LONGEST_LABEL)
        game: Table = {"engine": "pbta", "key": name_from(stem).replace("_", "-") or "game"}
        game |= {"title": title or "The game", **self._rolls(document)}
        for key in character:
            if key not in ("stats", *_GROUPS):
                self._leave(
                    f"character.{key}",
                    "crewlog keeps one list of moves and one of gear"
                    if key.endswith("Types")
                    else "",
                )
        for key, value in document.items():
            if key not in ("rollFormula", "rollResults", "minMod", "maxMod", "character"):
                is_actor = isinstance(value, dict) and any(
                    group in value for group in (*_GROUPS, "moveTypes")
                )
                self._leave(key, "an NPC has a character's fields, and a card" if is_actor else "")
        return game | {key: made for key, made in self._made.items() if made}

    def _leave(self, key: str, why: str = "") -> None:
        self.notes.append(f"{shortened(key, 100)}: {why or 'crewlog has no place for it'}.")

    def _rolls(self, document: Table) -> Table:
        rolls: Table = {}
        formula = str(document.get("rollFormula", "2d6"))[:100]
        if scale := scale_from(formula):
            rolls["dice"] = str(scale)
        else:
            self._leave("rollFormula", f'crewlog cannot roll "{formula}" for a move, and rolls 2d6')
        for theirs, ours, low, high in (
            ("minMod", "min_modifier", -MOST_BONUS, 0),
            ("maxMod", "max_modifier", 0, MOST_BONUS),
        ):
            if (limit := _number(document.get(theirs))) is not None and low <= limit <= high:
                rolls[ours] = limit
            elif theirs in document:
                self._leave(theirs, f"it is not a number from {low} to {high}")
        bands = bands_from(_table(document.get("rollResults")), self._leave)
        return rolls | ({"bands": bands} if bands else {})

    def _stats(self, stats: Table) -> None:
        for key, value in stats.items():
            where, label = f"character.stats.{key}", _table(value).get("label", value)
            if key in ("ask", "prompt", "formula"):  # These are Foundry's ways to roll, not stats.
                self._leave(where)
            else:
                self._add("stats", MOST_STATS, where, key, _text(label), {})

    def _attribute(self, where: str, key: str, value: Any) -> None:
        given = {"type": value} if isinstance(value, str) else _table(value)
        kind, label = _text(given.get("type")).lower(), _text(given.get("label"))
        about = {"about": text} if (text := _text(given.get("description"), LONGEST_TEXT)) else {}
        options = _options(given.get("options"))
        if kind not in (*_TRACKS, *_BOXES, "checkbox"):
            self._leave(where, f'crewlog has no type "{kind}"' if kind else "it has no type")
            return
        if (
            kind == "listmany"
            and (given.get("condition") is True or "condition" in key.lower())
            and options
        ):
            self._conditions(where, options)
        elif self._names.has_already(name_from(key), is_number=kind in _TRACKS):
            if options or kind in _TRACKS:
                self._leave(where, f"every sheet has {name_from(key)} already, and that is used")
        elif kind in _TRACKS:
            self._add(
                "tracks", MOST_TRACKS, where, key, label, about | self._track(where, kind, given)
            )
        else:
            self._add("fields", MOST_BOXES, where, key, label, about | _box(kind, given, options))
        if len(options) > MOST_OPTIONS:
            self._leave(f"{where}.options", f"only the first {MOST_OPTIONS} are taken")
        for other, held in given.items():
            if other not in (*_READ, *_ONLY_FOR_LOOKS) and held not in (False, ""):
                self._leave(f"{where}.{other}")

    def _track(self, where: str, kind: str, given: Table) -> Table:
        low, high = 0, _number(given.get("max"))
        if kind == "track":
            low, high = (
                _number(_table(given.get(side)).get("max")) or 3
                for side in ("negative", "positive")
            )
            low = -min(abs(low), LONGEST_TRACK)
            self._leave(where, "its value is taken, and the steps towards the next are not")
        track: Table = {"min": low} if low else {}
        if high and 0 < high <= LONGEST_TRACK:
            track["max"] = high
        if start := _number(given.get("default")):
            track["start"] = max(low, min(start, track.get("max", LONGEST_TRACK)))
        is_first = all(other.get("kind") != "xp" for other in self._made["tracks"].values())
        if kind == "xp" and is_first and not {"xp", "experience"} & self._made["tracks"].keys():
            track["kind"] = "xp"
        return track

    def _conditions(self, where: str, options: list[str]) -> None:
        conditions = self._made["conditions"]
        for option in options:
            found = _MODIFIED.fullmatch(plain_signs(option))
            label = shortened(found["label"] if found else option, LONGEST_LABEL)
            name = name_from(label) or name_from(" ".join(label.split()[:2]))
            if (
                not name
                or comparable(name) in map(comparable, conditions)
                or len(conditions) == MOST_CONDITIONS
            ):
                self._leave(f"{where}.options", f'"{label}" cannot be a condition')
                continue
            conditions[name] = {"label": label}
            if found:
                conditions[name] |= self._modifier(where, label, found)

    def _modifier(self, where: str, label: str, found: re.Match[str]) -> Table:
        stats = self._made["stats"].items()
        rest, modifier = found["rest"], int(found["modifier"])
        rolls = [
            name
            for name, stat in stats
            if any(is_mentioned(word, rest) for word in (name, stat.get("label", name)))
        ]
        is_for_all = rest.strip().lower() in ("", "ongoing", "to all rolls")
        if abs(modifier) <= MOST_BONUS and (rolls or is_for_all):
            return {"about": found["about"], "modifier": modifier, "for": rolls}
        self._leave(
            f"{where}.options",
            f"{label} has {found['about']}, which names no stat. Each roll reminds you of it",
        )
        return {"about": found["about"]}

    def _add(self, group: str, most: int, where: str, key: str, label: str, made: Table) -> None:
        """Add an item under its own key if that is free. Its label then becomes an alias."""
        wanted = name_from(key) or name_from(label)
        ending = "_notes" if made.get("type") in ("text", "paragraph") else "_2"
        tries = (
            wanted,
            name_from(label),
            f"{wanted[: LONGEST_NAME - 6]}{ending}" if wanted else "",
        )
        name = next((name for name in tries if name and self._names.is_free(name)), "")
        if not name or len(self._made[group]) == most:
            self._leave(
                where, f"a game has {most} {group} at most" if name else "it has no name to type"
            )
            return
        if name != wanted:
            self.notes.append(f"{where}: its name is taken, so it is called {name}.")
        label = label or re.sub(r"(?<=[a-z])(?=[A-Z])", " ", shortened(key, LONGEST_LABEL))
        words = [name]
        if self._names.is_free(label) and comparable(label) != comparable(name):
            made, words = made | {"label": label}, [name, label]
            if (alias := name_from(label)) and alias != name and self._names.is_free(alias):
                made, words = made | {"aliases": [alias]}, [*words, alias]
        elif comparable(label) != comparable(name) and name == wanted:
            self.notes.append(f'{where}: its label "{label}" is taken, so it is shown as {name}.')
        self._names.claim(Part(name, self._file.file, where), words)
        self._made[group][name] = made


def _box(kind: str, given: Table, options: list[str]) -> Table:
    default = given.get("default")
    if kind == "checkbox":
        about = _text(given.get("checkboxLabel"))
        box: Table = {"type": "switch", **({"start": True} if default is True else {})}
        return box | ({"about": about} if about else {})
    box = {"type": _BOXES[kind] if options or kind != "listone" else "text"}
    if kind in ("listmany", "listone") and options:
        box["options"] = options[:MOST_OPTIONS]
        if kind == "listone" and (index := _number(default)) in range(len(box["options"])):
            box["start"] = options[index or 0]
    elif kind != "listmany" and (start := _text(default, LONGEST_TEXT)):
        box["start"] = start
    return box


def _options(listed: Any) -> list[str]:
    """The options' texts, without Foundry's "|N" box counts and "[Text]" blanks."""
    given = (
        listed.values() if isinstance(listed, dict) else listed if isinstance(listed, list) else ()
    )
    texts = (re.sub(r"\|[0-9]+$", "", _text(option, LONGEST_OPTION)).strip() for option in given)
    return list(dict.fromkeys(text for text in texts if text and text != "[Text]"))


def _table(value: Any) -> Table:
    return value if isinstance(value, dict) else {}


def _text(value: Any, most: int = LONGEST_LABEL) -> str:
    """The value as short plain text. Foundry's texts may have HTML in them."""
    return (
        shortened(re.sub(r"</?[a-zA-Z][^<>]{0,200}>", " ", value), most)
        if isinstance(value, str)
        else ""
    )


def _number(value: Any) -> int | None:
    if isinstance(value, str) and re.fullmatch(r"[+-]?[0-9]{1,6}", value.strip()):
        return int(value)
    return value if type(value) is int else None
