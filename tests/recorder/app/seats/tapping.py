"""Tapping a seat's controls as its page does."""

from itertools import count

import msgspec

from recorder.app.seats.panes import Asked, pane
from recorder.app.seats.taps import Tap
from recorder.app.seats.views import seat_view

TEXT = """He said "no" --force: it's {} a=b"""
_SERIAL = count()


def view_of(seats, name):
    return seat_view(seats.follower.look(), seats.id_of(name))


def waiting_for(seats, name):
    """Each question's label, with the labels of its controls."""
    rows = view_of(seats, name)["questions"]
    return {row["label"]: [control["label"] for control in row["controls"]] for row in rows}


def pane_of(seats, name, **query):
    """One of the GM's panes, as its template gets it."""
    sight = seats.follower.look()
    asked = Asked(seats.follower.handle.file, sight, {}, {k: str(v) for k, v in query.items()})
    made = pane(name, asked)
    assert sight.gm_view.render("live/pane.html.j2", pane=made)
    return msgspec.to_builtins(made)


def controls_in(view):
    """Every control in a view, however deep."""
    if isinstance(view, dict) and {"label", "line"} <= view.keys():
        yield view
    elif isinstance(view, dict | list | tuple):
        for part in view.values() if isinstance(view, dict) else view:
            yield from controls_in(part)


def controls_of(seats, name):
    """The controls that send a line. The GM's include those of the menu and of every sheet."""
    views = [view_of(seats, name)]
    if name == "gm":
        state = seats.table.state
        views.append(pane_of(seats, "more"))
        views += (pane_of(seats, "clock", who=key) for key in list(state.clocks)[:2])
        sheets = [key for key in state.sheets() if key != "house"]
        views += (pane_of(seats, "sheet", who=key) for key in (*sheets[:2], *sheets[-4:]))
    return [control for control in controls_in(views) if control["line"]]


def labelled(seats, name, label):
    return next(one for one in controls_of(seats, name) if one["label"] == label)


def tap_of(control, chance=None):
    """As form.js makes it. With a `chance`, some inputs are changed."""
    words, values = [control["line"]], []
    for one in (inputs := control.get("inputs", ())):
        is_touched = chance and chance.random() < 0.3
        if one["kind"] == "choice":
            start = next((o for o in one["options"] if o[1] == one.get("value", "")), None)
            options = one["options"]
            words.append((chance.choice(options) if is_touched else start or options[0])[1])
        elif one["kind"] == "fixed" or (
            one["kind"] == "switch" and (is_touched or one.get("value"))
        ):
            words.append(one["words"])
        elif one["kind"] == "number" and (is_touched or not one.get("edits")):
            number = min(int(one["value"]) + bool(is_touched), one["limits"][1])
            words.append(one["words"].format(f"{number:+}" if one.get("signed") else number))
        elif one["kind"] == "text" and one.get("value") and not (is_touched or one.get("edits")):
            words.append(one["words"])
            values.append(one["value"])
        elif one["kind"] == "text" and (is_touched or one.get("needed") or len(inputs) == 1):
            words.append(one["words"])
            # Once it is an alias, the same text again would be a name.
            values.append(f"{TEXT} {next(_SERIAL)}")
    words += ["--secret"] * control.get("is_secret", False)
    return Tap(" ".join(filter(None, words)), values=tuple(values), about=control.get("about", ""))


def send(seats, name, control):
    tap = tap_of(control)
    return seats.tap(name, tap.line, values=tap.values, about=tap.about)
