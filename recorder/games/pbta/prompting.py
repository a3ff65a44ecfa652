"""A 2d6 game at the prompt: the bar's numbers, and the picks that follow a move."""

from collections.abc import Iterator, Sequence

from recorder.games.offers import Offer, OfferedLine, first_name
from recorder.games.own_text import crew_gauges
from recorder.text.blocks import Span
from rules.core.base import Event, Id
from rules.core.dues import handle
from rules.core.sessions import SessionEnded
from rules.core.tracks import TrackChanged
from rules.pbta.dues import wounds_due, xp_questions
from rules.pbta.effects import Aim, aim_of_roll, subjects
from rules.pbta.moves import Choice
from rules.pbta.state import PbtaState
from rules.wording import only_if, quoted

_MOST_XP_OFFERED = 8


def gauges(state: PbtaState) -> Iterator[Span]:
    harm = state.game.harm
    npcs = (c for c in state.characters.values() if c.npc and c.status == "present")
    for index, sheet in enumerate([*state.cast().values(), *filter(state.harm_of, npcs)]):
        marks = [*only_if(sheet.forward, f"{sheet.forward:+} forward"), *state.waiting(sheet)]
        marks += sheet.troubles()
        taken, text = state.harm_of(sheet), first_name(state, sheet)
        if harm:
            text = f"{text} {taken}" if index else f"{state.game.label(harm.name)} {text} {taken}"
        if marks:
            text += f" ({', '.join(marks)})"
        yield Span(text, "bad" if state.is_full(sheet, harm) else "mixed" if taken else "")
    yield from crew_gauges(state)


def offers(state: PbtaState, newest: Sequence[Event]) -> Iterator[Offer]:
    yield from sorted((*_wounds(state), *_picks(state)), key=lambda offer: -offer.line_id)
    if state.session and not state.session_open and any(_asks_for_xp(state, e) for e in newest):
        yield from _session_xp(state)


def _wounds(state: PbtaState) -> Iterator[Offer]:
    for line_id, wound in wounds_due(state).items():
        yield Offer(line_id, wound.text, [OfferedLine(wound.line, wound.line)], line_id=line_id)


def _picks(state: PbtaState) -> Iterator[Offer]:
    for who in reversed(state.choosing):
        sheet = state.character(who)
        latest = sheet.latest
        assert latest and latest.move
        move, line = state.move(latest.move), f"choose {handle(state, sheet)}"
        result = move.result(latest.outcome)
        aim = aim_of_roll(state, move, who, latest.target, latest.contact, latest.weapon)
        options = [
            OfferedLine(
                choice.text, f"{line} {number}{'=' if _needs_aim(state, choice, aim) else ' '}"
            )
            for number, choice in enumerate(move.choices_on(latest.outcome), 1)
        ]
        options += only_if(result.optional, OfferedLine("none", f"{line} none"))
        name = first_name(state, sheet)
        chooser = f"For {name}, {state.game.say('the {gm}')}" if result.chooser == "mc" else name
        title = f"{chooser} {result.picking()}"
        yield Offer((latest.line_id, latest.outcome), title, options, line_id=latest.line_id)


def _asks_for_xp(state: PbtaState, event: Event) -> bool:
    """Whether to offer the XP questions after this event. Otherwise they wait in `next`."""
    track = state.game.character.track_for("xp")
    is_an_answer = isinstance(event, TrackChanged) and track and event.track == track.name
    return bool(is_an_answer) or isinstance(event, SessionEnded)


def _session_xp(state: PbtaState) -> Iterator[Offer]:
    """Offer each character's XP at a session's end. The key that is pressed is the amount."""
    track = state.game.character.track_for("xp")
    for who, sheet in state.cast().items():
        if track and (questions := xp_questions(state, sheet)):
            line = f"mark {handle(state, sheet)} {track.name}"
            amounts = range(min(len(questions), _MOST_XP_OFFERED) + 1)
            options = [OfferedLine(state.game.label(track.name), f"{line} {n}") for n in amounts]
            title = f"In all, for {first_name(state, sheet)}"
            yield Offer((state.session, who), title, options, questions, first_key=0)


def line_adding(state: PbtaState, kind: str, name: str, who: Id | None) -> str | None:
    if kind != "contact" or who is None:
        return None
    return f"contact {handle(state, state.character(who))} {quoted(name)}"


def _needs_aim(state: PbtaState, choice: Choice, aim: Aim) -> bool:
    return any(e.who in ("ally", "target") and not subjects(state, e, aim) for e in choice.effects)
