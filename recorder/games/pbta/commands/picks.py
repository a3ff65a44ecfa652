"""The picks that answer a roll."""

import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Annotated

from msgspec.structs import replace

from recorder.games.pbta.kinds import (
    PbtaContext,
    PbtaCursor,
    PbtaSpeller,
    Target,
    WeaponInUse,
    owned_or_as_typed,
    owners_at,
)
from recorder.language.command import play_command
from recorder.language.context import find_in
from recorder.language.kinds import CHARACTER
from recorder.language.parameters import Kind, argument, option
from recorder.language.rewrite import Rewrite
from recorder.language.speller import spelled
from recorder.language.suggestions import Suggestion, characters, fitting, named, plain
from recorder.language.words import SortedWords
from rules import names
from rules.amounts import read_number
from rules.core.base import Id, Intent
from rules.core.dues import short_name
from rules.errors import NotUnderstood, Problem, Refusal
from rules.pbta.choosing import Choose, Pick, Rule
from rules.pbta.state import PbtaState

_PICK = re.compile(r"([0-9]{1,9})(?:=(.+))?")


def _suggestions(cursor: PbtaCursor) -> Iterator[Suggestion]:
    state = cursor.state
    number, equals, aimed = cursor.typed.partition("=")
    if equals:
        for one in fitting(aimed, characters(state)):
            yield replace(one, text=f"{number}={one.text}")
        return
    if not state.choosing:
        return
    chooser = cursor.who if cursor.who in state.choosing else state.choosing[-1]
    latest = state.characters[chooser].latest
    assert latest and latest.move
    for index, choice in enumerate(state.move(latest.move).choices_on(latest.outcome), 1):
        yield Suggestion(str(index), choice.text)
    yield Suggestion("none")
    if not cursor.within:
        yield from plain(short_name(state, state.characters[who]) for who in state.choosing)


def _spell_out_picks(rewrite: Rewrite) -> None:
    """A choice by words that no other has: `choose gear breaks`, `choose flees and position`."""
    state, texts = rewrite.state, rewrite.texts
    if not isinstance(state, PbtaState) or not state.choosing:
        return
    who, named = state.choosing[-1], []
    with suppress(Problem):
        first = find_in(state.characters, texts[0], "character")
        if first in state.choosing and texts[1:] and len(texts[0]) > 2:
            who, named, texts = first, texts[:1], texts[1:]
    latest = state.character(who).latest
    assert latest and latest.move
    choices = [
        _words_in(choice.text) for choice in state.move(latest.move).choices_on(latest.outcome)
    ]
    if all(map(_PICK.fullmatch, texts)):
        return
    whole = " ".join(texts)
    for parts in ([whole], re.split(r",| and ", whole)):
        numbers = [_number_of(part.strip(), choices) for part in parts if part.strip()]
        if numbers and all(numbers):
            rewrite.put([*named, *numbers])
            return


def _number_of(typed: str, choices: list[set[str]]) -> str:
    """Empty unless the words are all in one choice alone. A number stays as it is."""
    if _PICK.fullmatch(typed):
        return typed
    said, equals, aim = typed.partition("=")
    words = _words_in(said)
    found = [n for n, choice in enumerate(choices, 1) if words and words <= choice]
    return f"{found[0]}{equals}{aim}" if len(found) == 1 else ""


def _words_in(text: str) -> set[str]:
    words = re.findall(r"\w+", names.unaccented(text))
    return {word.removesuffix("s") for word in words if word not in ("a", "an", "the")}


_ANSWER = Kind(
    "[WHO] N[=WHO]... | none | TEXT",
    suggest=_suggestions,
    extent="words",
    known=CHARACTER.known,
    spell_out=_spell_out_picks,
)
_GEAR = Kind(
    "NAME",
    suggest=lambda at: (named(item) for c in owners_at(at) for item in c.gear),
    known=lambda state: ([item] for c in state.characters.values() for item in c.gear),
)
_SESSIONS = Kind("N")


