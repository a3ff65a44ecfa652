"""Tapping a seat's controls as its page does."""

from itertools import count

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


def controls_of(seats, name):
    view = view_of(seats, name)
    rows = [*view["questions"], *(row for panel in view["panels"] for row in panel["rows"])]
    rows += [row for some in view.get("cards", {}).values() for row in some]
    ticks = [control for pair in view.get("ticks", ()) for control in pair]
    return [*(control for row in rows for control in row["controls"]), *view["often"], *ticks]


def labelled(seats, name, label):
    return next(one for one in controls_of(seats, name) if one["label"] == label)


def tap_of(control, chance=None):
    """As form.js makes it. With a `chance`, some inputs are changed."""
    words, values = [control["line"]], []
    for one in control.get("inputs", ()):
        is_touched = chance and chance.random() < 0.3 and one.get("words") != "--secret"
        if one["kind"] == "choice":
            words.append((chance.choice(one["options"]) if is_touched else one["options"][0])[1])
        elif one["kind"] == "switch" and (is_touched or one.get("value")):
            words.append(one["words"])
        elif one["kind"] == "text" and (is_touched or one.get("needed") or one.get("may_be_empty")):
            words.append(one["words"])
            # Once it is an alias, the same text again would be a name.
            values.append(f"{TEXT} {next(_SERIAL)}")
    return Tap(" ".join(filter(None, words)), values=tuple(values), about=control.get("about", ""))


def send(seats, name, control):
    tap = tap_of(control)
    return seats.tap(name, tap.line, values=tap.values, about=tap.about)
