"""A seat's controls as buttons. A button names its control by a digest, so it needs no memory."""

from collections.abc import Container, Iterable, Iterator, Sequence

from recorder.app.channel import limits
from recorder.app.channel.messages import Button, Message, as_text, label, of_lines
from recorder.app.following import Sight
from recorder.app.seats import gm_board, player_board
from recorder.app.seats.dues import due_rows
from recorder.app.seats.keys import GM, state_for
from recorder.app.seats.panels import CARD, filled, rows_of
from recorder.app.seats.taps import Stale
from recorder.games.engines import engine_of
from recorder.language.controls import Control, Panel, Row, question
from rules.core.base import CREW, Id

ROLLS = "rolls"


def key_of(control: Control) -> str:
    """What the control does, and then a digest of what it answers.

    The inputs are left out where they can be, since the GM's may list a secret.
    """
    return f"{kind_of(control)}-{question(control.about or control.inputs)}"


def kind_of(control: Control) -> str:
    return question(control.line, control.label)


def control_for(sight: Sight, seat: Id, key: str) -> tuple[Panel, Control]:
    """The control with this key; or else one that does the same, and whose question has changed."""
    alike = []
    for panel in panels_of(sight, seat):
        for control in (one for row in panel.rows for one in _usable(row)):
            if key.startswith(kind_of(control)):
                if key_of(control) == key:
                    return panel, control
                alike.append((panel, control))
    if len(alike) != 1:
        raise stale()
    return alike[0]


def stale() -> Stale:
    return Stale("That has been answered, or has changed since.")


def panels_of(sight: Sight, seat: Id) -> Iterator[Panel]:
    """Everything that a seat can press, with what waits for it first."""
    if seat != GM:
        yield Panel("waiting", "Waiting", list(player_board.questions(sight, seat)))
        yield from player_board.panels(sight.players.state, seat)
        return
    state = sight.gm.state
    yield Panel("waiting", "Waiting", gm_board.waiting(sight)[::-1])
    yield Panel("due", "Still due", list(due_rows(sight)))
    yield Panel("tools", "Tools", [Row("", gm_board.tools(state))])
    folded = (one for one in engine_of(state).seating().gm_panels(state) if not one.is_open)
    yield from filled(state, CREW, folded)
    for who, sheet in state.cast().items():
        yield Panel(f"{ROLLS} {who}", f"{sheet.name} rolls", rows_of(state, who, ROLLS))
        yield Panel(f"{CARD} {who}", f"Deal to {sheet.name}", rows_of(state, who, CARD))


def rolls_of(sight: Sight, seat: Id) -> dict[str, Control]:
    """The seat's rolls by their names. The GM has everyone's."""
    state = state_for(sight, seat)
    rollers = (
        {who: f"{one.name}: " for who, one in state.cast().items()} if seat == GM else {seat: ""}
    )
    return {
        label(f"{start}{control.label}", limits.CHOICE): control
        for who, start in rollers.items()
        for row in rows_of(state, who, ROLLS)
        for control in _usable(row)
        if control.preview
    }


def menu(sight: Sight, seat: Id, key: str) -> Message:
    """One panel's buttons. Any other key gives what waits, and a button for each panel."""
    panels = [one for one in panels_of(sight, seat) if _is_worth_opening(one)]
    if panel := next((one for one in panels if one.key == key), None):
        return _listed(panel.title, panel.rows, seat)
    others = [one for one in panels if one.key != "waiting" and one.key.startswith(key)]
    opening = [Button(label(one.title, limits.BUTTON_LABEL), "menu", "", one.key) for one in others]
    waiting = [row for one in panels if one.key == "waiting" and not key for row in one.rows]
    return _listed("Waiting" if waiting else "Choose", waiting, seat, opening)


def going_on(sight: Sight, seat: Id, panel: Panel) -> Message:
    """A player's panel as it is after one of its buttons, so that they can press the next."""
    if seat == GM or panel.key in ("waiting", ROLLS):
        return Message()
    fresh = next((one for one in panels_of(sight, seat) if one.key == panel.key), None)
    return _listed(fresh.title, fresh.rows, seat) if fresh else Message()


def _is_worth_opening(panel: Panel) -> bool:
    return panel.key == "waiting" or any(map(_usable, panel.rows))


def _listed(title: str, rows: Sequence[Row], seat: Id, more: Sequence[Button] = ()) -> Message:
    buttons = buttons_for(rows, seat, named=len(rows) > 1)
    room = max(0, limits.BUTTONS - len(more))
    lines = [f"**{as_text(title)}**", *(f"- {_told(row)}" for row in rows if _is_told(row))]
    lines += ["-# The rest have no room here. `/do` takes any line."] * (len(buttons) > room)
    return Message(of_lines(lines), [*buttons[:room], *more[: limits.BUTTONS]])


def _is_told(row: Row) -> bool:
    """A row that only groups rolls needs no line."""
    return bool(row.label) and (row.line_id > 0 or not any(one.preview for one in row.controls))


def _told(row: Row) -> str:
    return as_text(" · ".join(filter(None, (row.label, row.detail, "secret" * row.is_secret))))


def buttons_for(
    rows: Iterable[Row], seat: Id, start: str = "", named: bool = False
) -> list[Button]:
    """With `named`, a label that several rows share says which row it is in."""
    pairs = list({key_of(one): (row, one) for row in rows for one in _usable(row)}.items())
    labels = [control.label for _, (_, control) in pairs]
    buttons = []
    for key, (row, control) in pairs:
        text = " ".join(filter(None, (control.label, control.detail)))
        if named and (labels.count(control.label) > 1 or not control.label[:1].isalpha()):
            text = control.title or f"{row.label}: {text}"
        if named and row.label and control.label.endswith("…"):
            text = f"{row.label}: {control.label}"
        has_a_form = any(one.kind not in ("dice", "fixed") for one in control.inputs)
        shown = label(start + text, limits.BUTTON_LABEL)
        buttons.append(Button(shown, "form" if has_a_form else "tap", seat, key))
    return buttons


def _usable(row: Row) -> list[Control]:
    return [control for control in row.controls if control.line and not control.code]


def waiting_in_public(
    sight: Sight, seats: Container[Id]
) -> Iterator[tuple[Row, str, list[Button]]]:
    """What waits for these players and for the GM: each row, whose it is, and its buttons.

    The GM's too come from the players' state, so that no secret adds or removes one.
    """
    state, theirs = sight.players.state, set[str]()
    for who, sheet in state.cast().items():
        for row in player_board.questions(sight, who):
            theirs.update(map(key_of, row.controls))
            if who in seats and (buttons := buttons_for([row], who, f"{sheet.name}: ")):
                yield row, sheet.name, buttons
    gm = state.game.say("{gm}")
    for row in gm_board.questions_in(sight.players):
        own = [one for one in buttons_for([row], GM, f"{gm}: ") if one.key not in theirs]
        if row.line_id and own:
            yield row, gm, own
