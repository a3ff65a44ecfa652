"""The action roll, and its bargains."""

from collections.abc import Iterator
from typing import Annotated

from msgspec.structs import replace

from recorder.games.claims import Result, check_result
from recorder.games.fitd.inputs import (
    ability_switches,
    allies,
    assists,
    check_effort,
    check_may_tick,
    projects_of,
)
from recorder.games.fitd.kinds import (
    ACTION,
    Abilities,
    Assist,
    Bonus,
    ClockToTick,
    FitdContext,
    FitdCursor,
    FitdScan,
    InFlashback,
    Pool,
    sized,
)
from recorder.games.fitd.said_changes import SaidChanges, check_changes
from recorder.games.fitd.stakes import (
    AtPosition,
    Follow,
    ForEffect,
    Setup,
    SetupGain,
    SetupPosition,
    Ticks,
    Trade,
    check_ticks,
)
from recorder.games.rolling import check_is_a_roll
from recorder.language import names, numbers
from recorder.language.command import play_command
from recorder.language.controls import (
    POOL_DICE,
    STORY_INPUT,
    Control,
    Input,
    Row,
    choice,
    optional,
    question,
    toggle,
)
from recorder.language.kinds import ENTRY, Dice, Who
from recorder.language.known import Match
from recorder.language.names import written
from recorder.language.ownership import (
    deny,
)
from recorder.language.parameters import Kind, argument, option, switch
from recorder.language.suggestions import Suggestion, clocks, plain
from recorder.language.tagged import Tagged
from recorder.language.tokens import Line
from recorder.language.words import from_line, in_quotes
from rules import limits
from rules.core.base import Id, Intent
from rules.fitd import bargains
from rules.fitd.actions import RollAction
from rules.fitd.bargains import PayBargain, Price
from rules.fitd.effort import Effort
from rules.fitd.information import GatherInformation
from rules.fitd.stakes import Stakes
from rules.fitd.state import FitdState
from rules.fitd.terms import (
    EFFECTS,
    POSITIONS,
    PUSH_STRESS,
)
from rules.names import listed_as
from rules.wording import only_if

UNNAMED = Price("later", bargains.UNNAMED)


def _price_at(scan: FitdScan, at: int) -> Match | None:
    """Match a price that is paid at once: `heat`, `+2 heat`, `heat:2` or `tick alarm`.

    Any other price is free text.
    """
    words, tokens = scan.words, scan.tokens
    if tokens[at].kind == "quoted":
        inner = Tagged(Line(from_line(tokens[at].text)), words.lexicon, words.state_of)
        quoted = FitdScan(inner, scan.name, (), scan.command, None)
        found = _price_at(quoted, 0) if inner.tokens and inner.tokens[0].kind == "word" else None
        return Match(at + 1, found.value) if found and found.end == len(inner.tokens) else None
    if words.key(at) == "tick":
        start = at + 1 + (at + 1 < len(tokens) and tokens[at + 1].kind == "sign")
        clock = names.find_at(words, names.clocks, words.past(start, "links"))
        if clock is None and start > at + 1:
            scan.refuse(start, f'There is no clock called "{scan.typed(start)}".')
        if clock is None or clock.rivals:
            return None
        return Match(
            clock.end + (words.key(clock.end) == "clock"), Price("tick", clock=clock.value)
        )
    before = numbers.number_at(scan, at)
    at = before.end if before else at
    if words.key(at) not in ("heat", scan.state.game.money):
        return None
    has_a_sign = at + 1 < len(tokens) and tokens[at + 1].kind == "sign"
    after = numbers.count_at(scan, at + 2) if has_a_sign else numbers.signed_at(scan, at + 1)
    counted = before or after
    amount = limits.within("The price", abs(counted.value), 1, 99) if counted else 1
    end = after.end if after and not before else at + 1
    if words.goes_on(end) and words.key(end).isalpha() and not (words.tags(end) or scan.knows(end)):
        return None
    return Match(end, Price("heat" if words.key(at) == "heat" else "cred", amount=amount))


def _prices(cursor: FitdCursor) -> list[Suggestion]:
    ticks = (replace(one, text=f"tick:{one.text}") for one in clocks(cursor.state))
    return [*plain(("heat", cursor.state.game.money)), *ticks]


def _written_price(state: FitdState, price: Price) -> str:
    if price.clock:
        return f"tick {names.written(state, price.clock)}"
    kind = state.game.label(price.kind)
    return (
        in_quotes(price.text)
        if price.text
        else kind
        if price.amount == 1
        else f"{kind}:{price.amount}"
    )


_PRICE = Kind(
    "[PRICE]",
    "name",
    _price_at,
    take=lambda scan, start, end: Price("later", scan.line.cut(start, end) or UNNAMED.text),
    write=_written_price,
    suggest=_prices,
    noun="bargain's price",
)
_BARGAIN = option("--bargain", _PRICE, "+1d; heat, {money} or tick:CLOCK is paid at once.")

