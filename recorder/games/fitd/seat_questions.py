"""What waits for a player in a pool game."""

from collections.abc import Iterable, Iterator

from exports.fitd.reference import price_of
from recorder.games.fitd.inputs import (
    ability_controls,
    ability_switches,
    assists,
)
from recorder.language.controls import (
    POOL_DICE,
    STORY_INPUT,
    Control,
    Row,
    choice,
    decision,
    letting_go,
    question,
)
from recorder.language.names import written
from recorder.language.words import in_quotes
from rules.core.base import Id
from rules.fitd.glossary import xp_prompts
from rules.fitd.state import FitdState
from rules.fitd.terms import ASSIST_STRESS, HARM_LEVELS
from rules.fitd.waiting import Consequence
from rules.wording import capital, only_if, series, titled


def questions(state: FitdState, who: Id) -> Iterator[Row]:
    sheet, name = state.character(who), written(state, who)
    if state.trauma_due(sheet):
        free = (trauma for trauma in state.house.traumas if trauma not in sheet.traumas)
        options = [(titled(trauma), in_quotes(trauma)) for trauma in free]
        yield Row("A trauma is due", [_one_of("Choose a trauma", f"trauma {name}", options)])
    for consequence in sorted(state.unanswered(), key=lambda one: (one.who != who, -one.line_id)):
        yield from answers_to(state, who, consequence)
    if sheet.overindulged:
        prices = [(capital(price_of(state, price)), price) for price in state.game.excesses]
        yield Row("You overindulged", [_one_of("Pay the price", f"overindulge {name}", prices)])
    yield from _next_roll(state, who)
    yield from _advances(state, who)
    if state.session and not state.session_open and sheet.in_cast and not sheet.xp_reviewed:
        amounts = choice(
            "XP in all",
            ((str(n), str(n)) for n in range(min(state.house_of(sheet).xp_per_session, 12) + 1)),
        )
        text = [
            "1 for each that held, or 2 if it often did:",
            *xp_prompts(state.game, state.game.playbook(sheet.playbook)),
        ]
        about = question("xp", state.session)
        mark = Control("Mark XP", f"xp {name} playbook", inputs=[amounts], text=text, about=about)
        yield Row(f"Session {state.session} has ended", [mark])


def described(state: FitdState, consequence: Consequence) -> str:
    if consequence.level:
        return f"{HARM_LEVELS[consequence.level].title()} harm: {consequence.harm}"
    if consequence.who:
        return capital(consequence.label)
    roller = state.characters.get(consequence.roller) if consequence.roller else None
    origin = f", from {roller.name}’s roll" if roller else ""
    return f"{capital(consequence.label)}{origin}"


def _one_of(label: str, line: str, options: Iterable[tuple[str, str]]) -> Control:
    return Control(label, line, inputs=[decision(label, options)])


def answers_to(state: FitdState, who: Id, consequence: Consequence) -> Iterator[Row]:
    sheet, name, what = state.character(who), written(state, who), described(state, consequence)
    line_id, is_theirs = consequence.line_id, consequence.who == who
    on, about = f"--on {line_id}", question(line_id, consequence.who, what, consequence.resisted)
    if consequence.who and not is_theirs:
        if consequence.who in state.cast() and who in state.cast() and not consequence.resisted:
            ally = state.characters[consequence.who].name
            line, told = f"protect {name} {in_quotes(ally)} {on}", "You take it in their place."
            text = [f"{told} {what}"]
            protect = Control(f"Protect {ally}", line, inputs=[STORY_INPUT], text=text, about=about)
            yield Row(f"{ally} · {what}", [protect], line_id)
        return
    if not consequence.waits_for(who):
        return
    ratings = ((f"{a.title()} {n}d", a) for a, n in state.attributes(sheet).items())
    inputs = [
        choice("With, as the GM says", ratings),
        *assists(state, who, is_on=False),
        *ability_switches(state, who),
        POOL_DICE,
        STORY_INPUT,
    ]
    text = [what, "It costs 6 stress, less your best die."]
    line = f"resist {name} {on}"
    resist = Control(
        "Resist", line, "", inputs, text=text, submit="Roll", preview="pool", about=about
    )
    controls = [] if consequence.resisted else [resist]
    if consequence.level or consequence.grade:
        line = f"armor {name} {on}"
        controls += only_if(sheet.armor_left, Control("Use armor", line, about=about))
        controls += only_if(
            sheet.special_left, Control("Special armor", f"{line} --special", about=about)
        )
    controls += only_if(is_theirs, letting_go("Let it go", line_id, f"Let it go: {what}"))
    yield Row(what, controls, line_id, story_first=not consequence.level)


def _next_roll(state: FitdState, who: Id) -> Iterator[Row]:
    agreed, sheet = state.stakes_for(who), state.character(who)
    clock = agreed.clock and f"for {state.clock(agreed.clock).name}"
    waiting = (one for one in sheet.waiting() if not agreed.position or one != sheet.next_position)
    if told := [part for part in (agreed.position, agreed.effect, clock, *waiting) if part]:
        yield Row(f"Your next roll: {', '.join(told)}")
    if helpers := [state.character(helper).name for helper in state.helpers_of(who)]:
        can = "can" if helpers[1:] else "will"
        yield Row(f"{series(helpers, 'or')} {can} assist your next roll")
    if (ally := state.offers.get(who)) in state.characters:
        take_back = Control(
            "Take it back", f"offer {written(state, who)}", title="Take back the offer"
        )
        yield Row(f"You offer to assist {state.characters[ally].name}", [take_back])
    elif who in state.cast():
        for roller in (one.who for one in state.stakes if one.who and one.who != who):
            name, price = state.character(roller).name, f"{ASSIST_STRESS} stress"
            line = f"offer {written(state, who)} {in_quotes(name)}"
            yield Row(f"{name} is about to roll", [Control(f"Assist {name}", line, price)])


def _advances(state: FitdState, who: Id) -> Iterator[Row]:
    sheet, game, line = state.character(who), state.game, f"advance {written(state, who)}"
    for track in (t for t, xp in sheet.xp.items() if xp >= state.house_of(sheet).track_length(t)):
        if actions := game.actions_by_attribute.get(track):
            options = [
                (f"{a.title()} {sheet.actions[a]} → {sheet.actions[a] + 1}", a) for a in actions
            ]
            controls = [_one_of("Add a dot", line, options)]
        else:
            controls = list(ability_controls(state, sheet, line))
        yield Row(f"{track.title()} XP is full", controls)
