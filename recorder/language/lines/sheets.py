"""Characters, their fields, and the house rules."""

import re
from collections.abc import Iterable, Iterator, Mapping
from typing import Annotated, Any

from msgspec.structs import replace

from recorder.language import names, suggestions
from recorder.language.command import Values, play_command
from recorder.language.context import AnyContext
from recorder.language.controls import (
    Control,
    Row,
    needed_text,
)
from recorder.language.edits import edits_of
from recorder.language.field_controls import named_inputs
from recorder.language.field_sentences import whole_sentence_at
from recorder.language.kinds import NAME, SHEET, best_of, thing, thread_at
from recorder.language.known import Thing
from recorder.language.ownership import (
    check_own,
    deny,
)
from recorder.language.parameters import argument, switch
from recorder.language.scan import AnyScan
from recorder.language.signature import SECRET
from recorder.language.sticking import is_mistyped
from recorder.language.suggestions import AnyCursor, Suggestion
from recorder.language.words import in_quotes
from rules.core.base import HOUSE, Id, Intent
from rules.core.base_sheets import Character, Sheet
from rules.core.campaign import RenameCampaign
from rules.core.clocks import ChangeClock
from rules.core.editing import field_named
from rules.core.fields import Edit, Field, Items, Text, is_yes
from rules.core.game import Game
from rules.core.sheets import AddCharacter, SetFields
from rules.core.state import AnyState

_DICE = re.compile(r"(?:[0-9 ]*d[0-9].{0,40}|[0-9 ]+)", re.IGNORECASE)
_CAMPAIGN = Id("campaign")
_LONGEST_NAME = 12


def _named_sheet(state: AnyState, values: Mapping[str, Any]) -> Sheet | None:
    who = values.get("who")
    first = next(iter(who), None) if isinstance(who, names.Everyone) else who
    return state.sheet(first) if first else None


def _new_sheet(state: AnyState, values: Mapping[str, Any]) -> Character:
    sheet: Character = state.new_character()
    sheet.npc = bool(values.get("npc"))
    return sheet


def _renamable(state: AnyState) -> Iterator[Thing]:
    yield from names.sheets_and_clocks(state)
    yield _CAMPAIGN, (_CAMPAIGN,)


def _renamable_suggestions(cursor: AnyCursor) -> Iterable[Suggestion]:
    state = cursor.state
    return (*suggestions.sheets(state), *suggestions.clocks(state), Suggestion(_CAMPAIGN))


_NEW_FIELDS = edits_of("[FIELD=VALUE]...", _new_sheet, is_new=True)
FIELDS = edits_of("FIELD=VALUE...", _named_sheet)
assert SHEET.match
_CHANGED = replace(SHEET, match=best_of(SHEET.match, whole_sentence_at))
_RULES = edits_of("RULE=VALUE...", lambda state, _: state.house)
_RENAMED = thing(
    "WHO|CLOCK|campaign",
    "character or clock",
    _renamable,
    match=best_of(lambda scan, at: names.find_at(scan.words, _renamable, at), thread_at),
    write=lambda state, one: one if one == _CAMPAIGN else names.written(state, one),
    suggest=_renamable_suggestions,
)


@play_command(
    "add Kira Voss pilot hack 1 look=Flight jacket",
    "add Ghost cool=1 move=2 chat=-1 position=Scout",
    "add Sniper --npc --secret",
    owns_secret=True,
)
def add(
    context: AnyContext,
    name: Annotated[str, argument(NAME)],
    edits: Annotated[tuple[Edit, ...], argument(_NEW_FIELDS, "See `fields`.")] = (),
    npc: Annotated[bool, switch("--npc", "An ally or an enemy, not of the crew.")] = False,
) -> AddCharacter:
    """Add a character."""
    of_npc = [edit for edit in edits if (edit.field, edit.sign) == ("npc", "=")]
    # Store it as the flag, so that the recap introduces an NPC.
    if len(of_npc) == 1 and is_yes(of_npc[0].text):
        edits, npc = tuple(edit for edit in edits if edit not in of_npc), True
    return AddCharacter(name, edits, npc, context.secret)


