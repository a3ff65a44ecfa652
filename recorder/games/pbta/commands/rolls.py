"""Rolling a move."""

import re
from collections.abc import Iterator, Sequence
from typing import Annotated

from recorder.campaign.parsed_line import Doubt, ParsedLine
from recorder.games.pbta.kinds import (
    CONTACT,
    MODIFIER,
    STAT,
    PbtaContext,
    PbtaCursor,
    PbtaSpeller,
    Target,
    WeaponInUse,
    contact_named,
    modifier_word,
    move_suggestions,
    owned_or_as_typed,
    rollable,
    rollable_matches,
    sheet_at,
)
from recorder.language.command import play_command
from recorder.language.kinds import CHARACTER, Dice, Who
from recorder.language.parameters import Kind, argument, option, switch
from recorder.language.speller import spelled
from recorder.language.suggestions import Suggestion, characters
from recorder.language.words import SortedWords, Word, as_line
from rules import names
from rules.core.base import Id, Intent
from rules.core.dues import handle, short_name
from rules.core.state import by_name
from rules.dice import MAIN_SLOT
from rules.pbta.rolling import RollMove
from rules.pbta.scale import Edge
from rules.pbta.state import PbtaState

_BARE_EDGE = re.compile(r"(?<= )(?:adv|dis)(?= [0-9+-]|$)")
_HIGHEST_STAT, _LOWEST_THROW = 3, 2


def _move_words(state: PbtaState) -> list[str]:
    return [*(name for name, _ in rollable(state)), *(m.name for m in state.house.moves.values())]


def _suggestions(cursor: PbtaCursor) -> list[Suggestion]:
    """First a move or a stat, and then whom it is aimed at."""
    state, sheet = cursor.state, sheet_at(cursor)
    stats = (
        Suggestion(stat, f"{sheet.stats[stat]:+}" if sheet else "") for stat in state.game.stats
    )
    others = (one for one in characters(state) if not sheet or one.name != sheet.name)
    rolled = cursor.once([*move_suggestions(state, sheet), *stats])
    return rolled or cursor.once([*others, *CONTACT.suggest(cursor)])


def _names(state: PbtaState) -> Iterator[Sequence[str]]:
    for move in state.house.moves.values():
        if " " in (spaced := re.sub("[-/]", " ", move.name)):
            yield [move.name, spaced]
    for kind in (CHARACTER, CONTACT):
        yield from kind.known(state) if kind.known else ()


_ADVANTAGE = switch("--adv", "One more die, and the lowest is left out.", "--advantage").since(2)
_DISADVANTAGE = switch("--dis", "The same with the highest.", "--disadvantage").since(2)
_MOVE_AND_AIM = Kind(
    "MOVE|STAT", suggest=_suggestions, extent="words", terms=_move_words, known=_names
)


@play_command(
    "roll ghost stealth 4 2: Slips past the gate",
    "patch medic ghost 9",
    "patch contact --contact marl",
    "anvil tough -1",
    "ghost stealth adv 5 4 1",
    "ghost stealth --stat smarts",
)
def roll(
    context: PbtaContext,
    who: Who,
    words: Annotated[Sequence[str], argument(_MOVE_AND_AIM)] = (),
    modifier: Annotated[int, argument(MODIFIER)] = 0,
    dice: Dice = None,
    target: Target = None,
    contact: Annotated[
        str | None, option("--contact", CONTACT, "The contact called on.").only_with("contacts")
    ] = None,
    weapon: WeaponInUse = None,
    advantage: Annotated[bool, _ADVANTAGE] = False,
    disadvantage: Annotated[bool, _DISADVANTAGE] = False,
    stat: Annotated[str, option("--stat", STAT, "Roll it in place of the move's.").since(2)] = "",
) -> Intent:
    """Roll for a move or a bare stat. The word `roll` can be left out.

    Type the dice, or the final total, or nothing for crewlog to roll. A name after the move is
    its target. Advantage and disadvantage cancel out. `moves` lists the moves.
    """
    state, character = context.state, context.state.character(who)
    (rolled, others), stats = _take_move(state, list(words)), state.game.stats
    for word in others:
        is_contact = names.matches(word, by_name(character.contacts))
        is_character = names.matches(word, by_name(state.characters))
        if is_contact and (_uses_contacts(state, rolled) or not is_character):
            contact = word
        elif is_character:
            target = word
        elif context.revising and rollable_matches(state, word):
            rolled = _take_move(state, [word])[0]
        elif word.lower().lstrip("+") in stats and rolled not in stats and not stat:
            stat = word.lower().lstrip("+")
        elif not _is_passed_over(state, word):
            if _uses_contacts(state, rolled):
                contact_named(context, who, word)
            target = state.character(context.character(word)).name  # By a callsign.
    is_stat = rolled in state.game.stats
    edge: Edge = "" if advantage == disadvantage else "adv" if advantage else "dis"
    return RollMove(
        who=who,
        move=None if is_stat or not rolled else Id(rolled),
        stat=stat or (rolled if is_stat else ""),
        edge=edge,
        modifier=modifier,
        target=context.maybe_character(target),
        contact=None if contact is None else contact_named(context, who, contact),
        weapon=owned_or_as_typed(weapon, [w.name for w in character.weapons], "weapon"),
    )


