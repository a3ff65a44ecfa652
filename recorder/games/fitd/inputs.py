"""The inputs and the permission checks that a pool game's seat controls share."""

from collections.abc import Iterator

from recorder.language.controls import (
    POOL_DICE,
    STORY_INPUT,
    Control,
    Input,
    choice,
    decision,
    needed_text,
    toggle,
)
from recorder.language.names import written
from recorder.language.ownership import check_own, deny
from recorder.language.words import in_quotes
from rules.core.base import Id
from rules.errors import Forbidden
from rules.fitd.abilities import Ability
from rules.fitd.character import FitdCharacter
from rules.fitd.crew import Crew
from rules.fitd.effort import Effort
from rules.fitd.state import FitdState
from rules.fitd.terms import (
    EFFECTS,
    POSITIONS,
)
from rules.fitd.waiting import NextStakes
from rules.names import comparable
from rules.wording import only_if

HARM_TEXT = needed_text("What harm")


def check_may_tick(clock: Id | None, who: Id, known: FitdState) -> None:
    if clock not in (None, known.stakes_for(who).clock, *known.projects_of(who)):
        deny("A seat ticks only its own project, or the clock that the GM's stakes name.")


def check_help(helper: Id | None, who: Id, known: FitdState) -> None:
    if helper and helper not in known.helpers_of(who):
        name = known.character(helper).name
        raise Forbidden(f"{name} has not offered to assist you.", "They offer it from their seat.")


def check_effort(effort: Effort, who: Id, known: FitdState) -> None:
    check_own(who, effort.who)
    check_help(effort.helper, who, known)
    check_may_tick(effort.bargain.clock if effort.bargain else None, who, known)


def ability_switches(state: FitdState, who: Id) -> Iterator[Input]:
    """A switch for each ability whose dice are not added automatically."""
    for ability in (*state.character(who).abilities, *state.benefits):
        if ability.dice and not ability.always_on:
            yield toggle(f"{ability.name} · {ability.dice:+}d", f"--with {in_quotes(ability.name)}")


def abilities_to_gain(state: FitdState, sheet: FitdCharacter | Crew) -> list[Ability]:
    own, _ = state.game.abilities_for(sheet)
    held = {comparable(ability.name) for ability in sheet.abilities}
    return [ability for ability in own if comparable(ability.name) not in held]


def ability_controls(state: FitdState, sheet: FitdCharacter | Crew, line: str) -> Iterator[Control]:
    """The ways to spend an advance on an ability: the playbook's, another's, or a new one."""
    own, (_, every) = abilities_to_gain(state, sheet), state.game.abilities_for(sheet)
    known = {comparable(ability.name) for ability in (*own, *sheet.abilities)}
    others = [ability for ability in every if comparable(ability.name) not in known]
    for label, some in (("Choose an ability", own), ("One from elsewhere", others)):
        options = [(str(one), f"--ability {in_quotes(one.name)}") for one in some]
        yield from only_if(options, Control(label, line, inputs=[decision(label, options)]))
    written_in = needed_text("Name: what it does", "--ability {}")
    yield Control("Write an ability", line, inputs=[written_in])


def assists(state: FitdState, who: Id, *, is_on: bool) -> Iterator[Input]:
    """The input for taking an offered assist. A roll can have only one."""
    helpers = [
        (f"{state.character(one).name} assists · +1d", f"--assist {written(state, one)}")
        for one in state.helpers_of(who)
    ]
    if helpers[1:]:
        yield choice(
            "One can assist", [*helpers, ("Nobody", "")] if is_on else [("Nobody", ""), *helpers]
        )
    elif helpers:
        yield toggle(*helpers[0], is_on=is_on)


def allies(state: FitdState, who: Id) -> list[str]:
    return [sheet.name for other, sheet in state.cast().items() if other != who]


def projects_of(state: FitdState, who: Id) -> list[str]:
    clocks = (state.clocks[clock] for clock in state.projects_of(who))
    return [clock.name for clock in clocks if not clock.full]


def stakes_inputs(state: FitdState, agreed: NextStakes) -> list[Input]:
    """The inputs for the stakes, which start at the values already agreed."""
    positions = ((one.title(), one) for one in (POSITIONS[1], *POSITIONS[::2]))
    effects = ((one.title(), one) for one in ("standard", *EFFECTS[1:4:2], EFFECTS[0]))
    clock = state.clocks.get(agreed.clock) if agreed.clock else None
    return [
        choice("Position", positions, chosen=agreed.position or ""),
        choice("Effect", effects, chosen=agreed.effect or ""),
        *clock_inputs(state, "Clock", f"--clock {in_quotes(clock.name)}" if clock else ""),
    ]


def repair_cost(state: FitdState) -> Input:
    return choice(
        "Cost to the crew", ((f"{n} {state.game.money}", f"--cost {n}") for n in range(4))
    )


def complication_inputs(state: FitdState) -> list[Input]:
    return [
        STORY_INPUT,
        *clock_inputs(state, "Tick a clock"),
        toggle("As heat", "--heat"),
    ]


def clock_inputs(state: FitdState, label: str, chosen: str = "") -> list[Input]:
    options = [
        (c.name + f" ({c.visibility})" * (c.visibility != "public"), f"--clock {in_quotes(c.name)}")
        for c in state.clocks.values()
    ]
    return [choice(label, [("None", ""), *options], chosen=chosen)] if options else []


def bonus_input(label: str = "More dice, or fewer") -> Input:
    return choice(
        label, ((f"{n:+}d" if n else "None", f"{n:+}d" if n else "") for n in range(-2, 4))
    )


ENGAGEMENT = Control(
    "Engagement",
    "engagement",
    inputs=[bonus_input("For edges and drawbacks"), POOL_DICE, STORY_INPUT],
    submit="Roll",
    preview="odds",
)