@add.checks
def _check_the_name(scan: AnyScan) -> None:
    """Refuse an unlikely name.

    A lower-case word after a player character's name is more likely a mistyped field.
    """
    for piece in scan.filled.get("name", ()):
        for at in range(piece.start, min(piece.end, piece.start + _LONGEST_NAME)):
            is_a_verb = any(scan.words.end_of(at, role) for role in ("name", "verbs"))
            is_led_in = scan.words.key(at) in (("a", "an", "to") if at == piece.start else ("to",))
            is_bare = scan.words.key(at) and scan.tokens[at].text.islower()
            if is_bare and piece.end > piece.start + 1 and (is_a_verb or is_led_in):
                message = f'"{scan.typed(at)}" is unlikely in a name.'
                scan.refuse(at, message, "If it is a part of it, put the name in quotes.")
    for piece in () if scan.value("npc") else scan.filled.get("name", ()):
        tokens = scan.tokens[piece.start : piece.end]
        lettered = [at for at, token in enumerate(tokens, piece.start) if token.text.isalpha()]
        if lettered[1:] and not scan.tokens[lettered[-1] - 1].joined:
            first, last = scan.tokens[lettered[0]], scan.tokens[lettered[-1]]
            if last.text.islower() and (first.has_a_capital or is_mistyped(scan, lettered[-1])):
                message = f'"{last.text}" is neither a field nor a playbook.'
                scan.refuse(lettered[-1], message, "If it is a part of the name, use quotes.")


_OWN_LISTS = ("gear", "items", "friends", "rivals")


def may_edit(field: Field, game: Game) -> bool:
    """Whether a player may edit this field.

    Players may edit their own texts and lists. Numbers have their own commands, and only the GM
    edits names and ties.
    """
    own = {box.name for box in game.character.boxes if box.kind != "number"}
    is_text = isinstance(field, Text) and field.name not in ("gm_notes", "role", "wants")
    return is_text or field.name in own or field.name in _OWN_LISTS


def _own_fields(intent: SetFields, who: Id, known: AnyState) -> Intent:
    check_own(who, intent.who)
    return SetFields(who, tuple(_own_edit(edit, who, known) for edit in intent.edits))


def _own_edit(edit: Edit, who: Id, known: AnyState) -> Edit:
    sheet = known.character(who)
    field = field_named(sheet, edit.field, known)
    if not may_edit(field, known.game) or (isinstance(field, Items) and edit.sign == "="):
        deny(f"Only the GM can set {field.name}.")
    if isinstance(field, Items) and edit.sign == "-=":
        return Edit(field.name, field.named_in(sheet, edit.text), "-=")
    return Edit(field.name, edit.text, edit.sign)


@play_command(
    "set kira hack=2 status=away",
    "guard is dead",
    "set vex gm_notes+=Has a brother in customs",
    'set kira items+="Mag boots" friends-=Marl',
    "set crew ship=stardancer system=Rin",
    several=True,
    implied_by=("edits",),
    unnamed="always",
    players={SetFields: _own_fields},
)
def set_(
    context: AnyContext,
    who: Annotated[Id, argument(_CHANGED)],
    edits: Annotated[tuple[Edit, ...], argument(FIELDS, "Lists take += and -=, notes +=.")] = (),
) -> SetFields:
    """Change fields of a character, the crew, a faction, a place or a thread."""
    context.hides_a_thing = not edits
    return SetFields(who, edits or (Edit(SECRET, "yes"),))


