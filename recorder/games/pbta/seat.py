"""What a player and the GM can tap in a 2d6 game."""

from collections.abc import Iterator, Sequence

from recorder.language.controls import (
    STORY_INPUT,
    SUMMED_DICE,
    Control,
    Input,
    Panel,
    Row,
    choice,
    decision,
    letting_go,
    needed_text,
    optional,
    others_than,
    question,
    toggle,
)
from recorder.language.names import written
from recorder.language.words import in_quotes
from rules.core.answering import answered
from rules.core.base import Id
from rules.core.rolls import Thrown
from rules.core.timeline import Beat
from rules.pbta.abilities import name_of as name_of_move
from rules.pbta.dues import wounds_due, xp_questions
from rules.pbta.effect_words import with_effects
from rules.pbta.moves import TURNS, Choice
from rules.pbta.state import PbtaState
from rules.wording import capital, only_if

DICE = SUMMED_DICE


def questions(state: PbtaState, who: Id) -> Iterator[Row]:
    sheet, name = state.character(who), written(state, who)
    if result := state.open_result(who):
        is_theirs = result.chooser == "player"
        yield (
            _picks(state, who) if is_theirs else Row(state.game.say("The {gm} picks what follows"))
        )
    if troubles := sheet.troubles():
        yield Row(capital(", ".join(troubles)), [Control("Reload", f"reload {name}")])
    if sheet.forward:
        yield Row(f"Your next roll: {sheet.forward:+} forward".replace("-", "−"))
    if sheet.hold:
        spend = Control("Spend 1", f"spend {name} 1", inputs=[STORY_INPUT], title="Spend 1 hold")
        yield Row(f"You have {sheet.hold} hold", [spend])
    if (xp := state.game.character.track_for("xp")) is None:
        return
    label = state.game.label(xp.name)
    if state.is_full(sheet, xp):
        yield Row(f"{capital(label)} is full", list(_advances(state, who)))
    is_asked = state.session and not state.session_open and sheet.in_cast
    if is_asked and (asked := xp_questions(state, sheet)):
        amounts = choice("In all", ((str(n), str(n)) for n in range(len(asked) + 1)))
        line, text = f"mark {name} {xp.name}", ["1 for each that held:", *asked]
        about = question("xp", state.session)
        mark = Control(f"Mark {label}", line, inputs=[amounts], text=text, about=about)
        yield Row(f"Session {state.session} has ended", [mark])


def _picks(state: PbtaState, who: Id) -> Row:
    sheet, result = state.character(who), state.open_result(who)
    assert result and sheet.latest and sheet.latest.move
    move = state.move(sheet.latest.move)
    line = f"choose {written(state, who)} --on {sheet.latest.line_id}"
    choices = move.choices_on(sheet.latest.outcome)
    listed = [
        (capital(with_effects(state.game, one.text, one.effects)), str(number))
        for number, one in enumerate(choices, 1)
    ]
    latest = sheet.latest
    if result.picks == 1:
        whom = optional("Whom it falls on", "--target", _targets(state, who, choices))
        inputs = [decision("Pick 1", listed), *whom]
    else:
        inputs = [
            _one_of_several(*option, _targets(state, who, [one]))
            for one, option in zip(choices, listed, strict=True)
        ]
    if any(effect.do == "lose-gear" for one in choices for effect in one.effects):
        inputs += optional("The gear that is lost", "--item", sheet.gear)
    turned = state.characters[latest.target].latest if latest.target in state.characters else None
    can_turn = turned and any(effect.do in TURNS for one in choices for effect in one.effects)
    facts = (latest.line_id, latest.outcome, latest.target, latest.contact, choices)
    about = question(*facts, *only_if(can_turn, turned and turned.line_id))
    at = f", on {state.names()[latest.target]}" if latest.target in state.characters else ""
    title = f"{move.name}{at}: pick {result.picks}"
    controls = [
        Control(
            f"Pick {result.picks}",
            line,
            inputs=inputs,
            title=title,
            text=only_if(result.text, result.text),
            about=about,
        )
    ]
    controls += only_if(
        result.optional, Control("Pass", f"{line} none", title="Pick nothing", about=about)
    )
    return Row(f"{move.name} · {result.text or sheet.latest.outcome}", controls, latest.line_id)


