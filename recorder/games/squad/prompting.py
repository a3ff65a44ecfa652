"""The squad game at the prompt: the bar's numbers, and the picks that follow a move."""

from collections.abc import Iterator, Sequence

from recorder.games.offers import Offer, OfferedLine, first_name
from recorder.text.blocks import Span
from rules.core.base import Event, Id
from rules.core.dues import handle
from rules.squad.dues import wound_due
from rules.squad.effects import Aim, aim_of_roll, subjects
from rules.squad.moves import Choice
from rules.squad.state import SquadState
from rules.wording import only_if, quoted


def gauges(state: SquadState) -> Iterator[Span]:
    most = state.house.wounds_max
    hurt = [c for c in state.characters.values() if c.npc and c.wounds and c.status == "present"]
    for index, sheet in enumerate([*state.cast().values(), *hurt]):
        marks = [*only_if(sheet.forward, f"{sheet.forward:+} forward"), *sheet.troubles()]
        text = f"{'' if index else 'wounds '}{first_name(state, sheet)} {sheet.wounds}"
        if marks:
            text += f" ({', '.join(marks)})"
        yield Span(text, "bad" if 0 < most <= sheet.wounds else "mixed" if sheet.wounds else "")


def offers(state: SquadState, newest: Sequence[Event]) -> Iterator[Offer]:
    if wound := wound_due(state):
        yield Offer(wound, wound.text, [OfferedLine(wound.line, wound.line)])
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
        chooser = f"For {name}, the MC" if result.chooser == "mc" else name
        yield Offer((latest.place, latest.outcome), f"{chooser} {result.picking()}", options)


def line_adding(state: SquadState, kind: str, name: str, who: Id | None) -> str | None:
    if kind != "contact" or who is None:
        return None
    return f"contact {handle(state, state.character(who))} {quoted(name)}"


def _needs_aim(state: SquadState, choice: Choice, aim: Aim) -> bool:
    return any(e.who in ("ally", "target") and not subjects(state, e, aim) for e in choice.effects)
