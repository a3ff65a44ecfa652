"""What a player and the GM can tap in a 2d6 game."""

from collections.abc import Iterator, Sequence

from recorder.games.controls import (
    STORY,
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
    question,
    sheet_rows,
    switch,
)
from recorder.games.pbta.move_text import move_text
from recorder.language.names import written
from recorder.language.words import in_quotes
from recorder.text.formatter import Formatter
from rules.core.base import CREW, Id
from rules.pbta.abilities import name_of as name_of_move
from rules.pbta.bonuses import from_the_sheet, stat_for
from rules.pbta.dues import wounds_due, xp_questions
from rules.pbta.effect_words import with_effects
from rules.pbta.moves import TURNS, Choice, Move
from rules.pbta.state import PbtaState
from rules.wording import capital, only_if

_EDGE = choice(
    "Edge", [("None", ""), ("Advantage", "--adv"), ("Disadvantage", "--dis")], is_rare=True
)
_MODIFIER = choice(
    "Modifier",
    [("None", ""), *((f"{n:+}".replace("-", "−"), f"{n:+}") for n in (1, 2, -1, -2))],
    is_rare=True,
)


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
        spend = Control("Spend 1", f"spend {name} 1", inputs=[STORY], title="Spend 1 hold")
        yield Row(f"You have {sheet.hold} hold", [spend])
    if (xp := state.game.character.track_for("xp")) is None:
        return
    label = state.game.label(xp.name)
    if xp.high and sheet.number(xp.name) >= xp.high:
        yield Row(f"{capital(label)} is full", list(_advances(state, who)))
    if state.session and not state.session_open and (asked := xp_questions(state, sheet)):
        amounts = choice("In all", ((str(n), str(n)) for n in range(len(asked) + 1)))
        line, text = f"mark {name} {xp.name}", ["1 for each that held:", *asked]
        about = question("xp", state.session)
        mark = Control(f"Mark {label}", line, inputs=[amounts], text=text, about=about)
        yield Row(f"Session {state.session} has ended", [mark])


def _picks(state: PbtaState, who: Id) -> Row:
    sheet, result = state.character(who), state.open_result(who)
    assert result and sheet.latest and sheet.latest.move
    move = state.move(sheet.latest.move)
    line = f"choose {written(state, who)} --on {sheet.latest.place}"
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
    facts = (latest.place, latest.outcome, latest.target, latest.contact, choices)
    about = question(*facts, *only_if(can_turn, turned and turned.place))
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
    return Row(f"{move.name} · {result.text or sheet.latest.outcome}", controls, latest.place)


def _targets(state: PbtaState, who: Id, picks: Sequence[Choice]) -> list[str]:
    """Those on whom any of these picks can fall, where the roll has not settled that."""
    roles, latest = {e.who for pick in picks for e in pick.effects}, state.character(who).latest
    everyone, npcs = _others(state, who), _others(state, who, npcs_only=True)
    if "target" in roles and not (latest and latest.target):
        return everyone
    return [one for one in everyone if ("enemy" if one in npcs else "ally") in roles]


def _one_of_several(label: str, number: str, targets: Sequence[str]) -> Input:
    """Each of several picks can fall on someone else."""
    aims = [(f"Yes, on {one}", f"{number}={in_quotes(one)}") for one in targets]
    return choice(label, [("No", ""), ("Yes", number), *aims]) if aims else switch(label, number)


def _others(state: PbtaState, who: Id, *, npcs_only: bool = False) -> list[str]:
    """The player characters, and then the NPCs from the latest on."""
    present = [
        sheet for key, sheet in state.characters.items() if key != who and sheet.status == "present"
    ]
    npcs = [sheet.name for sheet in present[::-1] if sheet.npc]
    return npcs if npcs_only else [sheet.name for sheet in present if not sheet.npc] + npcs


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