def _targets(state: PbtaState, who: Id, picks: Sequence[Choice]) -> list[str]:
    """The characters that these picks can be aimed at, if the roll has not settled that."""
    roles, latest = {e.who for pick in picks for e in pick.effects}, state.character(who).latest
    everyone, npcs = others_than(state, who), others_than(state, who, npcs_only=True)
    if "target" in roles and not (latest and latest.target):
        return everyone
    return [one for one in everyone if ("enemy" if one in npcs else "ally") in roles]


def _one_of_several(label: str, number: str, targets: Sequence[str]) -> Input:
    """The input for one of several picks, each of which can have its own target."""
    aims = [(f"Yes, on {one}", f"{number}={in_quotes(one)}") for one in targets]
    return choice(label, [("No", ""), ("Yes", number), *aims]) if aims else toggle(label, number)


def _advances(state: PbtaState, who: Id) -> Iterator[Control]:
    sheet, game, line = state.character(who), state.game, f"advance {written(state, who)}"
    stats = [
        (f"{game.stat_label(stat)} {n:+} → {n + 1:+}", stat) for stat, n in sheet.stats.items()
    ]
    yield Control("Raise a stat", line, inputs=[decision("Stat", stats)])
    held = set(map(name_of_move, sheet.moves))
    listed = (one for one in game.playbook(sheet.playbook).abilities if one.name not in held)
    if moves := [(str(one), f"--ability {in_quotes(one.name)}") for one in listed]:
        yield Control("Take a move", line, inputs=[decision("Move", moves)])
    yield Control("Something else", line, inputs=[needed_text("What you gain", "-m {}")])


def gm_questions(state: PbtaState, recent: Sequence[Beat]) -> Iterator[Row]:
    yield from _misses(state, recent)
    for line_id, wound in wounds_due(state).items():
        line = f"{wound.line.partition(' --on')[0]} --on {line_id}"
        deal = Control("Deal it", line, about=question(line))
        text = wound.text.replace(f" in #{line_id}", "")
        yield Row(text, [deal, letting_go("No harm", line_id, f"No harm: {text}")], line_id)
    for who in reversed(state.choosing):
        row, name = _picks(state, who), state.character(who).name
        line, about = f"choose {written(state, who)} --on {row.line_id}", row.controls[0].about
        ruling = Control("Rule otherwise", line, inputs=[needed_text("What happens")], about=about)
        result = state.open_result(who)
        whose = f"You pick for {name}" if result and result.chooser == "mc" else f"{name} picks"
        yield Row(f"{whose} · {row.label}", [*row.controls, ruling], row.line_id)


def _misses(state: PbtaState, recent: Sequence[Beat]) -> Iterator[Row]:
    """Each character's latest roll of this scene, if it failed and nothing has come of it."""
    scene = [beat for beat in recent if beat.events and beat.line_id >= state.scene_start]
    answers = answered(scene)
    dealt_with = {answers.get(b.line_id) for b in scene if not isinstance(b.events[0], Thrown)}
    open_rolls = {beat.line_id for beat in scene}.intersection(state.recent_rolls) - dealt_with
    for who, sheet in state.cast().items() if state.session_open else ():
        roll = sheet.latest
        if not (roll and roll.outcome == "failure" and roll.line_id in open_rolls):
            continue
        if who in state.choosing:
            continue
        title, line = f"For {sheet.name}", f"let go --on {roll.line_id}"
        controls = [Control("Make a move", line, inputs=[needed_text("What happens", "-m {}")])]
        if harm := state.game.harm:
            line = f"mark {written(state, who)} {harm.name} +1 --on {roll.line_id}"
            controls += [Control(capital(state.counted(1)), line, inputs=[STORY_INPUT])]
        controls += [letting_go("None", roll.line_id, f"None: nothing more for {sheet.name}")]
        move = f"{state.move(roll.move).name}: " if roll.move in state.house.moves else ""
        yield Row(title, controls, roll.line_id, f"{move}a failure")


def panels(state: PbtaState, who: Id) -> Iterator[Panel]:
    """The panels of a player's seat. Each command declares the panel that its controls go in."""
    yield Panel("vitals", "How you stand", is_open=True)
    yield Panel("rolls", "Roll", is_open=True)
    yield Panel("numbers", "Tracks and modifiers")


def gm_panels(state: PbtaState) -> Sequence[Panel]:
    return ()


def is_downtime(state: PbtaState) -> bool:
    return False


def steps_due(state: PbtaState, recent: Sequence[Beat]) -> Sequence[Row]:
    return ()