Push = Annotated[bool, switch("--push", "+1d for 2 stress.").adding_dice()]
Gambit = Annotated[
    bool, switch("--gambit", "+1d from the crew's pool.").only_with("gambits").adding_dice()
]
Bargain = Annotated[Price | None, replace(_BARGAIN, if_bare=UNNAMED).adding_dice()]
Outside = Annotated[
    bool, switch("--outside-type", "A cohort has no quality for this.").only_with("cohorts")
]
Hurt = Annotated[bool, switch("--hurt", "Apply the penalties of harm.")]


def _own_action(intent: RollAction, who: Id, known: FitdState) -> Intent:
    check_effort(intent.effort, who, known)
    typed, agreed = intent.stakes, known.stakes_for(who)
    for part in ("position", "effect", "clock"):
        if getattr(agreed, part) and getattr(typed, part) not in (None, getattr(agreed, part)):
            deny(f"The GM has set another {part} for this roll.")
    check_may_tick(typed.clock, who, known)
    return intent


@play_command(
    "roll kira hack desperate great 6 4 clock vault: Splices the lock",
    "kira hack desperate 6 4",
    "ki ha desp push 6",
    "dex scraps with help from kira, devil's bargain, 5 4 4 1",
    implied_by=("action",),
    may_lack_a_verb=True,
    unnamed="always",
    players={RollAction: _own_action},
)
def roll(
    context: FitdContext,
    who: Who,
    action: Annotated[str, argument(ACTION)] = "",
    position: AtPosition = None,
    effect: ForEffect = None,
    bonus: Bonus = 0,
    dice: Dice = None,
    push: Push = False,
    push_effect: Annotated[bool, switch("--push-effect", "+1 effect for 2 stress.")] = False,
    push_act: Annotated[bool, switch("--push-act", "Act while incapacitated, for 2.")] = False,
    gambit: Gambit = False,
    helper: Assist = None,
    bargain: Bargain = None,
    abilities: Abilities = (),
    trade: Trade = None,
    clock: ClockToTick = None,
    sets_up_effect: Setup = (),
    sets_up_position: SetupPosition = (),
    follows: Follow = False,
    hurt: Hurt = False,
    is_outside_its_types: Outside = False,
    withdraw: Annotated[bool, switch("--withdraw", "Back out of a controlled roll.")] = False,
    past: InFlashback = False,
    size: Pool = None,
    result: Result = "",
    ticks: Ticks = None,
    said: SaidChanges = (),
    gain: SetupGain = "",
) -> RollAction:
    """Make an action roll. The word `roll` can be left out.

    Words come in any order and can be cut short, and flags can drop their dashes. It is risky and
    standard unless you say. Type every die, or only the one kept (`crit` for two sixes), or none
    for crewlog to roll.
    """
    if gain == "position":
        sets_up_effect, sets_up_position = (), (*sets_up_effect, *sets_up_position)
    stakes = Stakes(position, effect, trade, follows, clock, sets_up_effect, sets_up_position)
    is_aside = context.state.character(who).secret

    def made(bonus: int) -> RollAction:
        pushes = push, push_effect, push_act
        effort = Effort(
            who, bonus, *pushes, gambit, helper, bargain, hurt, abilities, is_outside_its_types
        )
        return RollAction(effort, stakes, action, withdraw, past, is_aside)

    intent = sized(context, made, bonus, size)
    check_result(context, intent, result)
    check_ticks(context, intent, ticks)
    check_changes(context, intent, who, said)
    return intent


@roll.checks
def _check_roll(scan: FitdScan) -> None:
    check_is_a_roll(scan, is_aimed=False)
    check_bargain(scan)
    for run in scan.told():
        first, *rest = map(scan.typed, range(run.start, run.end))
        listed = ((name, name) for name in scan.state.game.ability_names())
        if first.lower() == "with" and (lacked := listed_as(" ".join(rest).title(), [listed])):
            scan.refuse(run.start, f"They do not have {lacked}.", "`ability` gives it.")
        asking = (n for n in range(run.start, run.end) if scan.words.end_of(n, "verbs", "gather"))
        if (at := next(asking, 0)) and scan.reading:
            gathered = "gather" + scan.reading.written(scan.state).removeprefix("roll")
            scan.either(
                at, "That could gather information, or be an action.", gathered, scan.reading
            )


def check_bargain(scan: FitdScan) -> None:
    """Refuse a story after a bargain's bare abbreviation, since the story may be its price."""
    for piece in scan.filled.get("bargain", ()):
        story = scan.reading and scan.reading.values.get("message")
        if piece.value == UNNAMED and len(scan.typed(piece.start)) == 2 and scan.reading and story:
            priced = scan.reading.with_values(bargain=Price("later", story), message=None)
            message = "The story could also be the bargain's price."
            scan.either(piece.start, message, scan.reading, priced)


