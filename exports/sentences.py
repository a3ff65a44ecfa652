"""One line of the timeline in a plain sentence, for a seat's lists."""

import re
from collections.abc import Sequence

from rules.core.base import CREW, HOUSE, Event, Id, Names
from rules.core.fields import FieldSet, ItemListed, ItemUnlisted
from rules.core.prose import TextAdded
from rules.core.rolls import Thrown
from rules.core.waiting import WaitEnded
from rules.wording import capital, ended, shortened

_MOST_PARTS = 4
_LONGEST_VALUE = 80


def sentence(events: Sequence[Event], names: Names) -> str:
    if not events:
        return "It came to nothing."
    headline, *others = events
    # What only counts, or only edits, is worth saying if the line has nothing else.
    is_a_list = headline.only_counts or headline.is_an_edit
    others = [one for one in others if not isinstance(one, Thrown) or one.who]
    told = (one for one in others if is_a_list or not (one.only_counts or one.is_an_edit))
    parts = list(dict.fromkeys(filter(None, (_told(one, names) for one in (headline, *told)))))
    if not parts:
        # A stored tag says what happened, as in "armor.used/1".
        what = re.sub("[.-]", " ", str(headline.__struct_config__.tag).partition("/")[0])
        return f"{_owner(next(headline.ids(), CREW), names)}: {what}."
    more = " And more." if parts[_MOST_PARTS:] else ""
    return " ".join(ended(capital(part)) for part in parts[:_MOST_PARTS]) + more


def without_answered(text: str, events: Sequence[Event]) -> str:
    """The text without the numbers of the entries that these events answer.

    The seats and Discord show none, since a gap in them would tell of a secret.
    """
    answered = "|".join(str(event.answers()) for event in events)
    return re.sub(rf" (?:in|of) #(?:{answered})\b", "", text)


def _told(event: Event, names: Names) -> str:
    if isinstance(event, Thrown):
        return _thrown(event, names)
    if isinstance(event, WaitEnded):
        return "An earlier entry needs no more answers"
    if text := event.tell(names):
        text = without_answered(text, [event])
        return text.replace(" · ", ", " if ": " in text else ": ", 1).replace(" · ", ", ")
    return _edited(event, names)


def _thrown(throw: Thrown, names: Names) -> str:
    subject, *rest = throw.heading(names)
    if rest and throw.who and subject == names[throw.who]:
        subject = f"{subject} rolls {rest.pop(0)}"
    details = f" ({', '.join(rest)})" if rest else ""
    return f"{subject}{details}: {throw.verdict()}"


def _edited(event: Event, names: Names) -> str:
    if not isinstance(event, FieldSet | ItemListed | ItemUnlisted | TextAdded):
        return ""
    owner, field = _owner(event.who, names), " ".join(event.path).replace("_", " ")
    field = field.removeprefix("own ").removeprefix("actions ").removeprefix("stats ")
    if isinstance(event, TextAdded):
        return f"{owner}, added to the {field}: {shortened(event.text, _LONGEST_VALUE)}"
    if not isinstance(event, FieldSet):
        does = "gains" if isinstance(event, ItemListed) else "loses"
        return f"{owner} {does} {shortened(event.item, _LONGEST_VALUE)} ({field})"
    if event.path == ("secret",):
        return f"{owner} is {'hidden from' if event.value else 'revealed to'} the players"
    value = ", ".join(map(str, event.value)) if isinstance(event.value, tuple) else event.value
    value = {True: "yes", False: "no"}[value] if isinstance(value, bool) else value
    shown = shortened(names.get(Id(str(value)), str(value)), _LONGEST_VALUE)
    return f"{owner}: {field} is now {shown or 'empty'}"


def _owner(who: Id, names: Names) -> str:
    return {CREW: names.game.say("The {crew}"), HOUSE: "The house rules"}.get(who) or names[who]
