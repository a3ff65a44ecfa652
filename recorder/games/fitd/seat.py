"""What a player can tap in a pool game."""

from collections.abc import Iterator

from recorder.games.controls import (
    POOL_DICE,
    STORY,
    Control,
    Input,
    Panel,
    Row,
    choice,
    needed_text,
    optional,
    question,
    sheet_rows,
    switch,
)
from recorder.games.fitd.seat_of_the_gm import gm_panels, gm_questions, gm_rows, repair_cost
from recorder.games.fitd.seat_questions import ability_switches, assists, questions
from recorder.language.names import written
from recorder.language.words import in_quotes
from rules.core.base import Id
from rules.fitd.state import FitdState
from rules.fitd.terms import ASSIST_STRESS, EFFECTS, FATAL, FLASHBACK_COSTS, POSITIONS, PUSH_STRESS
from rules.wording import capital, count, only_if

__all__ = ["gm_panels", "gm_questions", "gm_rows", "panels", "questions"]

_MORE_DICE = choice(
    "Other dice", [("None", ""), *((f"{n:+}d", f"{n:+}d") for n in (1, 2, -1))], is_rare=True
)
_TRADE = choice(
    "Trade",
    [
        ("None", ""),
        ("More effect, worse position", "--trade effect"),
        ("Better position, less effect", "--trade position"),
    ],
    is_rare=True,
)
_TOO_HURT_TO_ACT = 3


def panels(state: FitdState, who: Id) -> Iterator[Panel]:
    if state.job.phase == "downtime" or state.character(who).activities_prepaid:
        left = max(0, state.free_activities - state.character(who).activities_used)
        title = f"Downtime · {count(left, 'free activity', 'free activities')} left"
        yield Panel("downtime", title, [Row("", list(_activities(state, who)))], is_open=True)
    yield Panel("rolls", "Roll", list(_actions(state, who)), is_open=True)
    yield Panel("team", "Teamwork", list(_teamwork(state, who)))
    yield Panel("load", "Load", list(_kit(state, who)))
    yield Panel("numbers", state.game.say("Stress, XP and {money}"), list(sheet_rows(state, who)))


def _actions(state: FitdState, who: Id) -> Iterator[Row]:
    sheet, name, game = state.character(who), written(state, who), state.game
    agreed = state.stakes_for(who)
    opening = None if agreed.position else state.job.opening
    about = question(agreed, opening, state.helpers_of(who), sheet.waiting(), sheet.harm_levels())
    projects = _projects(state, who)
    stakes = [
        *only_if(not agreed.position, _as_the_gm_says("Position", POSITIONS[::-1])),
        *only_if(not agreed.effect, _as_the_gm_says("Effect", EFFECTS[1:-1])),
        *([] if agreed.clock else optional("Your project", "--clock", projects, is_rare=True)),
        _TRADE,
        *optional("Set up an ally", "--setup", _allies(state, who), is_rare=True),
        switch(f"Push for effect · {PUSH_STRESS} stress", "--push-effect", is_rare=True),
    ]
    if _TOO_HURT_TO_ACT in sheet.harm_levels():
        stakes.insert(0, switch(f"Push to act while down · {PUSH_STRESS} stress", "--push-act"))
    for attribute, actions in game.actions_by_attribute.items():
        controls = [
            Control(
                action.title(),
                f"roll {name} {action}",
                detail=f"{sheet.actions[action]}d",
                inputs=[*_efforts(state, who), *stakes, POOL_DICE, STORY],
                submit="Roll",
                preview="odds",
                about=about,
            )
            for action in actions
        ]
        yield Row(attribute.title(), controls)
    how = choice("With", ((action.title(), action) for action in game.actions))
    inputs = [how, *_efforts(state, who), POOL_DICE, STORY]
    gather = Control(
        "Gather information", f"gather {name}", inputs=inputs, submit="Roll", preview="pool"
    )
    costs = ((f"{n} · {what}", str(n)) for n, what in FLASHBACK_COSTS.items())
    inputs = [choice("Stress, as the GM says", costs), needed_text("What you did")]
    yield Row("", [gather, Control("Flashback", f"flashback {name}", inputs=inputs)])


def _as_the_gm_says(label: str, terms: tuple[str, ...]) -> Input:
    options = [("As it stands", ""), *((term.title(), term) for term in terms)]
    return choice(f"{label}, as the GM says", options)


def _efforts(state: FitdState, who: Id) -> Iterator[Input]:
    sheet = state.character(who)
    yield from assists(state, who, is_on=True)
    yield switch(f"Push · +1d for {PUSH_STRESS} stress", "--push")
    if state.game.has("gambits") and state.crew.gambits:
        yield switch(f"Gambit · +1d, {state.crew.gambits} left", "--gambit")
    yield from ability_switches(state, who)
    if sheet.harm_levels() and state.house.hurt != "always":
        yield switch("My harm hinders this", "--hurt")
    yield Input("text", "Devil’s bargain · +1d: its price", "--bargain {}")
    yield _MORE_DICE