@set_.checks
def _check_has_a_field(scan: AnyScan) -> None:
    """Check that `set` is given a field. It needs none in `set zork secret`, which hides Zork."""
    assert scan.reading
    for piece in scan.implying("edits"):
        texts = (range(*span) for span in piece.match.texts) if piece.match else ()
        is_signed = any(token.kind == "sign" for token in scan.tokens[piece.start : piece.end])
        for at in () if is_signed else (at for span in texts for at in span):
            if scan.words.end_of(at, "play") and scan.tokens[at - 1].is_number:
                scan.refuse(at, f'"{scan.typed(at)}" may be meant for the rules.', "Use quotes.")
        if piece.match and [edit.field for edit in piece.value] == ["wants"] and not is_signed:
            noted = f"note {in_quotes(scan.line.cut(0, len(scan.tokens)))}"
            scan.either(
                piece.start, "That could fill in their card, or be a note.", scan.reading, noted
            )
    if scan.old is not None or all(row.get("edits") for row in scan.reading.rows):
        return
    if scan.told() or not (scan.verb and scan.reading.is_secret):
        at = scan.told()[0].start if scan.told() else len(scan.tokens)
        scan.refuse(at, "No field is given.", "`fields` lists them.")


@set_.checks
def _check_is_no_roll(scan: AnyScan) -> None:
    """Refuse `al damage 5` if that box holds dice such as d8, since it is more likely a roll."""
    sheet = scan.state.sheets().get(scan.value("who"))
    for piece in scan.filled.get("edits", ()) if sheet and not scan.is_long_form else ():
        if sheet and all(token.kind != "sign" for token in scan.tokens[piece.start : piece.end]):
            for edit in (one for one in piece.value if isinstance(sheet.own.get(one.field), str)):
                if _DICE.fullmatch(f"{sheet.own[edit.field] or edit.text}".strip()):
                    message = f"That could be a roll of {edit.field}, or its new value."
                    hint = f"`note` records a roll of it, and {edit.field}=VALUE sets it."
                    scan.refuse(piece.start, message, hint)


@set_.recalls(SetFields)
def _recall_set(state: AnyState, intent: SetFields) -> Values | None:
    return None if intent.who == HOUSE or _only_renames(intent) else {}


@play_command("rename kira Kara Voss", "rename alarm Lockdown", "rename campaign Drift")
def rename(
    context: AnyContext,
    thing: Annotated[Id, argument(_RENAMED)],
    name: Annotated[str, argument(NAME)],
) -> RenameCampaign | ChangeClock | SetFields:
    """Rename a character, a clock or the campaign. The history follows."""
    if thing == _CAMPAIGN:
        return RenameCampaign(name)
    if thing in context.state.clocks:
        return ChangeClock(thing, name=name)
    return SetFields(thing, (Edit("name", name),))


@rename.recalls(RenameCampaign, ChangeClock, SetFields)
def _recall_name(
    state: AnyState, intent: RenameCampaign | ChangeClock | SetFields
) -> Values | None:
    if not isinstance(intent, SetFields):
        return {"thing": getattr(intent, "clock", _CAMPAIGN)}
    is_its_own = intent.who != HOUSE and _only_renames(intent)
    return {"thing": intent.who, "name": intent.edits[0].text} if is_its_own else None


@play_command(
    "house stress_max=10 dice=loose",
    "house traumas+=greedy",
    "house playbook.hacker.hack=2",
    when_bare="show house",
)
def house(context: AnyContext, edits: Annotated[tuple[Edit, ...], argument(_RULES)]) -> SetFields:
    """Change house rules from this entry on. With no rule, list them."""
    return SetFields(HOUSE, edits)


@house.recalls(SetFields)
def _recall_house(state: AnyState, intent: SetFields) -> Values | None:
    return {} if intent.who == HOUSE else None


def _only_renames(intent: SetFields) -> bool:
    return [(edit.field, edit.sign) for edit in intent.edits] == [("name", "=")]


@add.on_seats("people")
def _adding_control(state: AnyState, _: Id) -> Iterator[Row]:
    asked = named_inputs(
        state, state.new_character(), ("playbook", *getattr(state.game, "stats", ()))
    )
    inputs = [needed_text("Name"), *asked]
    yield Row("", [Control("Add a character", "add", inputs=inputs, submit="Add")])
