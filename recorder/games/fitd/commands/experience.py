"""Marking XP, and spending it."""

from typing import Annotated

from msgspec.structs import replace

from recorder.games.fitd.kinds import (
    FitdContext,
    FitdCursor,
    FitdSpeller,
    ability_names,
    actions,
    track_named,
)
from recorder.language.command import play_command
from recorder.language.kinds import (
    CHARACTER,
    CHARACTER_OR_CREW,
    WhoOrCrew,
    required_text,
)
from recorder.language.parameters import Kind, argument, option, repeated
from recorder.language.rewrite import Rewrite
from recorder.language.speller import spelled
from recorder.language.suggestions import Suggestion, characters, plain
from recorder.language.words import SortedWords
from rules import names
from rules.amounts import is_amount, is_number, read_amount
from rules.core.base import CREW, Id, Intent
from rules.core.state import by_name
from rules.errors import NotUnderstood
from rules.fitd.abilities import read_ability
from rules.fitd.experience import Advance, Award, MarkXp
from rules.fitd.game import FitdGame


def _read_awards(context: FitdContext, words: list[str]) -> tuple[Award, ...]:
    awards: list[Award] = []
    pending: list[str] = []
    for word in words:
        if not is_amount(word):
            pending.append(word)
            continue
        sets = [pending.pop()] if pending and pending[-1].lower() in ("to", "=") else []
        everyone = pending[:1] == ["all"] and not names.matches(
            "all", by_name(context.state.characters)
        )
        if everyone:
            earners = [
                (who, track_named(context.state.game, "".join(pending[1:]) or "playbook"))
                for who in context.state.cast()
            ]
        else:
            earners = [_earner(context, pending, awards[-1].who if awards else None)]
        awards += [Award(who, track, read_amount([*sets, word])) for who, track in earners]
        pending = []
    if pending:
        raise NotUnderstood(f'"{" ".join(pending)}" has no amount after it.', context.hint)
    if not awards:
        raise NotUnderstood("No player character is present to earn it.", context.hint)
    return tuple(awards)


def _earner(context: FitdContext, words: list[str], previous: Id | None) -> tuple[Id, str]:
    if len(words) not in (1, 2):
        raise NotUnderstood(
            "Each amount needs a name before it, and at most a track.", context.hint
        )
    is_person = names.matches(words[0], [*by_name(context.state.characters), (CREW, CREW)])
    if (
        previous
        and len(words) == 1
        and (words[0].lower() in context.state.game.xp_tracks or not is_person)
    ):
        who, track = previous, words[0]
    else:
        who, track = context.character_or_crew(words[0]), "".join(words[1:])
    if who == CREW:
        names.choose(track or CREW, (CREW, "playbook"), "crew XP track")
        return who, CREW
    return who, track_named(context.state.game, track or "playbook")


def _award_suggestions(cursor: FitdCursor) -> list[Suggestion]:
    return [
        *characters(cursor.state),
        *plain((CREW, *(cursor.state.game.xp_tracks if cursor.within else ()))),
    ]


def _game_of(rewrite: Rewrite) -> FitdGame:
    game = rewrite.state.game
    assert isinstance(game, FitdGame)
    return game


def _spell_out_ability(rewrite: Rewrite) -> None:
    """What is no action is an ability's name, if it has a capital or several words."""
    name = " ".join(rewrite.texts)
    if rewrite.texts[1:] and rewrite.texts[0] in ("upgrade", "upgrades"):
        rewrite.add_flag("--upgrade", " ".join(rewrite.texts[1:]))
        rewrite.put([])
        return
    is_action = names.matches(name, ((action, action) for action in _game_of(rewrite).actions))
    is_listed = names.matches(name, ((n, n) for n in rewrite.state.known_values("abilities")))
    if not is_action and (name[:1].isupper() or " " in name or is_listed):
        rewrite.put([])
        rewrite.add_flag("--ability", name)


def _spell_out_awards(rewrite: Rewrite) -> None:
    """The last track may follow its amount: `xp kira 2 insight`. Three answers add up."""
    texts = rewrite.texts
    if len(texts) == 4 and all(text in ("0", "1", "2") for text in texts[1:]):
        rewrite.put([texts[0], str(sum(map(int, texts[1:])))])
    (*start, last), game = rewrite.texts, _game_of(rewrite)
    if start and is_number(start[-1]) and last.lower() in (*game.xp_tracks, *game.actions):
        rewrite.put([*start[:-1], last, start[-1]])


def _gains(cursor: FitdCursor) -> list[Suggestion]:
    return [*(actions(cursor) if cursor.who else ()), *ability_names(cursor)]


_AWARDS = Kind(
    "WHO [TRACK] AMOUNT...",
    _read_awards,
    _award_suggestions,
    extent="words",
    known=CHARACTER_OR_CREW.known,
    everyone=CHARACTER.everyone,
    spell_out=_spell_out_awards,
)
_RAISED = Kind("ACTION", suggest=_gains, spell_out=_spell_out_ability)
_UPGRADES = repeated("--upgrade", required_text("NAME", "upgrade"), "The crew gains it.").since(2)
_NEW_ABILITY = replace(required_text("NAME", "ability"), suggest=ability_names)


@play_command(
    "xp kira insight 1",
    "xp kira playbook 3 dex playbook 2 prowess 1 crew 2",
    "xp all 2 crew 1",
    several=True,
)
def xp(context: FitdContext, awards: Annotated[tuple[Award, ...], argument(_AWARDS)]) -> Intent:
    """Mark XP, for several people at once if you like. The track is the playbook's unless named."""
    return MarkXp(awards)


@xp.spells(MarkXp)
def _spell_xp(speller: FitdSpeller, intent: MarkXp) -> SortedWords:
    each = (
        (speller.name(a.who), "" if a.who == CREW else a.track, a.amount) for a in intent.awards
    )
    return spelled(*(word for words in each for word in words))


@play_command(
    "advance sol hack", 'advance sol --ability "Sixth sense"', "advance crew --ability Smugglers"
)
def advance(
    context: FitdContext,
    who: WhoOrCrew,
    action: Annotated[str | None, argument(_RAISED, "The action that gains a dot.")] = None,
    ability: Annotated[
        str | None, option("--ability", _NEW_ABILITY, "Spend the playbook's or crew's track on it.")
    ] = None,
    upgrades: Annotated[tuple[str, ...], _UPGRADES] = (),
) -> Intent:
    """Spend a full XP track on a dot or an ability."""
    if upgrades:
        if who != CREW or action or ability:
            raise context.misread("Upgrades are an advance of the crew's, in place of an ability.")
        named = (name.strip() for typed in upgrades for name in typed.split(","))
        return Advance(who, upgrades=tuple(filter(None, named)))
    if ability is not None and action is None:
        return Advance(who, ability=read_ability(ability))
    if ability is None and (action or CREW).lower() == (CREW if who == CREW else "playbook"):
        return Advance(who)
    if action is None or ability is not None or who == CREW:
        raise context.misread("Name an action for a character's dot, or an --ability.")
    return Advance(who, names.choose(action, context.state.game.actions, "action"))


@advance.spells(Advance)
def _spell_advance(speller: FitdSpeller, intent: Advance) -> SortedWords:
    return spelled(
        speller.name(intent.who),
        intent.action,
        ability=str(intent.ability or ""),
        upgrade=intent.upgrades,
    )