def _allies(state: FitdState, who: Id) -> list[str]:
    return [sheet.name for other, sheet in state.cast().items() if other != who]


def _projects(state: FitdState, who: Id) -> list[str]:
    clocks = (state.clocks[clock] for clock in state.projects_of(who))
    return [clock.name for clock in clocks if not clock.full]


def _teamwork(state: FitdState, who: Id) -> Iterator[Row]:
    name = written(state, who)
    offers = [
        Control(ally, f"offer {name} {in_quotes(ally)}", title=f"Offer to assist {ally}")
        for ally in _allies(state, who)
    ]
    label = f"Offer to assist: +1d to their roll, for {ASSIST_STRESS} of your stress"
    yield Row(label if offers else "Nobody else is here.", offers)


def _kit(state: FitdState, who: Id) -> Iterator[Row]:
    sheet, name, loads = state.character(who), written(state, who), state.house.load
    chosen = (
        f"{sheet.load}, {sheet.load_carried} of {loads[sheet.load]}" if sheet.load else "not chosen"
    )
    yield Row(
        f"Load: {chosen}",
        [
            Control(load.title(), f"load {name} {load}", str(size), title=f"{load.title()} load")
            for load, size in loads.items()
        ],
    )
    own = [
        Control(
            f"{'✓ ' * item.carried}{item}",
            f"carry {name} {in_quotes(item.name)}{' --drop' * item.carried}",
            title=f"{'Put away' if item.carried else 'Bring out'} {item.name}",
        )
        for item in sheet.items
    ]
    owned = {item.name for item in sheet.items}
    common = [
        (f"{item} ({load})", in_quotes(f"{item} ({load})"))
        for item, load in state.game.items.items()
        if item not in owned
    ]
    carry = f"carry {name}"
    own += only_if(common, Control("A common item…", carry, inputs=[choice("Item", common)]))
    own.append(Control("Something else…", carry, inputs=[needed_text("Item, with (2) for load 2")]))
    yield Row("Bring out", own)
    if sheet.special_left:
        use = Control("Use special armor", f"armor {name} --special", str(sheet.special_left))
        yield Row("", [use])


def _activities(state: FitdState, who: Id) -> Iterator[Control]:
    sheet, game, start = state.character(who), state.game, f"downtime {written(state, who)}"
    action = choice("With", ((f"{a.title()} {n}d", a) for a, n in sheet.actions.items()))
    helped = switch("A friend or contact helps · +1d", "--contact")
    rolled = [
        helped,
        switch(f"Lift the result · {state.house.boost_cost} {game.money}", "--boost"),
        POOL_DICE,
    ]

    def activity(label: str, kind: str, *inputs: Input) -> Control:
        rolls = POOL_DICE in inputs
        return Control(
            label,
            f"{start} {kind}",
            inputs=[*inputs, STORY],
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
        [*_projects(state, who), *([state.clocks[staked].name] if staked else [])]
    ):
        clock = choice("Clock", ((one, f"--clock {in_quotes(one)}") for one in clocks))
        yield activity("Work on a project", "project", action, clock, *rolled)
        yield activity("Craft", "craft", action, clock, *rolled)
    yield activity(capital(game.cooling.replace("-", " ")), game.cooling, action, *rolled)
    yield activity("Train", "train", choice("Track", ((t.title(), t) for t in game.xp_tracks)))
    yield activity("Acquire an asset", "acquire", needed_text("What", "--asset {}"), *rolled)
    if damaged := [system for system, damage in state.crew.damage.items() if damage]:
        system = choice("System", ((one.title(), one) for one in damaged))
        yield activity(
            "Repair", "repair", system, *only_if(state.house.seats_spend, repair_cost(state))
        )
    if hurt := [c.name for c in state.cohorts().values() if 0 < max([0, *c.harm_levels()]) < FATAL]:
        which = choice("Cohort", ((one, in_quotes(one)) for one in hurt))
        yield activity("Help a cohort to heal", "recuperate", which)
    if sheet.traumas and not (sheet.vice_settled or sheet.vice_is_sated):
        yield activity("Go without vice", "skip-vice")


def _healers(state: FitdState) -> Iterator[tuple[str, str]]:
    action = state.game.healer
    for sheet in sorted(state.cast().values(), key=lambda sheet: -sheet.actions[action]):
        yield f"{sheet.name} {sheet.actions[action]}d", f"--doctor {in_quotes(sheet.name)}"
    if state.game.has("healers"):
        yield from ((f"A healer of quality {n}", f"{n}d") for n in range(1, 5))
        yield "Nobody", ""
