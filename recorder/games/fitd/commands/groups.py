"""The group action."""

from collections.abc import Iterator, Mapping
from operator import add
from typing import Annotated

from msgspec import Struct
from msgspec.structs import replace

from recorder.games.fitd.inputs import stakes_inputs
from recorder.games.fitd.kinds import (
    ACTION,
    ClockToTick,
    FitdContext,
    FitdCursor,
    FitdScan,
    InFlashback,
    bonus_at,
)
from recorder.games.fitd.stakes import AtPosition, Follow, ForEffect, Setup, SetupPosition, Trade
from recorder.language import names, numbers
from recorder.language.command import Values, play_command
from recorder.language.controls import (
    STORY_INPUT,
    Control,
    Row,
    choice,
    toggle,
)
from recorder.language.kinds import CHARACTER
from recorder.language.known import Match
from recorder.language.parameters import Kind, argument, repeated
from recorder.language.suggestions import Suggestion, characters
from rules.core.base import Id
from rules.dice import Throw
from rules.errors import NotUnderstood, Refusal
from rules.fitd.effort import Effort
from rules.fitd.groups import RollGroup
from rules.fitd.stakes import Stakes
from rules.fitd.state import FitdState
from rules.fitd.waiting import NextStakes

_MOST_PARTS = 8


class Roller(Struct, frozen=True):
    who: Id
    bonus: int = 0
    dice: Throw | None = None


def _roller_at(scan: FitdScan, at: int) -> Match | None:
    """Match one roller's part: `kira=6,2`, `kira 5 +1d`, `tam leads, rolls 4 and 2 push`."""
    words, tokens = scan.words, scan.tokens
    name = names.find_at(words, names.characters, at)
    if name is None:
        return None
    roller, end, also = Roller(name.value), name.end, list[tuple[str, object]]()
    at = end
    for _ in range(_MOST_PARTS):
        if at >= len(tokens):
            break
        flag = scan.signature.flags.get(words.key(at).removesuffix("es").removesuffix("ing"))
        if bonus := bonus_at(scan, at):
            roller, end = replace(roller, bonus=roller.bonus + bonus.value), bonus.end
        elif roller.dice is None and (dice := numbers.dice_at(scan, at, lambda *_: True)):
            roller, end = replace(roller, dice=dice.value), dice.end
        elif flag and flag.adds_dice and not _names_someone(scan, at + 1):
            also, end = [*also, (flag.name, (roller.who,))], at + 1
        elif roller.dice is None and (past := words.end_of(at, "after", "leader")):
            at, also = past, [*also, ("leader", roller.who)]
            continue
        elif roller.dice is None and (
            tokens[at].kind in ("sign", "colon") or words.end_of(at, "filler", "any roll")
        ):
            at = words.past(words.end_of(at, "filler", "any roll") or at + 1, "articles")
            continue
        else:
            break
        at = end
    if end == name.end and (also or scan.lacks(scan.signature.subject)):
        return None
    also = [pair for pair in also if pair[0] != "leader" or not scan.filled.get("leader")]
    return Match(end, (roller,), name.fit, name.rivals, also=tuple(also))


def _names_someone(scan: FitdScan, at: int) -> bool:
    return scan.words.goes_on(at) and names.character_at(scan, at) is not None


def _written(state: FitdState, rollers: tuple[Roller, ...]) -> str:
    def each() -> Iterator[str]:
        for one in rollers:
            dice = numbers.written_dice(state, one.dice).replace(" ", ",") if one.dice else ""
            given = dice + (f"{one.bonus:+}d" if one.bonus else "")
            yield names.written(state, one.who) + (f"={given}" if given else "")

    return " ".join(each())


def _with_throws(rollers: tuple[Roller, ...], throws: Mapping[str, Throw]) -> tuple[Roller, ...]:
    return tuple(replace(one, dice=throws.get(one.who)) for one in rollers)


def _suggestions(cursor: FitdCursor) -> Iterator[Suggestion]:
    everyone = characters(cursor.state) if "action" in cursor.values else ()
    return (replace(one, text=f"{one.text}=") for one in everyone)