def _own_effort(intent: GatherInformation, who: Id, known: FitdState) -> Intent:
    check_effort(intent.effort, who, known)
    return intent


@play_command(
    "gather kira study 5 3: Who owns the vault?",
    "dex gathers consort push",
    players={GatherInformation: _own_effort},
)
def gather(
    context: FitdContext,
    who: Who,
    action: Annotated[str, argument(ACTION)],
    bonus: Bonus = 0,
    dice: Dice = None,
    push: Push = False,
    gambit: Gambit = False,
    helper: Assist = None,
    bargain: Bargain = None,
    abilities: Abilities = (),
    hurt: Hurt = False,
    past: InFlashback = False,
    size: Pool = None,
) -> GatherInformation:
    """Gather information: a fortune roll of an action, with no position or consequence."""

    def made(bonus: int) -> GatherInformation:
        effort = Effort(who, bonus, push, False, False, gambit, helper, bargain, hurt, abilities)
        return GatherInformation(effort, action, past)

    return sized(context, made, bonus, size)


gather.checks(check_bargain)


@play_command("paid", "paid 31", answers="struck_in")
def paid(
    context: FitdContext,
    struck_in: Annotated[int | None, argument(ENTRY, "The roll that took it.")] = None,
) -> PayBargain:
    """Settle a devil's bargain: the latest, or entry N's."""
    return PayBargain(struck_in)


_OTHER_DICE = choice(
    "Other dice", [("None", ""), *((f"{n:+}d", f"{n:+}d") for n in (1, 2, -1))], is_rare=True
)


_TRADING = choice(
    "Trade",
    [
        ("None", ""),
        ("More effect, worse position", "--trade effect"),
        ("Better position, less effect", "--trade position"),
    ],
    is_rare=True,
)


_TOO_HURT_TO_ACT = 3


@roll.on_seats("rolls")
def _action_controls(state: FitdState, who: Id) -> Iterator[Row]:
    sheet, name, game = state.character(who), written(state, who), state.game
    agreed = state.stakes_for(who)
    opening = None if agreed.position else state.job.opening
    about = question(agreed, opening, state.helpers_of(who), sheet.waiting(), sheet.harm_levels())
    projects = projects_of(state, who)
    stakes = [
        *only_if(not agreed.position, _as_the_gm_says("Position", POSITIONS[::-1])),
        *only_if(not agreed.effect, _as_the_gm_says("Effect", EFFECTS[1:-1])),
        *([] if agreed.clock else optional("Your project", "--clock", projects, is_rare=True)),
        _TRADING,
        *optional("Set up an ally", "--setup", allies(state, who), is_rare=True),
        toggle(f"Push for effect · {PUSH_STRESS} stress", "--push-effect", is_rare=True),
    ]
    if _TOO_HURT_TO_ACT in sheet.harm_levels():
        stakes.insert(0, toggle(f"Push to act while down · {PUSH_STRESS} stress", "--push-act"))
    for attribute, actions in game.actions_by_attribute.items():
        controls = [
            Control(
                action.title(),
                f"roll {name} {action}",
                detail=f"{sheet.actions[action]}d",
                inputs=[*_efforts(state, who), *stakes, POOL_DICE, STORY_INPUT],
                submit="Roll",
                preview="odds",
                about=about,
            )
            for action in actions
        ]
        yield Row(attribute.title(), controls)


@gather.on_seats("rolls")
def _gathering_control(state: FitdState, who: Id) -> Iterator[Row]:
    how = choice("With", ((action.title(), action) for action in state.game.actions))
    line, inputs = (
        f"gather {written(state, who)}",
        [how, *_efforts(state, who), POOL_DICE, STORY_INPUT],
    )
    yield Row(
        "", [Control("Gather information", line, inputs=inputs, submit="Roll", preview="pool")]
    )


def _as_the_gm_says(label: str, terms: tuple[str, ...]) -> Input:
    options = [("As it stands", ""), *((term.title(), term) for term in terms)]
    return choice(f"{label}, as the GM says", options)


def _efforts(state: FitdState, who: Id) -> Iterator[Input]:
    sheet = state.character(who)
    yield from assists(state, who, is_on=True)
    yield toggle(f"Push · +1d for {PUSH_STRESS} stress", "--push")
    if state.game.has("gambits") and state.crew.gambits:
        yield toggle(f"Gambit · +1d, {state.crew.gambits} left", "--gambit")
    yield from ability_switches(state, who)
    if sheet.harm_levels() and state.house_of(sheet).hurt != "always":
        yield toggle("My harm hinders this", "--hurt")
    yield Input("text", "Devil’s bargain · +1d: its price", "--bargain {}")
    yield _OTHER_DICE
