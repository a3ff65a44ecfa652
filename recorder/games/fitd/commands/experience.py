"""Marking XP, and spending it."""

from collections.abc import Iterator
from typing import Annotated

from msgspec.structs import replace

from recorder.games.abilities import check_is_an_ability
from recorder.games.fitd.commands.downtime import XP_TRACK
from recorder.games.fitd.inputs import ability_controls
from recorder.games.fitd.kinds import ACTION, FitdContext, FitdScan, ability_names
from recorder.language import numbers
from recorder.language.command import Values, play_command
from recorder.language.controls import (
    Control,
    Row,
    choice,
    decision,
)
from recorder.language.kinds import AMOUNT, WhoOrCrew, as_is, best_of, phrase
from recorder.language.known import Match
from recorder.language.lines.answers import Unasked
from recorder.language.names import written
from recorder.language.ownership import (
    check_own,
    own,
)
from recorder.language.parameters import Kind, argument, claim, option, repeated
from recorder.language.suggestions import named
from recorder.language.words import in_quotes
from rules.amounts import Amount
from rules.core.base import CREW, Id, Intent
from rules.core.state import AnyState
from rules.errors import Refusal
from rules.fitd.abilities import read_ability
from rules.fitd.experience import Advance, Award, MarkXp
from rules.fitd.state import FitdState


def _answers_at(scan: FitdScan, at: int) -> Match | None:
    """Match the three answers at a session's end, as in `xp kira 2 0 1`, and add them up."""
    answers = [scan.words.key(n) for n in range(at, at + 3)]
    if all(answer in ("0", "1", "2") for answer in answers):
        return Match(at + 3, Amount(sum(map(int, answers))))
    return None


def _rating_at(scan: FitdScan, at: int) -> Match | None:
    """Match the new rating: the 2 of `hack to 2` or of `hack 1 -> 2`."""
    old = numbers.count_at(scan, at)
    start = scan.words.end_of(old.end if old else at, "to") or at
    return numbers.count_at(scan, start) if scan.value("action") else None


_RATING = Kind("N", "number", _rating_at, write=as_is, noun="rating")
_XP = replace(AMOUNT, match=best_of(numbers.amount_at, _answers_at))
_UPGRADE = phrase("NAME", "upgrade").suggesting(
    lambda at: map(named, at.state.known_values("upgrades"))
)
_UPGRADES = repeated("--upgrade", _UPGRADE, "The crew gains it.")
_NEW_ABILITY = phrase("NAME", "ability").suggesting(ability_names)


def _own_xp(intent: MarkXp, who: Id, known: AnyState) -> Intent:
    check_own(who, *(award.who for award in intent.awards))
    return intent


@play_command(
    "xp kira insight 1",
    "xp kira playbook 3 dex playbook 2 prowess 1 crew 2",
    "xp all 2 crew 1",
    several=True,
    players={MarkXp: _own_xp},
)
def xp(
    context: FitdContext,
    who: WhoOrCrew,
    amount: Annotated[Amount, argument(_XP)],
    track: Annotated[str, argument(XP_TRACK)] = "playbook",
    extra: Unasked = False,
) -> MarkXp:
    """Mark XP, for several people at once if you like. The track is the playbook's unless named."""
    if who == CREW and track != "playbook":
        raise context.misread(f"The crew has no {track} track.")
    return MarkXp((Award(who, CREW if who == CREW else track, amount),), extra)


@xp.recalls(MarkXp)
def _recall_award(state: FitdState, intent: MarkXp) -> Values:
    (award,) = intent.awards
    return {
        "who": award.who,
        "amount": award.amount,
        "track": None if award.who == CREW else award.track,
    }


@play_command(
    "advance sol hack",
    'advance sol --ability "Sixth sense"',
    "advance crew --ability Smugglers",
    players={Advance: own},
)
def advance(
    context: FitdContext,
    who: WhoOrCrew,
    action: Annotated[str, argument(ACTION, "The action that gains a dot.")] = "",
    ability: Annotated[
        str,
        option(
            "--ability", _NEW_ABILITY, "Spend the playbook's or crew's track on it.", implied=True
        ),
    ] = "",
    upgrades: Annotated[tuple[str, ...], _UPGRADES] = (),
    rating: Annotated[int | None, claim("--rating", _RATING)] = None,
) -> Advance:
    """Spend a full XP track on a dot or an ability."""
    gained = context.state.character(who).actions[action] + 1 if action and who != CREW else None
    if rating is not None and gained not in (None, rating):
        raise Refusal(f"That makes {action} {gained}, and not {rating}.", "`set` gives any.")
    if upgrades:
        if who != CREW or action or ability:
            raise context.misread("Upgrades are an advance of the crew's, in place of an ability.")
        each = (name.strip() for typed in upgrades for name in typed.split(","))
        return Advance(who, upgrades=tuple(filter(None, each)))
    if action and (ability or who == CREW):
        raise context.misread("Name an action for a character's dot, or an --ability.")
    return Advance(who, action, read_ability(ability) if ability else None)


advance.checks(check_is_an_ability)


@advance.recalls(Advance)
def _recall_ability(state: FitdState, intent: Advance) -> Values:
    return {"ability": str(intent.ability or "")}


@xp.on_seats("due")
def _session_xp_control(state: FitdState, _: Id) -> Iterator[Row]:
    owed = {who: sheet for who, sheet in state.cast().items() if not sheet.xp_reviewed}
    lines = {sheet.name: f"{written(state, who)} playbook" for who, sheet in owed.items()}
    lines |= {} if state.crew.xp_reviewed else {state.game.say("The {crew}"): CREW}
    amounts = range(min(state.house.xp_per_session, 12) + 1)
    inputs = [
        choice(name, [("Later", ""), *((str(n), f"{words} {n}") for n in amounts)])
        for name, words in lines.items()
    ]
    yield Row("", [Control("Mark XP", "xp", inputs=inputs)])


@advance.on_seats("due")
def _crew_advance_control(state: FitdState, _: Id) -> Iterator[Row]:
    crew, line = state.crew, "advance crew"
    controls = list(ability_controls(state, crew, line))
    free = [one for one in state.game.upgrades_for(crew.ship) if not crew.where_listed(one.name)]
    if options := [(str(one), f"--upgrade {in_quotes(one.name)}") for one in free]:
        inputs = [decision("An upgrade", options), choice("Another", [("None", ""), *options])]
        controls.append(Control("Choose upgrades", line, inputs=inputs))
    yield Row("", controls)