_ROLLERS = Kind(
    "WHO[=DICE] [+Nd]...",
    "number",
    _roller_at,
    write=_written,
    suggest=_suggestions,
    known=CHARACTER.known,
    noun="roller",
    join=add,
    with_throws=_with_throws,
    identity=lambda roller: roller.who,
)
Each = tuple[Id, ...]


_OUTSIDE = repeated("--outside-type", CHARACTER, "This cohort has no quality for it.").only_with(
    "cohorts"
)


@play_command(
    "group kira skulk kira=6,2 dex=3",
    "group scramble, dex leads, desperate: dex 4, kira 5 5 1 +1d push",
)
def group(
    context: FitdContext,
    leader: Annotated[Id, argument(replace(CHARACTER, label="LEADER", noun="leader"))],
    action: Annotated[str, argument(ACTION)],
    dice: Annotated[tuple[Roller, ...], argument(_ROLLERS)],
    position: AtPosition = None,
    effect: ForEffect = None,
    push: Annotated[
        Each, repeated("--push", CHARACTER, "+1d for their 2 stress.").adding_dice()
    ] = (),
    gambit: Annotated[
        Each,
        repeated("--gambit", CHARACTER, "+1d from the pool.").only_with("gambits").adding_dice(),
    ] = (),
    hurt: Annotated[Each, repeated("--hurt", CHARACTER, "Apply their harm.")] = (),
    is_outside_its_types: Annotated[Each, _OUTSIDE] = (),
    trade: Trade = None,
    clock: ClockToTick = None,
    sets_up_effect: Setup = (),
    sets_up_position: SetupPosition = (),
    follows: Follow = False,
    past: InFlashback = False,
) -> RollGroup:
    """Make a group action: the best roll counts, and each failure stresses the leader.

    List everyone who rolls. A +Nd belongs to the roller before it.
    """
    state, rolling = context.state, [one.who for one in dice]
    if twice := next((who for who in rolling if rolling.count(who) > 1), None):
        raise NotUnderstood(f"{state.names()[twice]} is listed twice.", "List each roller once.")
    if out := next(
        (who for who in (*push, *gambit, *hurt, *is_outside_its_types) if who not in rolling), None
    ):
        hint = "List everyone who rolls, as WHO or WHO=DICE."
        raise Refusal(f"{state.names()[out]} is not among those who roll.", hint)
    context.dice.update({one.who: one.dice for one in dice if one.dice})
    members = tuple(
        Effort(
            one.who,
            one.bonus,
            push=one.who in push,
            gambit=one.who in gambit,
            hurt=one.who in hurt,
            is_outside_its_types=one.who in is_outside_its_types,
        )
        for one in dice
    )
    stakes = Stakes(position, effect, trade, follows, clock, sets_up_effect, sets_up_position)
    is_aside = all(state.character(who).secret for who in rolling)
    return RollGroup(leader, action, members, stakes, past, is_aside)


@group.recalls(RollGroup)
def _recall_members(state: FitdState, intent: RollGroup) -> Values:
    members = intent.members
    flagged = {
        flag: tuple(one.who for one in members if getattr(one, flag)) or None
        for flag in ("push", "gambit", "hurt", "is_outside_its_types")
    }
    return flagged | {"dice": tuple(Roller(one.who, one.bonus) for one in members)}


@group.on_seats("dice")
def _group_control(state: FitdState, _: Id) -> Iterator[Row]:
    cast = {sheet.name: names.written(state, who) for who, sheet in state.cast().items()}
    if len(cast) < 2:
        return
    parts = [
        choice(
            f"{name}: out, rolls here, or the die that counts",
            [("Out", ""), ("Rolls", word), *((str(n), f"{word}={n}") for n in range(1, 7))],
            chosen=word,
        )
        for name, word in cast.items()
    ]
    inputs = [
        choice("Leader", cast.items()),
        choice("Action", ((action.title(), action) for action in state.game.actions)),
        *parts,
        *stakes_inputs(state, state.stakes[-1] if state.stakes else NextStakes()),
        *(toggle(f"{name} pushes", f"--push {word}", is_rare=True) for name, word in cast.items()),
        STORY_INPUT,
    ]
    yield Row("", [Control("Group action", "group", inputs=inputs, submit="Roll", preview="pool")])
