"""Downtime: a command for each activity."""

from collections.abc import Callable, Iterator
from typing import Annotated, Any

from msgspec.structs import replace

from recorder.games.fitd.inputs import (
    check_may_tick,
    repair_cost,
)
from recorder.games.fitd.kinds import (
    ACTION,
    POOL,
    Abilities,
    Bonus,
    FitdContext,
    FitdScan,
    Payer,
    Pool,
    PoolSize,
    StarSystem,
    payer_of,
    sized,
)
from recorder.games.fitd.said_changes import SaidChanges, change_at, check_changes
from recorder.games.fitd.stakes import Ticks, check_ticks
from recorder.language.command import PlayCommand, Values, play_command
from recorder.language.controls import (
    Control,
    Row,
    choice,
)
from recorder.language.kinds import (
    CHARACTER,
    CLOCK,
    Dice,
    Who,
    best_of,
    number,
    phrase,
    term,
    terms_of,
)
from recorder.language.known import Match, Thing
from recorder.language.names import written
from recorder.language.ownership import (
    check_may_spend,
    check_own,
    check_pays_alone,
    own,
)
from recorder.language.parameters import argument, counted, option, switch
from rules import limits
from rules.core.base import CREW, Id, Intent
from rules.errors import Refusal
from rules.fitd.activities import Acquire, LayLow, Recover, Repair, Train, WorkOnProject
from rules.fitd.cohorts import Recruit, Recuperate
from rules.fitd.downtime import Activity
from rules.fitd.game import Excess
from rules.fitd.state import FitdState
from rules.fitd.terms import (
    SHIP_SYSTEMS,
)
from rules.fitd.vice import Indulge, PayForExcess, SkipVice


def xp_tracks(state: FitdState) -> Iterator[Thing]:
    """The XP tracks, with their names. An action's name stands for its attribute's track."""
    game = state.game
    yield from ((track, (track,)) for track in game.xp_tracks)
    yield from ((action.attribute, (name,)) for name, action in game.actions.items())


def _themselves_at(scan: FitdScan, at: int) -> Match | None:
    end = scan.words.end_of(at, "self")
    return Match(end, scan.who) if end and scan.who else None


assert CHARACTER.match
_HEALER = replace(CHARACTER, match=best_of(CHARACTER.match, _themselves_at))
XP_TRACK = terms_of("TRACK", "XP track", xp_tracks)

Contact = Annotated[bool, switch("--contact", "A contact helps: +1d.").adding_dice()]
Boosts = Annotated[int, counted("--boost", "1 {money} lifts the result a band.")]
Action = Annotated[str, argument(ACTION)]
ProjectClock = Annotated[Id, option("--clock", CLOCK, "The project's clock.", implied=True)]
_ASSET = option("--asset", phrase("TEXT", "asset"), "What is acquired.", implied=True)


def _own_activity(intent: Any, who: Id, known: FitdState) -> Intent:
    check_own(who, intent.activity.who)
    check_pays_alone(intent.activity, known)
    check_may_tick(getattr(intent, "clock", None), who, known)
    if isinstance(intent, Indulge) and known.trauma_due(known.character(who)):
        raise Refusal("A trauma is due, and no vice takes that away.", "Choose it first.")
    if getattr(intent, "cost", 0) or isinstance(intent, Recruit):
        check_may_spend(known)
    checked: Intent = intent
    return checked


def _activity(
    *examples: str,
    kind: type[Intent],
    recall: Callable[[Any], Values | None] = lambda _: {},
    **options: Any,
) -> Callable[[Callable[..., Intent]], PlayCommand]:
    def declare(function: Callable[..., Intent]) -> PlayCommand:
        command = play_command(
            *examples, is_split=True, **{"players": {kind: _own_activity}} | options
        )(function)

        @command.recalls(kind)
        def recalled(state: FitdState, intent: Any) -> Values | None:
            own = recall(intent)
            payer = payer_of(intent.activity.crew_pays, intent.activity.rep_pays)
            return None if own is None else own | {"payer": payer}

        return command

    return declare


def _taken(
    who: Id,
    payer: str,
    bonus: int = 0,
    contact: bool = False,
    boosts: int = 0,
    abilities: tuple[str, ...] = (),
) -> Activity:
    return Activity(who, bonus, contact, boosts, payer == CREW, abilities, payer == "rep")


@_activity("downtime sol vice 4", "sol indulges her vice, 2 5", kind=Indulge, name="downtime vice")
def vice(
    context: FitdContext,
    who: Who,
    bonus: Bonus = 0,
    dice: Dice = None,
    contact: Contact = False,
    boosts: Boosts = 0,
    abilities: Abilities = (),
    payer: Payer = "",
    size: Pool = None,
    said: SaidChanges = (),
) -> Indulge:
    """Indulge a vice, and clear the kept die of stress.

    Two downtime activities are free after each {job}, and more cost 1 {money} each.
    """
    intent = sized(
        context, lambda n: Indulge(_taken(who, payer, n, contact, boosts, abilities)), bonus, size
    )
    check_changes(context, intent, who, said)
    return intent


