"""What an amended line keeps hidden. Retyping a line without its --secret publishes nothing."""

from exports.secrecy.secrets import OPENNESS, visibilities_set_by
from rules.core.base import Id, Intent, Visibility
from rules.core.clocks import ClockChanged
from rules.core.state import AnyState
from rules.core.story import Beat, made_in
from rules.errors import Refusal
from rules.wording import series


def inherited(old: Beat, intent: Intent) -> tuple[Intent, bool]:
    """The new intent, hiding what the old line hid; and whether its entry must be secret."""
    secret = old.secret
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
    """What to say of an amendment that is more secret than its line said."""
    marked = marked_secret(after)
    things = [thing for thing in visibilities_set_by(amendment.events) if thing in marked]
    if amendment.secret and not typed_secret:
        what = "It stays secret"
    elif hides_more and things:
        seen = "secret" if marked[things[0]] == "secret" else "known by name only"
        what = f"{after.names()[things[0]]} stays {seen}"
    else:
        return ""
    return f"{what}; `reveal {amendment.place}` shows it to the players."


def check_nothing_slips_out(amendment: Beat, before: AnyState, after: AnyState) -> None:
    """Refuse an amendment that takes away the only line that hid something, and says nothing."""
    was, now = marked_secret(before), marked_secret(after)
    names, said = after.names(), visibilities_set_by(amendment.events)
    slipped = [
        names[thing]
        for thing, visibility in was.items()
        if thing in names
        and thing not in said
        and OPENNESS[now.get(thing, "public")] > OPENNESS[visibility]
    ]
    if slipped:
        place = amendment.place
        raise Refusal(
            f"Entry {place} is what keeps {series(slipped)} from the players.",
            f"`insert {place} LINE` adds your line beside it; `undo {place}` lets them see.",
        )


def check_can_take_secret(line: Beat) -> None:
    """Refuse to add --secret to a line that does nothing but reveal a clock."""
    if all(
        isinstance(event, ClockChanged) and event == ClockChanged(event.clock, visibility="public")
        for event in line.events
    ):
        raise Refusal(
            f"Entry {line.place} is what shows it to the players.", f"`undo {line.place}` hides it."
        )


def marked_secret(state: AnyState) -> dict[Id, Visibility]:
    """The things whose own sheet or dial says that they are not public."""
    marked: dict[Id, Visibility] = {
        who: "secret" for who, sheet in state.sheets().items() if sheet.secret
    }
    return marked | {k: c.visibility for k, c in state.clocks.items() if c.visibility != "public"}
