"""What an amended line keeps hidden. Retyping a line without its --secret publishes nothing."""

from collections.abc import Iterable

from exports.secrecy.secrets import OPENNESS, visibilities_set_by
from rules.core.base import Id, Intent, Visibility
from rules.core.clocks import ClockChanged
from rules.core.state import AnyState
from rules.core.timeline import Beat, made_in
from rules.errors import Refusal
from rules.wording import series


def inherited(old: Beat, intent: Intent, was_unseen: bool) -> tuple[Intent, bool]:
    """The new intent, hiding what the old line hid; and whether its entry must be secret."""
    secret = old.secret or was_unseen
    made = made_in([old])
    for thing, visibility in visibilities_set_by(old.events).items():
        if visibility == "public":
            continue
        if hiding := intent.hiding(None if thing in made else thing, visibility):
            intent = hiding
        elif thing in made:
            secret = secret or visibility == "secret"
    return intent.made_aside() if secret else intent, secret


def kept_hidden(amendment: Beat, typed_secret: bool, hides_more: bool, after: AnyState) -> str:
    """The notice for an amendment that stays more secret than it was typed."""
    marked = marked_secret(after)
    things = [thing for thing in visibilities_set_by(amendment.events) if thing in marked]
    if amendment.secret and not typed_secret:
        what = "It stays secret"
    elif hides_more and things:
        seen = "secret" if marked[things[0]] == "secret" else "known by name only"
        what = f"{after.names()[things[0]]} stays {seen}"
    else:
        return ""
    return f"{what}; `reveal {amendment.line_id}` shows it to the players."


def shows_more(version: Beat, other: Beat) -> bool:
    """Whether one version of a line leaves in the open something that another hides."""
    if version.secret:
        return False
    now = visibilities_set_by(version.events)
    return other.secret or any(
        OPENNESS[now.get(thing, "public")] > OPENNESS[visibility]
        for thing, visibility in visibilities_set_by(other.events).items()
    )


def check_nothing_slips_out(amendment: Beat, before: AnyState, after: AnyState) -> None:
    """Refuse an amendment that would reveal something just by dropping the line that hid it."""
    said = visibilities_set_by(amendment.events)
    if slipped := [name for thing, name in _opened(before, after).items() if thing not in said]:
        line_id = amendment.line_id
        raise Refusal(
            f"Entry {line_id} is what keeps {series(slipped)} from the players.",
            f"`insert {line_id} LINE` adds your line beside it; `undo {line_id}` lets them see.",
        )


def check_cascade_shows_nothing(struck: Iterable[Beat], before: AnyState, after: AnyState) -> None:
    """Refuse a cascade that would strike a line which still hides something else."""
    opened = _opened(before, after)
    for line in struck:
        if slipped := [opened[t] for t in visibilities_set_by(line.events) if t in opened]:
            raise Refusal(
                f"That would strike entry {line.line_id}, which keeps {series(slipped)} from the"
                " players.",
                f"Type `undo {line.line_id}` first, and `hide` what is to stay secret.",
            )


def _opened(before: AnyState, after: AnyState) -> dict[Id, str]:
    """The things that are still there, and less secret than they were."""
    now, names = marked_secret(after), after.names()
    return {
        thing: names[thing]
        for thing, visibility in marked_secret(before).items()
        if thing in names and OPENNESS[now.get(thing, "public")] > OPENNESS[visibility]
    }


def check_can_take_secret(line: Beat) -> None:
    """Refuse to add --secret to a line that does nothing but reveal a clock."""
    if all(
        isinstance(event, ClockChanged) and event == ClockChanged(event.clock, visibility="public")
        for event in line.events
    ):
        raise Refusal(
            f"Entry {line.line_id} is what shows it to the players.",
            f"`undo {line.line_id}` hides it.",
        )


def marked_secret(state: AnyState) -> dict[Id, Visibility]:
    """The things whose own sheet or clock says that they are not public."""
    marked: dict[Id, Visibility] = dict.fromkeys(state.secret_sheets(), "secret")
    return marked | {k: c.visibility for k, c in state.clocks.items() if c.visibility != "public"}
