"""Abilities, load and items."""

import re
from collections.abc import Iterator
from typing import Annotated

from msgspec.structs import replace

from recorder.games.abilities import ability_name
from recorder.games.fitd.kinds import (
    FitdContext,
    FitdCursor,
    FitdScan,
    ability_names,
    bonus_at,
    pool_at,
    sheet_at,
)
from recorder.language import numbers
from recorder.language.command import Button, Values, play_command
from recorder.language.controls import (
    Control,
    Row,
    choice,
    needed_text,
)
from recorder.language.kinds import TEXT, Who, WhoOrCrew, number, phrase, term
from recorder.language.known import Fit, Match
from recorder.language.names import written
from recorder.language.ownership import (
    check_own,
)
from recorder.language.parameters import Kind, argument, option, repeated, switch
from recorder.language.suggestions import Suggestion, plain
from recorder.language.words import in_quotes
from rules import names
from rules.core.base import CREW, Id, Intent
from rules.core.fields import Edit
from rules.core.own_rules import key_of_rule
from rules.core.sheets import SetFields
from rules.core.state import AnyState
from rules.core.together import together
from rules.fitd.abilities import Ability, GiveAbility
from rules.fitd.character import LOADS, item_as_listed
from rules.fitd.experience import xp_held
from rules.fitd.house import raisable_rules
from rules.fitd.load import Carry, ChooseLoads, Loadout, is_new
from rules.fitd.state import FitdState
from rules.wording import only_if

_LONGEST_NEW_ITEM = 4


def _items(cursor: FitdCursor) -> list[Suggestion]:
    sheet = sheet_at(cursor)
    game = cursor.state.game
    common = game.items if game.listed_loads else ()
    return list(plain([*(item.name for item in sheet.items), *common])) if sheet else []


def _item(scan: FitdScan, start: int, end: int) -> str:
    """An item's name, without a leading article. A small number after it becomes its load."""
    words = scan.words
    is_an_article = words.is_one_of(start, "determiners") and scan.tokens[start].text.islower()
    start += is_an_article and end > start + 1
    count = end - 1 - (words.key(end - 1) == "load")
    first = count - (words.key(count - 1) == "load")
    if (
        first > start
        and words.key(count) in ("0", "1", "2", "3")
        and not scan.tokens[count - 1].joined
    ):
        return f"{scan.line.cut(start, first)} ({words.key(count)})"
    return scan.line.cut(start, end)


def _load_of_the_item_at(scan: FitdScan, at: int) -> Match | None:
    """Match the load after an item, as in `"Heavy armor" 3` and `Rail rifle, 2 load`."""
    start = at + (scan.words.key(at) == "load")
    found = (
        numbers.count_at(scan, start)
        if scan.filled.get("item") and scan.pieces[-1].end > scan.pieces[-1].start
        else None
    )
    return found and Match(found.end + (scan.words.key(found.end) == "load"), found.value)


def _added_dice_at(scan: FitdScan, at: int) -> Match | None:
    size = pool_at(scan, at)
    return (
        bonus_at(scan, at)
        or (size and Match(size.end, size.value.dice))
        or numbers.number_at(scan, at)
    )


def _raise_at(scan: FitdScan, at: int) -> Match | None:
    """Match a rule and what is added to it, as in `stress_max+1` and `load.light=2`."""
    end = scan.line.word_end(at)
    found = re.fullmatch(r"([\w.]+?)(?:\+?=|(?=[+-]))([+-]?[0-9]{1,2})", scan.line.typed(at, end))
    rule = found and raisable_rules(scan.state.game).get(found[1].lower())
    return Match(end, (key_of_rule(rule), int(found[2]))) if found and rule else None


def _raise_written(state: FitdState, raised: tuple[str, int]) -> str:
    rules = raisable_rules(state.game)
    name = next((name for name in rules if key_of_rule(rules[name]) == raised[0]), raised[0])
    return f"{name}{raised[1]:+}"