@_activity(
    "downtime sol recover --doctor bram 6 2",
    "sol recovers with bram 4",
    kind=Recover,
    recall=lambda intent: {"size": None if intent.quality is None else PoolSize(intent.quality)},
    name="downtime recover",
)
def recover(
    context: FitdContext,
    who: Who,
    size: Annotated[
        PoolSize | None, argument(POOL, "The quality of a healer with no sheet.")
    ] = None,
    bonus: Bonus = 0,
    dice: Dice = None,
    doctor: Annotated[
        Id | None, option("--doctor", _HEALER, "Who treats them.", implied=True)
    ] = None,
    contact: Contact = False,
    boosts: Boosts = 0,
    abilities: Abilities = (),
    payer: Payer = "",
) -> Recover:
    """Have harm treated."""
    quality = None
    if not doctor and not context.state.game.has("healers"):
        raise context.misread("Name a --doctor: a crewmate, or themselves.")
    if size and not doctor:
        quality, size = limits.within("A healer's quality", size.dice, 0, 10), None
    elif size and doctor and context.state.character(doctor).npc:
        size = PoolSize(size.dice)  # An NPC seldom has a rating, so its 0 means nothing.

    def made(bonus: int) -> Recover:
        return Recover(_taken(who, payer, bonus, contact, boosts, abilities), doctor, quality)

    return sized(context, made, bonus, size)


@recover.checks
def _check_names_its_healer(scan: FitdScan) -> None:
    """Refuse loose words if no healer is given, since they may name one that crewlog lacks."""
    if (told := scan.told()) and not (scan.value("doctor") or scan.value("size")):
        hint = "Name a character as the --doctor, or give a healer's quality, as in 2d."
        scan.refuse(told[0].start, f'"{scan.typed(told[0].start)}" is no healer.', hint)


@recover.checks
def _check_is_no_cohorts(scan: FitdScan) -> None:
    """Refuse `ash recover rats`, where the cohort is more likely the patient than the healer."""
    for piece in scan.filled.get("doctor", ()) if scan.reading and scan.who else ():
        if scan.state.character(piece.value).cohort and not piece.is_cued:
            who, cohort = (written(scan.state, one) for one in (scan.value("who"), piece.value))
            message = f'"{scan.typed(piece.start)}" could be who is healed, or the healer.'
            assert scan.reading
            scan.either(piece.start, message, f"downtime {who} recuperate {cohort}", scan.reading)


@_activity(
    "downtime sol recuperate rats", kind=Recuperate, needs="cohorts", name="downtime recuperate"
)
def recuperate(
    context: FitdContext,
    who: Who,
    cohort: Annotated[Id, argument(CHARACTER.called("COHORT"))],
    payer: Payer = "",
) -> Recuperate:
    """Have a cohort heal one more level of harm."""
    return Recuperate(_taken(who, payer), cohort)


@_activity("downtime sol recruit rats", kind=Recruit, needs="cohorts", name="downtime recruit")
def recruit(
    context: FitdContext,
    who: Who,
    cohort: Annotated[Id, argument(CHARACTER.called("COHORT"))],
    payer: Payer = "",
) -> Recruit:
    """Work on replacing a dead cohort. It takes two activities, and the tier plus 2 in {money}."""
    return Recruit(_taken(who, payer), cohort)


def _work(example: str, summary: str, *, crafting: bool) -> PlayCommand:
    def work(
        context: FitdContext,
        who: Who,
        action: Action,
        clock: ProjectClock,
        bonus: Bonus = 0,
        dice: Dice = None,
        contact: Contact = False,
        boosts: Boosts = 0,
        abilities: Abilities = (),
        payer: Payer = "",
        size: Pool = None,
        ticks: Ticks = None,
    ) -> WorkOnProject:
        def made(bonus: int) -> WorkOnProject:
            taken = _taken(who, payer, bonus, contact, boosts, abilities)
            return WorkOnProject(taken, action, clock, crafting)

        intent = sized(context, made, bonus, size)
        check_ticks(context, intent, ticks)
        return intent

    work.__doc__ = summary
    return _activity(
        example,
        name="downtime craft" if crafting else "downtime project",
        kind=WorkOnProject,
        recall=lambda intent: {} if intent.crafting == crafting else None,
    )(work)


project = _work(
    "downtime bram project study --clock forge", "Work on a long-term project.", crafting=False
)
craft = _work(
    "downtime bram craft rig --clock drone --contact", "Work on making something.", crafting=True
)


