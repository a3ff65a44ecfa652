"""Factions."""

from typing import Annotated

from recorder.language.command import play_command
from recorder.language.context import AnyContext, find_in, spellings_of
from recorder.language.edits import edit_words, edits_of
from recorder.language.kinds import CLOCK, NAME, By
from recorder.language.lines.clocks import (
    NameOnly,
    read_name_and_size,
    visibility_flags,
    visibility_of,
)
from recorder.language.parameters import Kind, argument
from recorder.language.speller import AnySpeller, spelled
from recorder.language.suggestions import factions
from recorder.language.words import SortedWords
from rules.amounts import is_number
from rules.core.base import Id, Intent
from rules.core.factions import AddFaction, AssignClock, ChangeStatus, NewFactionClock
from rules.core.fields import Edit
from rules.core.notebook_sheets import Faction
from rules.wording import quoted


def _read_faction(context: AnyContext, typed: str) -> Id:
    hint = f"`faction new {quoted(typed)}` adds one."
    return find_in(context.state.factions, typed, "faction", hint)


_FACTION = Kind(
    "FACTION", _read_faction, factions, known=lambda state: spellings_of(state.factions.values())
)
_FIELDS = edits_of("[FIELD=VALUE]...", lambda _: Faction(), is_new=True)
_NEW_OR_KNOWN_CLOCK = Kind("NAME SIZE | CLOCK", suggest=CLOCK.suggest, extent="words")

KnownFaction = Annotated[Id, argument(_FACTION)]


@play_command("faction new Tollgate Combine tier 3 status -1", owns_secret=True)
def faction_new(
    context: AnyContext,
    name: Annotated[str, argument(NAME)],
    edits: Annotated[tuple[Edit, ...], argument(_FIELDS, "See `fields`.")] = (),
) -> Intent:
    """Add a faction. `set` and `show` take its name too."""
    return AddFaction(name, edits, context.secret)


@faction_new.spells(AddFaction)
def _spell_new(speller: AnySpeller, intent: AddFaction) -> SortedWords:
    return spelled(intent.name, *edit_words(intent.edits), secret=intent.secret)


@play_command("faction status tollgate -1", several=True)
def faction_status(context: AnyContext, faction: KnownFaction, amount: By) -> Intent:
    """Change a faction's status with the crew, from -3 (war) to +3."""
    return ChangeStatus(faction, amount)


@faction_status.spells(ChangeStatus)
def _spell_status(speller: AnySpeller, intent: ChangeStatus) -> SortedWords:
    return spelled(speller.name(intent.faction), intent.amount)


@play_command(
    'faction clock tollgate "Close the lanes" 8 --name-only',
    "faction clock tollgate alarm",
    owns_secret=True,
)
def faction_clock(
    context: AnyContext,
    faction: KnownFaction,
    words: Annotated[list[str], argument(_NEW_OR_KNOWN_CLOCK)],
    name_only: NameOnly = False,
) -> Intent:
    """Give a faction a new clock, or one that exists."""
    if is_number(words[-1]) or context.secret or name_only:
        name, size = read_name_and_size(context, words)
        return NewFactionClock(faction, name, size, visibility_of(context, name_only))
    return AssignClock(faction, context.clock(" ".join(words)))


@faction_clock.spells(NewFactionClock)
def _spell_new_clock(speller: AnySpeller, intent: NewFactionClock) -> SortedWords:
    flags = visibility_flags(intent.visibility)
    return spelled(speller.name(intent.faction), intent.name, str(intent.size), **flags)


@faction_clock.spells(AssignClock)
def _spell_known_clock(speller: AnySpeller, intent: AssignClock) -> SortedWords:
    return spelled(speller.name(intent.faction), speller.name(intent.clock))