_RAISE = Kind(
    "RULE+N",
    "term",
    _raise_at,
    write=_raise_written,
    suggest=lambda at: plain(f"{name}+1" for name in raisable_rules(at.state.game)),
    noun="rule with its amount, such as stress_max+1",
)
_ADDED_DICE = replace(number("Its dice"), match=_added_dice_at)
_ROLL = term("ROLL", "kind of roll", lambda game: game.roll_kinds)
_ITEM = replace(phrase("ITEM", "item"), take=_item, suggest=_items)
_ITS_LOAD = replace(number("Its load", 0, 9), match=_load_of_the_item_at)


@play_command(
    'ability kira "Hot Hands" Flies best under fire. --dice 1',
    "ability dex Ironhide --dice 1 --for prowess",
    button=Button(
        "card",
        "New ability",
        {"name": "Name", "text": "What it does", "added": "Dice that it adds"},
    ),
)
def ability(
    context: FitdContext,
    who: WhoOrCrew,
    name: Annotated[str, argument(ability_name(ability_names))],
    text: Annotated[str, argument(TEXT, "What it does, in your words.")] = "",
    added: Annotated[
        int | None, option("--dice", _ADDED_DICE, "What it adds to a roll --with it.")
    ] = None,
    always_on: Annotated[
        tuple[str, ...], repeated("--for", _ROLL, "Add them unasked to this action or resistance.")
    ] = (),
    raises: Annotated[
        tuple[tuple[str, int], ...], repeated("--raises", _RAISE, "What it adds to a house rule.")
    ] = (),
    special_armor: Annotated[bool, switch("--special-armor", "It gives special armor.")] = False,
) -> GiveAbility:
    """Give an ability, with any dice or limits that it adds. New words for one keep those."""
    dice = int(bool(always_on)) if added is None else added
    given = Ability(name, text, dice, always_on, raises, int(special_armor))
    return GiveAbility(who, given, added == 0 and not always_on)


@ability.checks
def _check_is_no_advance(scan: FitdScan) -> None:
    """Refuse "takes a new ability" if the XP track is full, since that may mean an advance."""
    state, reading, who = scan.state, scan.reading, scan.value("who")
    if not (reading and scan.verb) or scan.old is not None or scan.is_long_form:
        return
    track = CREW if who == CREW else "playbook"
    if xp_held(state, who, track) >= state.house_for(who).track_length(track):
        bought = f"advance {written(state, who)} --ability {in_quotes(scan.value('name'))}"
        scan.either(
            scan.verb.start, "That could spend their full XP track, or not.", bought, reading
        )


@ability.recalls(GiveAbility)
def _recall_dice(state: FitdState, intent: GiveAbility) -> Values:
    given = intent.ability
    has_dice = given.dice or given.always_on or intent.has_no_dice
    return {"added": given.dice if has_dice else None, "special_armor": bool(given.special_armor)}


def _own_loads(intent: ChooseLoads, who: Id, known: AnyState) -> Intent:
    check_own(who, *(loadout.who for loadout in intent.loadouts))
    return intent


@play_command(
    "load kira light dex heavy",
    several=True,
    implied_by=("load",),
    unnamed="always",
    players={ChooseLoads: _own_loads},
)
def load(
    context: FitdContext, who: Who, load: Annotated[str, argument(term("", "load", LOADS))]
) -> ChooseLoads:
    """Choose each character's load for the {job}."""
    return ChooseLoads((Loadout(who, load),))


@load.checks
def _check_is_named_whole(scan: FitdScan) -> None:
    for piece in scan.implying("load"):
        if piece.fit < Fit.WHOLE:
            scan.refuse(piece.start, f'"{scan.typed(piece.start)}" means nothing here.')


@load.recalls(ChooseLoads)
def _recall_load(state: FitdState, intent: ChooseLoads) -> Values:
    return {"who": intent.loadouts[0].who, "load": intent.loadouts[0].load}


def _own_item(intent: Carry, who: Id, known: FitdState) -> Intent:
    check_own(who, intent.who)
    sheet = known.character(who)
    held = [item.name for item in sheet.items]
    new = item_as_listed(known.game, sheet, intent.item) if is_new(known, intent) else None
    if new is None:
        return replace(intent, item=names.choose(intent.item, held, "item"))
    owned = SetFields(who, (Edit("items", str(new), "+="),))
    return together([owned, replace(intent, item=new.name)])