@_activity("downtime bram {cooling} sway 5 --boost", kind=LayLow, name="downtime {cooling}")
def lay_low(
    context: FitdContext,
    who: Who,
    action: Action,
    bonus: Bonus = 0,
    dice: Dice = None,
    system: StarSystem = "",
    contact: Contact = False,
    boosts: Boosts = 0,
    abilities: Abilities = (),
    payer: Payer = "",
    size: Pool = None,
    said: SaidChanges = (),
) -> LayLow:
    """Lose heat, by any action."""

    def made(bonus: int) -> LayLow:
        return LayLow(_taken(who, payer, bonus, contact, boosts, abilities), action, system)

    intent = sized(context, made, bonus, size)
    check_changes(context, intent, who, said)
    return intent


@_activity(
    "downtime sol train insight",
    "downtime sol train prowess --from rep",
    kind=Train,
    name="downtime train",
)
def train(
    context: FitdContext,
    who: Who,
    track: Annotated[str, argument(XP_TRACK)],
    payer: Payer = "",
    said: SaidChanges = (),
) -> Train:
    """Mark XP on one track."""
    intent = Train(_taken(who, payer), track)
    check_changes(context, intent, who, said, rolls=False)
    return intent


@_activity(
    "downtime sol acquire A fast skiff 5",
    "downtime sol acquire --asset Scanner",
    kind=Acquire,
    name="downtime acquire",
)
def acquire(
    context: FitdContext,
    who: Who,
    bonus: Bonus = 0,
    dice: Dice = None,
    asset: Annotated[str, replace(_ASSET, if_bare="")] = "",
    contact: Contact = False,
    boosts: Boosts = 0,
    abilities: Abilities = (),
    payer: Payer = "",
    size: Pool = None,
) -> Acquire:
    """Get the use of an asset, whose quality is rolled."""

    def made(bonus: int) -> Acquire:
        return Acquire(_taken(who, payer, bonus, contact, boosts, abilities), asset)

    return sized(context, made, bonus, size)


@_activity(
    "downtime bram repair engines --cost 1", kind=Repair, needs="ship", name="downtime repair"
)
def repair(
    context: FitdContext,
    who: Who,
    system: Annotated[str, argument(term("SYSTEM", "ship's system", SHIP_SYSTEMS))],
    cost: Annotated[
        int, option("--cost", number("The cost", low=0), "Crew {money} for it.", implied=True)
    ] = 0,
    payer: Payer = "",
) -> Repair:
    """Mend one level of damage to a {ship}'s system."""
    return Repair(_taken(who, payer), system, cost)


@play_command(
    "downtime sol skip-vice", is_split=True, name="downtime skip-vice", players={SkipVice: own}
)
def skip_vice(context: FitdContext, who: Who) -> SkipVice:
    """Go without a vice, for 1 stress for each trauma. It uses no activity."""
    return SkipVice(who)


def _excess_at(scan: FitdScan, at: int) -> Match | None:
    """Match the price of overindulging. In `takes 2 heat`, the number is a claim to check."""
    assert _NAMED_EXCESS.match
    said = change_at(scan, at)
    if said and said.value[0].what in scan.state.game.excesses:
        return Match(said.end, said.value[0].what, also=(("said", said.value),))
    return _NAMED_EXCESS.match(scan, at)


_NAMED_EXCESS = term("PRICE", "price", lambda game: game.excesses)
_EXCESS = replace(_NAMED_EXCESS, match=_excess_at)


@play_command("overindulge sol heat", players={PayForExcess: own})
def overindulge(
    context: FitdContext,
    who: Who,
    excess: Annotated[Excess, argument(_EXCESS)],
    said: SaidChanges = (),
) -> PayForExcess:
    """Pay for overindulging, with one of the prices that `next` lists."""
    intent = PayForExcess(who, excess)
    check_changes(context, intent, who, said, rolls=False)
    return intent


@vice.on_seats("downtime")
def _activity_controls(state: FitdState, who: Id) -> Iterator[Row]:
    from recorder.games.fitd.downtime_forms import activity_controls

    if state.job.phase == "downtime" or state.character(who).activities_prepaid:
        yield Row("", list(activity_controls(state, who)))


@repair.on_seats("card")
def _repair_control(state: FitdState, who: Id) -> Iterator[Row]:
    damaged = [(system.title(), system) for system, damage in state.crew.damage.items() if damage]
    if damaged and state.job.phase == "downtime":
        line, title = (
            f"downtime {written(state, who)} repair",
            f"{state.character(who).name} repairs",
        )
        inputs = [choice("System", damaged), repair_cost(state)]
        yield Row("", [Control("Repair", line, inputs=inputs, title=title)])
