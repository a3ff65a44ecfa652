"""The group action."""

import re
from collections.abc import Collection, Iterator, Mapping
from typing import Annotated, cast

from msgspec import Struct
from msgspec.structs import replace

from recorder.games.fitd.kinds import (
    EFFECT,
    POSITION,
    ClockToTick,
    FitdContext,
    FitdCursor,
    FitdSpeller,
    InFlashback,
    actions,
    bonus_word,
    is_bonus,
    read_bonus,
)
from recorder.games.fitd.stakes import Follow, Setup, SetupPosition, Trade, stakes_flags
from recorder.language.binding import match_terms
from recorder.language.command import play_command
from recorder.language.context import find_in
from recorder.language.dice_words import dice_words, faces_in, is_dice
from recorder.language.kinds import CHARACTER
from recorder.language.parameters import Kind, argument, repeated
from recorder.language.rewrite import Rewrite
from recorder.language.speller import spelled
from recorder.language.suggestions import Suggestion, characters
from recorder.language.words import SortedWords
from rules import names
from rules.core.base import Id, Intent
from rules.core.state import by_name
from rules.errors import NotUnderstood
from rules.fitd.effort import Effort
from rules.fitd.groups import RollGroup
from rules.fitd.stakes import Stakes
from rules.fitd.state import FitdState
from rules.fitd.terms import EFFECTS, POSITIONS, Effect, Position


def _terms(state: FitdState) -> dict[str, Collection[str]]:
    return {"action": state.game.actions, "position": POSITIONS, "effect": EFFECTS}


def _every_term(state: FitdState) -> tuple[str, ...]:
    return (*state.game.actions, *POSITIONS, *EFFECTS)


class _Lineup(Struct, frozen=True):
    terms: Mapping[str, str]
    """The action, and any position and effect."""
    bonuses: Mapping[Id, int]
    """For everyone who rolls."""


def _read_lineup(context: FitdContext, words: list[str]) -> _Lineup:
    """Each roller's dice go into a slot of their own."""
    terms: list[str] = []
    bonuses: dict[Id, int] = {}
    dice: dict[Id, list[str]] = {}
    roller = None
    for word in words:
        name, equals, given = word.partition("=")
        parts = [part for part in re.split(r",|(?<=.)(?=[+-])", given) if part] if equals else []
        if not equals and _is_dice_or_bonus(word):
            parts = [word]
        elif not equals and _is_term(context, word, first=not terms):
            terms.append(word)
            continue
        else:
            roller = find_in(context.state.characters, name, "character", context.hint)
            if roller in bonuses and not context.revising:
                raise NotUnderstood(f"{name} is listed twice.", "List each roller once.")
            bonuses.setdefault(roller, 0)
            dice[roller] = []
        if roller is None or not all(map(_is_dice_or_bonus, parts)):
            raise context.misread(f'"{word}" is not a roller with their dice.')
        bonuses[roller] += read_bonus(filter(is_bonus, parts))
        dice[roller] += filter(is_dice, parts)
    for who, typed in dice.items():
        context.set_dice(typed, slot=who)
    return _Lineup(match_terms(context, terms, _terms(context.state)), bonuses)


def _is_dice_or_bonus(word: str) -> bool:
    return is_dice(word) or is_bonus(word)


def _is_term(context: FitdContext, word: str, *, first: bool) -> bool:
    """The first bare word is the action. After it, a name wins over a term that is cut short."""
    if word.lower() in _every_term(context.state):
        return True
    is_term = bool(names.matches(word, ((known, known) for known in _every_term(context.state))))
    return is_term and (first or not names.matches(word, by_name(context.state.characters)))


def _lineup_suggestions(cursor: FitdCursor) -> Iterator[Suggestion]:
    yield from cursor.once(actions(cursor, rated=False))
    yield from POSITION.suggest(cursor)
    yield from EFFECT.suggest(cursor)
    if cursor.within:
        yield from (replace(one, text=f"{one.text}=") for one in characters(cursor.state))


def _spell_out_dice(rewrite: Rewrite) -> None:
    texts = []
    for text in rewrite.texts:
        name, equals, dice = text.rpartition("=")
        texts.append(name + equals + ",".join(faces_in(dice, splits_digits=rewrite.splits_digits)))
    rewrite.put(texts)


_LINEUP = Kind(
    "ACTION [POSITION] [EFFECT] WHO[=DICE] [+Nd]...",
    _read_lineup,
    _lineup_suggestions,
    extent="words",
    known=CHARACTER.known,
    spell_out=_spell_out_dice,
    terms=lambda state: (*_every_term(state), *(sheet.name for sheet in state.characters.values())),
)


@play_command(
    "group kira skulk kira=6,2 dex=3",
    "group dex scramble desperate dex kira=5,5,1 +1d push kira",
)
def group(
    context: FitdContext,
    leader: Annotated[Id, argument(CHARACTER.called("LEADER"))],
    lineup: Annotated[_Lineup, argument(_LINEUP)],
    push: Annotated[tuple[Id, ...], repeated("--push", CHARACTER, "+1d for their 2 stress.")] = (),
    gambit: Annotated[
        tuple[Id, ...], repeated("--gambit", CHARACTER, "+1d from the pool.").only_with("gambits")
    ] = (),
    hurt: Annotated[tuple[Id, ...], repeated("--hurt", CHARACTER, "Apply their harm.")] = (),
    trade: Trade = None,
    clock: ClockToTick = None,
    setup: Setup = (),
    setup_position: SetupPosition = (),
    follow: Follow = False,
    past: InFlashback = False,
) -> Intent:
    """Make a group action: the best roll counts, and each failure stresses the leader.

    List everyone who rolls. A +Nd belongs to the roller before it.
    """
    terms, bonuses = lineup.terms, lineup.bonuses
    if "action" not in terms:
        raise context.misread("The action is missing.")
    if not bonuses or not {*push, *gambit, *hurt} <= bonuses.keys():
        raise context.misread("List everyone who rolls, as WHO or WHO=DICE.")
    members = tuple(
        Effort(who, bonus, push=who in push, gambit=who in gambit, hurt=who in hurt)
        for who, bonus in bonuses.items()
    )
    position = cast(Position | None, terms.get("position"))
    effect = cast(Effect | None, terms.get("effect"))
    stakes = Stakes(
        position=position,
        effect=effect,
        trade=trade,
        follows=follow,
        clock=clock,
        sets_up_effect=setup,
        sets_up_position=setup_position,
    )
    return RollGroup(leader, terms["action"], members, stakes, past, context.are_secret(bonuses))


@group.spells(RollGroup)
def _spell_group(speller: FitdSpeller, intent: RollGroup) -> SortedWords:
    members, stakes = intent.members, intent.stakes
    return spelled(
        *(speller.name(intent.leader), intent.action, stakes.position, stakes.effect),
        *(_member_word(speller, member) for member in members),
        push=speller.names(member.who for member in members if member.push),
        gambit=speller.names(member.who for member in members if member.gambit),
        hurt=speller.names(member.who for member in members if member.hurt),
        **stakes_flags(speller, stakes),
        past=intent.past,
    )


def _member_word(speller: FitdSpeller, member: Effort) -> str:
    name, throw = speller.name(member.who), speller.throws.get(member.who)
    given = ",".join(dice_words([throw] if throw else ())) + bonus_word(member.bonus)
    return f"{name}={given}" if given or name in _every_term(speller.state) else name
