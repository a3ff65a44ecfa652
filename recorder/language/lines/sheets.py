"""Characters, their fields, and the house rules."""

from collections.abc import Iterable, Sequence
from itertools import takewhile
from typing import Annotated

from recorder.language import suggestions
from recorder.language.command import play_command
from recorder.language.context import AnyContext, sheet_named, spellings_of
from recorder.language.edits import checked_name, edit_words, edits_of, read_edits
from recorder.language.kinds import (
    NAME,
    SHEET,
)
from recorder.language.parameters import Kind, argument, switch
from recorder.language.speller import AnySpeller, spelled
from recorder.language.suggestions import (
    AnyCursor,
    Suggestion,
    clocks,
)
from recorder.language.words import SortedWords
from rules import names
from rules.core.base import CREW, HOUSE, Id, Intent
from rules.core.base_sheets import Sheet
from rules.core.campaign import RenameCampaign
from rules.core.clocks import ChangeClock
from rules.core.fields import Edit, is_yes
from rules.core.sheets import AddCharacter, SetFields
from rules.core.state import AnyState, by_name
from rules.errors import UnknownName

_CAMPAIGN = "campaign"


def _named_sheet(cursor: AnyCursor) -> Sheet:
    return cursor.state.sheet(sheet_named(cursor.state, cursor.before[0]))


def _read_renamed(context: AnyContext, typed: str) -> Id | None:
    """None is the campaign itself."""
    if typed.lower() == _CAMPAIGN:
        return None
    state = context.state
    try:
        known = [*by_name(state.named_sheets()), *by_name(state.clocks), (CREW, CREW)]
        return names.find(typed, known, "character or clock")
    except UnknownName:
        return context.sheet(typed)


def _renamable(cursor: AnyCursor) -> Iterable[Suggestion]:
    return (*suggestions.sheets(cursor.state), *clocks(cursor.state), Suggestion(_CAMPAIGN))


def _renamable_names(state: AnyState) -> Iterable[Sequence[str]]:
    return spellings_of([*state.named_sheets().values(), *state.clocks.values()])


_NEW_FIELDS = edits_of("[FIELD=VALUE]...", lambda at: at.state.new_character(), is_new=True)
_FIELDS = edits_of("FIELD=VALUE...", _named_sheet)
_RULES = edits_of("RULE=VALUE...", lambda at: at.state.house)
_RENAMED = Kind("WHO|CLOCK|campaign", _read_renamed, _renamable, known=_renamable_names)


@play_command(
    "add Kira Voss pilot hack 1 look=Flight jacket",
    "add Ghost cool=1 move=2 chat=-1 position=Scout",
    "add Sniper --npc --secret",
    owns_secret=True,
)
def add(
    context: AnyContext,
    name: Annotated[str, argument(NAME)],
    words: Annotated[Sequence[str], argument(_NEW_FIELDS.unread(), "See `fields`.")] = (),
    npc: Annotated[bool, switch("--npc", "An ally or an enemy, not of the crew.")] = False,
) -> Intent:
    """Add a character."""
    checked_name(context, name)
    # Capitalised words are more of the name. Any other is a field that has lost its "=".
    more = list(takewhile(lambda word: word[:1].isupper() and "=" not in word, words))
    edits = read_edits(words[len(more) :])
    of_npc = [edit for edit in edits if (edit.field.lower(), edit.sign) == ("npc", "=")]
    if len(of_npc) == 1 and is_yes(of_npc[0].text):  # The recap then says how they came in.
        edits, npc = tuple(edit for edit in edits if edit not in of_npc), True
    return AddCharacter(" ".join([name, *more]), edits, npc, context.secret)


@add.spells(AddCharacter)
def _spell_add(speller: AnySpeller, intent: AddCharacter) -> SortedWords:
    return spelled(intent.name, *edit_words(intent.edits), npc=intent.npc, secret=intent.secret)


@play_command(
    "set kira hack=2 status=away",
    "set guard dead",
    "set vex gm_notes+=Has a brother in customs",
    'set kira items+="Mag boots" friends-=Marl',
    "set crew ship=stardancer system=Rin",
    several=True,
)
def set_(
    context: AnyContext,
    who: Annotated[Id, argument(SHEET)],
    edits: Annotated[tuple[Edit, ...], argument(_FIELDS, "Lists take += and -=, notes +=.")],
) -> Intent:
    """Change fields of a character, the crew, a faction, a place or a thread."""
    return SetFields(who, edits)


@set_.spells(SetFields)
def _spell_set(speller: AnySpeller, intent: SetFields) -> SortedWords | None:
    if intent.who == HOUSE or _only_renames(intent):
        return None
    return spelled(speller.name(intent.who), *edit_words(intent.edits))


@play_command('rename kira "Kara Voss"', "rename alarm Lockdown", "rename campaign Drift")
def rename(
    context: AnyContext,
    thing: Annotated[Id | None, argument(_RENAMED)],
    name: Annotated[str, argument(NAME.as_text())],
) -> Intent:
    """Rename a character, a clock or the campaign. The history follows."""
    if thing is None:
        return RenameCampaign(name)
    if thing in context.state.clocks:
        return ChangeClock(thing, name=name)
    return SetFields(thing, (Edit("name", name),))


@rename.spells(RenameCampaign)
def _spell_campaign_name(speller: AnySpeller, intent: RenameCampaign) -> SortedWords:
    return spelled(_CAMPAIGN, intent.name)


@rename.spells(ChangeClock)
def _spell_clock_name(speller: AnySpeller, intent: ChangeClock) -> SortedWords | None:
    return None if intent.name is None else spelled(speller.name(intent.clock), intent.name)


@rename.spells(SetFields)
def _spell_sheet_name(speller: AnySpeller, intent: SetFields) -> SortedWords | None:
    if intent.who == HOUSE or not _only_renames(intent):
        return None
    return spelled(speller.name(intent.who), intent.edits[0].text)


@play_command(
    "house stress_max=10 dice=loose",
    "house traumas+=greedy",
    "house playbook.hacker.hack=2",
    when_bare="show house",
)
def house(context: AnyContext, edits: Annotated[tuple[Edit, ...], argument(_RULES)]) -> Intent:
    """Change house rules from this entry on. With no rule, list them."""
    return SetFields(HOUSE, edits)


@house.spells(SetFields)
def _spell_house(speller: AnySpeller, intent: SetFields) -> SortedWords | None:
    return spelled(*edit_words(intent.edits)) if intent.who == HOUSE else None


def _only_renames(intent: SetFields) -> bool:
    return [(edit.field, edit.sign) for edit in intent.edits] == [("name", "=")]
