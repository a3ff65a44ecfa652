"""The forms of the downtime activities, which share most of their parts."""

from collections.abc import Iterator

from msgspec.structs import replace

from recorder.games.fitd.inputs import (
    projects_of,
    repair_cost,
)
from recorder.language.controls import (
    POOL_DICE,
    STORY_INPUT,
    Control,
    Input,
    choice,
    needed_text,
    question,
    toggle,
)
from recorder.language.names import written
from recorder.language.words import in_quotes
from rules.core.base import Id
from rules.fitd.state import FitdState
from rules.fitd.terms import (
    FATAL,
)
from rules.wording import capital, only_if


def activity_controls(state: FitdState, who: Id) -> Iterator[Control]:
    sheet, game, start = state.character(who), state.game, f"downtime {written(state, who)}"
    action = choice("With", ((f"{a.title()} {n}d", a) for a, n in sheet.actions.items()))
    may_spend = state.house.seats_spend
    helped = toggle("A friend or contact helps · +1d", "--contact")
    rolled = [
        helped,
        toggle(f"Lift the result · {state.house_of(sheet).boost_cost} {game.money}", "--boost"),
        POOL_DICE,
    ]

    def activity(label: str, kind: str, *inputs: Input) -> Control:
        rolls = POOL_DICE in inputs
        return Control(
            label,
            f"{start} {kind}",
            inputs=[*inputs, *only_if(kind != "skip-vice", _who_pays(state, who)), STORY_INPUT],
            submit="Roll" if rolls else "",
            preview="pool" if rolls else "",
            about=question("downtime", sheet.activities_used),
        )

    if not state.trauma_due(sheet):
        yield activity("Indulge vice", "vice", helped, POOL_DICE)
    if sheet.harm_levels():
        yield activity("Recover", "recover", choice("Who treats you", _healers(state)), *rolled)
    staked = state.stakes_for(who).clock
    if clocks := dict.fromkeys(
        [*projects_of(state, who), *([state.clocks[staked].name] if staked else [])]
    ):
        clock = choice("Clock", ((one, f"--clock {in_quotes(one)}") for one in clocks))
        yield activity("Work on a project", "project", action, clock, *rolled)
        yield activity("Craft", "craft", action, clock, *rolled)
    yield activity(capital(game.cooling.replace("-", " ")), game.cooling, action, *rolled)
    yield activity("Train", "train", choice("Track", ((t.title(), t) for t in game.xp_tracks)))
    yield activity("Acquire an asset", "acquire", needed_text("What", "--asset {}"), *rolled)
    if damaged := [system for system, damage in state.crew.damage.items() if damage]:
        system = choice("System", ((one.title(), one) for one in damaged))
        cost = replace(repair_cost(state), is_the_gms=not state.house.seats_spend)
        yield activity("Repair", "repair", system, cost)
    if hurt := [c.name for c in state.cohorts().values() if 0 < max([0, *c.harm_levels()]) < FATAL]:
        which = choice("Cohort", ((one, in_quotes(one)) for one in hurt))
        yield activity("Help a cohort to heal", "recuperate", which)
    if dead := [c.name for c in state.cohorts().values() if c.is_destroyed]:
        which = choice("Cohort", ((one, in_quotes(one)) for one in dead))
        yield activity(
            "Replace a cohort", "recruit", replace(which, needed=True, is_the_gms=not may_spend)
        )
    if sheet.traumas and not (sheet.vice_settled or sheet.vice_is_sated):
        yield activity("Go without vice", "skip-vice")


def _who_pays(state: FitdState, who: Id) -> Input:
    """The payer of an extra activity or a lift. It is folded away while activities are free."""
    sheet, may_spend = state.character(who), state.house.seats_spend
    payers = [(sheet.name, ""), (state.game.say("The {crew}"), "--from crew")]
    payers += only_if(state.game.has("rep") and not may_spend, ("The crew, in rep", "--from rep"))
    is_free = state.activities_left(sheet) > 0
    return replace(choice("Who pays", payers, is_rare=is_free), is_the_gms=not may_spend)


def _healers(state: FitdState) -> Iterator[tuple[str, str]]:
    action = state.game.healer
    for sheet in sorted(state.cast().values(), key=lambda sheet: -sheet.actions[action]):
        yield f"{sheet.name} {sheet.actions[action]}d", f"--doctor {in_quotes(sheet.name)}"
    if state.game.has("healers"):
        yield from ((f"A healer of quality {n}", f"{n}d") for n in range(1, 5))
        yield "Nobody", ""
