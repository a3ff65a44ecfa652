"""A sheet file of Foundry VTT's PbtA system, as a game file of ours. It has no moves."""

import re
from pathlib import PurePath

import tomli_w

from rules.gamefiles.foundry_bands import bands_from
from rules.gamefiles.foundry_sheets import GROUPS, SheetConversion
from rules.gamefiles.foundry_values import Leave, Table, number_of, table_of
from rules.gamefiles.parts import LONGEST_LABEL, Part, name_from
from rules.gamefiles.pbta import scale_from
from rules.pbta.abilities import MOST_BONUS
from rules.wording import shortened, titled

WORDS_FOR_THE_GROUP = ("crew", "group", "party", "squad", "team")
"""A type of actor with one of these names is the player characters together."""

_READ = ("rollFormula", "rollResults", "minMod", "maxMod", "statToggle", "character")
_MOST_NOTES = 60
_OPENING = """\
# Made from a sheet file of Foundry's PbtA system, which has no moves. Put any further keys right
# below these lines, and each [[move]] at the end. Then: crewlog games load THIS-FILE

"""


def converted(document: Table, file: str) -> tuple[Table, str, list[str]]:
    """The game file's keys, its text, and what was not taken."""
    notes: list[str] = []

    def leave(key: str, why: str) -> None:
        notes.append(f"{shortened(key, 100)}: {why or 'crewlog has no place for it'}.")

    stem = PurePath(file).stem
    title = shortened(titled(" ".join(re.findall(r"[^\W_]+", stem))), LONGEST_LABEL)
    game: Table = {"engine": "pbta", "key": name_from(stem).replace("_", "-") or "game"}
    game |= {"title": title or "The game"} | _character(document, file, leave)
    game |= _rolls(document, leave) | _others(document, file, leave)
    if notes[_MOST_NOTES:]:
        notes[_MOST_NOTES:] = [f"and {len(notes) - _MOST_NOTES} more."]
    return game, _OPENING + tomli_w.dumps(game), notes


def _character(document: Table, file: str, leave: Leave) -> Table:
    character = table_of(document.get("character"))
    if not table_of(character.get("stats")):
        stats = Part(document, file)["character"]["stats"]
        stats.refuse("it is missing, and a game needs its stats")
    conversion = SheetConversion(file, leave)
    sheet, conditions = conversion.convert("character", character), conversion.conditions
    if toggle := document.get("statToggle"):
        conditions.add_toggle(toggle)
    return sheet | ({"conditions": conditions.made} if conditions.made else {})


def _others(document: Table, file: str, leave: Leave) -> Table:
    """The group's sheet, if a type of actor is named for that."""
    others: Table = {}
    for key, value in ((key, value) for key, value in document.items() if key not in _READ):
        is_actor = any(part in table_of(value) for part in (*GROUPS, "stats", "moveTypes"))
        if is_actor and key.lower() in WORDS_FOR_THE_GROUP and not others:
            sheet = SheetConversion(file, leave, of_the_crew=True).convert(key, value)
            others = {"group": key.lower(), "crew": sheet}
        elif value is not False:
            leave(key, "an NPC has a character's fields, and a card" * is_actor)
    return others


def _rolls(document: Table, leave: Leave) -> Table:
    rolls: Table = {}
    formula = str(document.get("rollFormula", "2d6"))[:100]
    if scale := scale_from(formula):
        rolls["dice"] = str(scale)
    else:
        leave("rollFormula", f'crewlog cannot roll "{formula}" for a move, and rolls 2d6')
    for theirs, ours, low, high in (
        ("minMod", "min_modifier", -MOST_BONUS, 0),
        ("maxMod", "max_modifier", 0, MOST_BONUS),
    ):
        if (limit := number_of(document.get(theirs))) is not None and low <= limit <= high:
            rolls[ours] = limit
        elif theirs in document:
            leave(theirs, f"it is not a number from {low} to {high}")
    bands = bands_from(table_of(document.get("rollResults")), leave)
    return rolls | ({"bands": bands} if bands else {})