def _is_passed_over(state: PbtaState, word: str) -> bool:
    """As in `with advantage`; or the flag --contact, without its dashes."""
    return word == "with" or ("contact".startswith(word.lower()) and state.game.has("contacts"))


@roll.spells(RollMove)
def _spell_roll(speller: PbtaSpeller, intent: RollMove) -> SortedWords:
    moves = speller.state.house.moves
    return spelled(
        speller.name(intent.who),
        moves[intent.move].short if intent.move in moves else intent.stat,
        modifier_word(intent.modifier),
        target=speller.name(intent.target),
        contact=speller.name(intent.contact),
        weapon=intent.weapon,
        adv=intent.edge == "adv",
        dis=intent.edge == "dis",
        stat=intent.stat if intent.move else "",
    )


@roll.doubts
def _doubt_total(state: PbtaState, intent: RollMove, line: ParsedLine) -> Doubt | None:
    """`baz bond moth 2` and `baz cool 1` more likely set a number than call out a total."""
    if (
        (word := _BARE_EDGE.search(line.said))
        and not intent.edge
        and (intent.target or intent.contact)
    ):
        meant = _BARE_EDGE.sub(r"--\g<0>", line.said, count=1)
        return Doubt(f'"{word[0]}" was taken for a name.', meant)
    throw, roller = line.dice.get(MAIN_SLOT), state.character(intent.who)
    if (
        intent.move
        or not (intent.stat and throw and len(throw.faces) == 1)
        or intent.modifier
        or line.note
    ):
        return None
    (total,), field = throw.faces, intent.stat
    if intent.stat == state.game.bond and intent.target:
        field = f"{intent.stat}.{names.key_of(short_name(state, state.character(intent.target)))}"
    elif total >= _LOWEST_THROW + roller.stats[intent.stat]:
        return None
    meant = f"set {handle(state, roller)} {as_line([Word.of(f'{field}={total}')])}"
    return (
        Doubt(f"That was a roll, with a total of {total}.", meant)
        if total <= _HIGHEST_STAT
        else None
    )


def _uses_contacts(state: PbtaState, rolled: str) -> bool:
    move = state.house.moves.get(Id(rolled))
    return move is not None and any(deed.startswith("contact-") for deed in move.deeds())


def _take_move(state: PbtaState, words: list[str]) -> tuple[str, list[str]]:
    """A full name may be several words, so the longest run of them that names a move is it."""
    for length in range(min(len(words), 8), 0, -1):
        typed = " ".join(words[:length])
        for spelling in (typed, re.sub(r"(?i)\s*&\s*| and ", " & ", typed)):
            if found := rollable_matches(state, spelling):
                return names.find(spelling, found, "move"), words[length:]
    if words:
        names.find(words[0], rollable(state), "move or stat", "A story goes after a colon.")
    return "", words