def panels(state: PbtaState, who: Id) -> Iterator[Panel]:
    sheet, game, name = state.character(who), state.game, written(state, who)
    moves = [
        _move(state, who, key, move)
        for key, move in state.house.moves.items()
        if sheet.may_roll(move)
    ]
    stats = [
        Control(
            game.stat_label(stat),
            f"roll {name} {stat}",
            _bonus(state, who, None, stat),
            [_MODIFIER, _EDGE, SUMMED_DICE, STORY],
            submit="Roll",
            preview="odds",
            about=_as_it_stands(state, who),
        )
        for stat in game.stats
    ]
    rows = [*only_if(moves, Row("Moves", moves)), Row("A bare stat", stats)]
    target = optional("At", "--target", _others(state, who))
    if damage := [
        Control(
            weapon.name,
            f"damage {name} {in_quotes(weapon.name)}",
            weapon.damage,
            [*target, SUMMED_DICE],
            f"Damage with {weapon.name}",
            submit="Roll",
            preview="pool",
        )
        for weapon in sheet.weapons
        if weapon.damage
    ]:
        rows.append(Row("Damage", damage))
    yield Panel("rolls", "Roll", rows, is_open=True)
    yield Panel("numbers", "Tracks and modifiers", list(gm_rows(state, who)))


def _as_it_stands(state: PbtaState, who: Id) -> str:
    """What anyone else can add to their next roll."""
    sheet = state.character(who)
    return question(sheet.forward, sheet.ongoing, sheet.ongoing_for, sheet.conditions)


def _bonus(state: PbtaState, who: Id, move: Id | None, stat: str) -> str:
    total = sum(modifier.value for modifier in from_the_sheet(state, who, move, stat, None))
    return f"{total:+}".replace("-", "−")


def _move(state: PbtaState, who: Id, key: Id, move: Move) -> Control:
    sheet, deeds, others = state.character(who), move.deeds(), _others(state, who)
    if move.target == "another" and others:
        inputs = [choice("Whom", ((one, f"--target {in_quotes(one)}") for one in others))]
    else:
        inputs = optional("At", "--target", others, is_rare=move.target == "optional")
    if any(deed.startswith("contact") for deed in deeds):
        inputs += optional("Contact", "--contact", (one.name for one in sheet.contacts.values()))
    if deeds & {"jam", "empty", "must-reload"}:
        inputs += optional("Weapon", "--weapon", (weapon.name for weapon in sheet.weapons))
    stats = ((state.game.stat_label(stat), f"--stat {stat}") for stat in state.game.stats)
    inputs += [
        _MODIFIER,
        _EDGE,
        choice("Stat", [("Its own", ""), *stats], is_rare=True),
        SUMMED_DICE,
        STORY,
    ]
    rules = Formatter().text_of(move_text(state.game, move)).splitlines()[1:]
    return Control(
        move.name,
        f"roll {written(state, who)} {in_quotes(move.short)}",
        _bonus(state, who, key, stat_for(state, who, move)),
        inputs,
        text=[*only_if(move.trigger, capital(move.trigger)), *map(str.strip, rules)],
        submit="Roll",
        preview="odds",
        about=_as_it_stands(state, who),
    )


def gm_questions(state: PbtaState) -> Iterator[Row]:
    for place, wound in wounds_due(state).items():
        line = f"{wound.line.partition(' --on')[0]} --on {place}"
        deal = Control("Deal it", line, about=question(line))
        yield Row(wound.text, [deal, letting_go("No harm", place, f"No harm from #{place}")], place)
    for who in reversed(state.choosing):
        row, name = _picks(state, who), state.character(who).name
        line, about = f"choose {written(state, who)} --on {row.place}", row.controls[0].about
        ruling = Control("Rule otherwise", line, inputs=[needed_text("What happens")], about=about)
        result = state.open_result(who)
        whose = f"You pick for {name}" if result and result.chooser == "mc" else f"{name} picks"
        yield Row(f"{whose} · {row.label}", [*row.controls, ruling], row.place)


def gm_panels(state: PbtaState) -> Iterator[Panel]:
    if rows := list(sheet_rows(state, CREW)):
        yield Panel("numbers", state.game.say("The {crew}’s numbers"), rows)


def gm_rows(state: PbtaState, who: Id) -> Iterator[Row]:
    sheet, name = state.character(who), written(state, who)
    yield from sheet_rows(state, who)
    conditions = [
        Control(
            f"{'✓ ' * is_marked}{one.label}",
            f"condition {name} {key}{' --clear' * is_marked}",
            title=f"{'Clear' if is_marked else 'Mark'} {one.label}",
        )
        for key, one in state.game.conditions.items()
        for is_marked in [key in sheet.conditions]
    ]
    yield from only_if(conditions, Row("Conditions", conditions))