@play_command("carry kira mag boots", 'carry dex "Rail rifle (2)"', players={Carry: _own_item})
def carry(
    context: FitdContext,
    who: Who,
    item: Annotated[str, argument(_ITEM, "A new one is added; (2) after it is its load.")],
    load: Annotated[int | None, argument(_ITS_LOAD.called("LOAD"))] = None,
    drop: Annotated[bool, switch("--drop", "Untick it.")] = False,
) -> Carry:
    """Tick an item against the load, until the {job} ends."""
    return Carry(who, item if load is None else f"{item} ({load})", not drop)


@carry.checks
def _check_is_an_item(scan: FitdScan) -> None:
    """After a verb such as `uses`, the words must be an item that is known, or look like one."""
    if scan.is_long_form or scan.old is not None or not (scan.verb and scan.who):
        return
    (piece,), state = scan.filled["item"], scan.state
    held = [
        *(item.name for item in state.characters[scan.who].items),
        *state.known_values("items"),
        *state.game.items,
    ]
    if names.matches(piece.value, ((name, name) for name in held)):
        return
    inner = range(piece.start + 1, piece.end)
    is_gear = any(scan.words.end_of(piece.end - 1, role) for role in ("gear", "weapons"))
    is_a_phrase = len(inner) >= _LONGEST_NEW_ITEM or any(
        scan.words.is_one_of(at, "small") for at in inner
    )
    if (
        is_a_phrase
        or (scan.words.is_one_of(scan.verb.start, "common") and not is_gear)
        or (
            scan.words.is_one_of(piece.start, "links")
            and not scan.words.is_one_of(piece.start, "determiners")
        )
    ):
        hint = "`carry WHO ITEM` adds one, and `note` records story."
        scan.refuse(piece.start, f'"{piece.value[:60]}" is no item that crewlog knows.', hint)


@carry.checks
def _check_is_one_item(scan: FitdScan) -> None:
    """Refuse a list, whose second item would be taken for story, or for part of a new name."""
    if not (scan.who and scan.filled.get("item")):
        return
    state, (piece, *_) = scan.state, scan.filled["item"]
    held = [item.name for item in state.characters[scan.who].items]
    listed = [(name, name) for name in (*held, *state.game.items)]
    parts = [] if names.matches(piece.value, listed) else piece.value.split(" and ")
    has_two = bool(parts[1:]) and all(names.matches(part, listed) for part in parts)
    told = (" ".join(map(scan.typed, range(run.start, run.end))) for run in scan.told())
    if has_two or any(names.matches(text, listed) for text in told):
        scan.refuse(piece.start, "That is more than one item.", "Give each a line of its own.")


@carry.recalls(Carry)
def _recall_drop(state: FitdState, intent: Carry) -> Values:
    return {"drop": not intent.carried}


@load.on_seats("load")
def _load_controls(state: FitdState, who: Id) -> Iterator[Row]:
    sheet, name, loads = state.character(who), written(state, who), state.house_for(who).load
    chosen = (
        f"{sheet.load}, {sheet.load_carried} of {loads[sheet.load]}" if sheet.load else "not chosen"
    )
    yield Row(
        f"Load: {chosen}",
        [
            Control(load.title(), f"load {name} {load}", str(size), title=f"{load.title()} load")
            for load, size in loads.items()
        ],
    )


@carry.on_seats("load")
def _item_controls(state: FitdState, who: Id) -> Iterator[Row]:
    sheet, name = state.character(who), written(state, who)
    controls = [
        Control(
            f"{'✓ ' * item.carried}{item}",
            f"carry {name} {in_quotes(item.name)}{' --drop' * item.carried}",
            title=f"{'Put away' if item.carried else 'Bring out'} {item.name}",
        )
        for item in sheet.items
    ]
    owned = {item.name for item in sheet.items}
    common = [
        (f"{item} ({load})", in_quotes(f"{item} ({load})"))
        for item, load in state.game.items.items()
        if item not in owned
    ]
    line = f"carry {name}"
    controls += only_if(common, Control("A common item…", line, inputs=[choice("Item", common)]))
    controls.append(
        Control("Something else…", line, inputs=[needed_text("Item, with (2) for load 2")])
    )
    yield Row("Bring out", controls)