@play_command(
    "choose 2 --target ghost",
    "choose anvil 2=ghost 4=sniper",
    "choose 2 --sessions 3",
    "choose none",
    "choose The ladder comes away in his hands",
)
def choose(
    context: PbtaContext,
    words: Annotated[list[str], argument(_ANSWER)],
    target: Target = None,
    sessions: Annotated[
        str, option("--sessions", _SESSIONS, "How long a contact is away.").only_with("contacts")
    ] = "1",
    weapon: WeaponInUse = None,
    item: Annotated[str | None, option("--item", _GEAR, "The gear that is lost.")] = None,
) -> Intent:
    """Pick from the latest open list, or from WHO's; or record the MC's own ruling."""
    who, words = _chooser(context, words)
    picks = _picks(words)
    if picks is None:
        text = " ".join(words).strip()
        return Rule(who, "" if text.lower() == "none" else text)
    character = context.state.character(who)
    weapons = [weapon.name for weapon in character.weapons]
    return Choose(
        who=who,
        picks=tuple(Pick(int(pick[1]), context.maybe_character(pick[2])) for pick in picks),
        target=context.maybe_character(target),
        sessions=read_number(sessions, "The number of sessions"),
        weapon=owned_or_as_typed(weapon, weapons, "weapon"),
        item=owned_or_as_typed(item, [*character.gear, *weapons], "item"),
    )


@choose.spells(Choose)
def _spell_picks(speller: PbtaSpeller, intent: Choose) -> SortedWords:
    name, picks = speller.name, intent.picks
    return spelled(
        name(intent.who),
        *(f"{p.number}={name(p.aimed_at)}" if p.aimed_at else str(p.number) for p in picks),
        target=name(intent.target),
        sessions="" if intent.sessions == 1 else str(intent.sessions),
        weapon=intent.weapon,
        item=intent.item,
    )


@choose.spells(Rule)
def _spell_ruling(speller: PbtaSpeller, intent: Rule) -> SortedWords:
    # Before free text, a name counts only if they have a list open.
    is_named = not intent.text or intent.who in speller.state.choosing
    return spelled(speller.name(intent.who) if is_named else "", intent.text or "none")


def _picks(words: list[str]) -> list[re.Match[str]] | None:
    found = [_PICK.fullmatch(part) for word in words for part in word.split(",") if part]
    if found and found[0] and not all(found) and len(words) <= len(list(filter(None, found))) + 2:
        raise NotUnderstood(
            f'"{" ".join(words)}" is part picks and part text.',
            "Aim a pick with N=WHO or --target WHO; quote a ruling that starts with a number.",
        )
    return [pick for pick in found if pick] if found and all(found) else None


def _is_choosing(state: PbtaState, word: str) -> bool:
    return any(word in state.characters[who].name.split() for who in state.choosing)


def _chooser(context: PbtaContext, words: list[str]) -> tuple[Id, list[str]]:
    """Before free text, only a whole word counts as a name: "A rope snaps" is not Anvil's."""
    state, first, rest = context.state, words[0], words[1:]
    whole_word = any(first.lower() in c.name.lower().split() for c in state.characters.values())
    if first.isdigit() and not (rest and _is_choosing(state, first)):
        whole_word = False  # `choose 2` is a pick, even with a Guard 2 at the table.
    if whole_word and not rest:
        raise NotUnderstood("The picks are missing.", context.hint)
    answers = bool(rest) and (rest[0].lower() == "none" or all(map(_PICK.match, rest)))
    if not _PICK.match(first) and answers:
        return context.character(first), rest
    if whole_word and (who := context.character(first)) in state.choosing:
        return who, rest
    if state.choosing:
        return state.choosing[-1], words
    if state.last_roll and state.last_roll.who:
        return state.last_roll.who, words
    raise Refusal("No list is open.", "A roll that gives picks opens one.")
