"""Taking what was changed on one sheet, without undoing what has been played since.

Each value is known three times: as it was printed, as it came back, and as the campaign holds it.

    printed   came back   held
    2         2           anything   the paper says nothing new
    2         3           2          it becomes 3
    2         3           3          it is there already
    2         3           4          a conflict: it is listed, and stays 4
"""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import Any, Generic, Literal, TypeVar, cast

from recorder.imports.paper.filling import Filling, tidied
from recorder.imports.paper.resending import Sending
from recorder.imports.paper.trial import Trial
from recorder.imports.report import TooMuchWork, clipped
from rules.core.base import Id, Intent
from rules.core.editing import field_named
from rules.core.fields import Edit
from rules.core.importing import RememberForm
from rules.core.sheets import SetFields
from rules.core.state import AnyState
from rules.errors import Missing, Problem, Refusal
from rules.names import is_mentioned

S = TypeVar("S", bound=AnyState)
T = TypeVar("T")

_LONGEST_QUOTE = 300
_KEPT_SECRET = (
    "a secret line has changed it, and an import is public. Use `set` with --secret instead."
)


class Merge(Generic[S]):
    def __init__(self, trial: Trial, sheet: Sending, public: Callable[[], AnyState]) -> None:
        """`public` gives the state that the players know."""
        self.trial = trial
        self.origin = sheet.origin
        self.printed, self.filled = sheet.printed, sheet.filled
        self.title = sheet.origin.title
        self.is_blank = not sheet.origin.campaign and not sheet.is_repeated
        self.before: S = self.state
        """The state before this sheet's changes, since one field can fill in others."""
        self._sheet = sheet
        self._public = public
        self._at_start = self.state
        self._boxes_at: dict[str, list[str]] = {}
        self._left_out: set[str] = set()
        """The parts of the form whose changes were not taken."""

    @property
    def state(self) -> S:
        return cast(S, self.trial.state)

    def value(
        self,
        label: str,
        who: Id,
        read: Callable[[Filling], T],
        held: Callable[[S], T],
        write: Callable[[T], Iterable[Intent]],
    ) -> None:
        """Merge one value. `who` is the sheet or the clock that holds it."""
        with self.listing_problems(label):
            was, new = read(self.printed), read(self.filled)
            # What a blank has printed on it, such as a playbook's dots, counts as filled in.
            if (new == was and not (self.is_blank and new)) or new == held(self.state):
                return
            now = held(self.before)
            if now != was and (now or not self.is_blank):
                self.conflict(label, was, new, now)
            else:
                self.check_not_secret(who, lambda public: held(public) == now)
                self.check_no_secret_in(who, str(new))
                self.take(label, write(new))

    def text(self, label: str, who: Id, field: str) -> None:
        self.value(
            label,
            who,
            lambda sheet: sheet.prose(label),
            lambda state: tidied(str(reading(state, who, field))),
            lambda text: [edit(who, field, text)],
        )

    def number(self, label: str, who: Id, field: str) -> None:
        self.value(
            label,
            who,
            lambda sheet: sheet.number(label),
            lambda state: reading(state, who, field) or 0,
            lambda number: [edit(who, field, str(number))],
        )

    def worked_out(self, label: str, held: int | str, why: str) -> None:
        """Check a box that is worked out from others, and report a change that disagrees.

        Call this after merging those others.
        """
        read = Filling.number if isinstance(held, int) else Filling.text
        with self.listing_problems(label):
            if read(self.filled, label) not in (read(self.printed, label), held):
                raise Refusal(f"it stays {_quoted(held)}, since {why}.")

    def add(self, label: str, intent: Intent) -> Id:
        """Add the thing that a box names, such as a character, and return its id."""
        if made := self._sheet.made_earlier(label):
            return made
        made = self.trial.make(intent)
        self._sheet.note_made(label, made)
        self.before = self.state
        return made

    def take(self, label: str, intents: Iterable[Intent]) -> None:
        for intent in intents:
            self.trial.take(self.where(label), intent)

    def keeping(self, who: Id, fields: Iterable[str], intent: Intent) -> Iterator[Intent]:
        """Yield the intent, then restore any of `fields` that it overwrote, unless all were 0."""
        held = {field: reading(self.state, who, field) for field in fields}
        yield intent
        for field, number in held.items() if any(held.values()) else ():
            if reading(self.state, who, field) != number:
                yield edit(who, field, str(number))

    def conflict(self, label: str, was: object, new: object, now: object) -> None:
        self._left_out.add(self.where(label))
        other = (
            "in play or on another sheet" if self._at_start is not self.trial.start else "in play"
        )
        told = f"{_quoted(was)} became {_quoted(new)} on the sheet, and {_quoted(now)} {other}"
        self.trial.conflicts.append(f"{self.where(label)}: {told}.")

    def check_not_secret(self, who: Id, is_public: Callable[[S], bool]) -> None:
        """Refuse to edit a secret value from the GM's copy, since the import would publish it."""
        if self.origin.gm and who in self.before.touched_in_secret:
            try:
                if is_public(cast(S, self._public())):
                    return
            except Missing:
                pass
            raise Refusal(_KEPT_SECRET)

    def check_no_secret_in(self, who: Id, written: str) -> None:
        """Refuse text that copies a secret from the GM's copy into another box."""
        if self.origin.gm and who in self.before.touched_in_secret:
            hidden = _texts_of(self.before, who) - _texts_of(self._public(), who)
            if any(is_mentioned(secret, written) for secret in hidden):
                raise Refusal(_KEPT_SECRET)

    def finish(self) -> RememberForm:
        """List the changes that nothing has read. Returns the step that remembers those taken."""
        self._left_out |= self.trial.try_again()
        for label, said in self.filled.changed_from(self.printed, unread=True).items():
            why = f"crewlog has no place for it. It says {_quoted(said)}."
            self.leave_out(label, why)
        boxes = (box for where in self._left_out for box in self._boxes_at.get(where, ()))
        return self._sheet.to_remember(boxes)

    def leave_out(self, label: str, why: str) -> None:
        self._left_out.add(self.where(label))
        self.trial.report.leave_out(self.where(label), why)

    def where(self, label: str) -> str:
        return clipped(f"{self.title} · {label}", _LONGEST_QUOTE)

    @contextmanager
    def listing_problems(self, label: str, boxes: Iterable[str] = ()) -> Iterator[None]:
        """Report a problem in this block instead of raising it.

        The problem applies to the boxes that are read in the block, and to `boxes`.
        """
        first = len(self.filled.boxes_read)
        try:
            yield
        except TooMuchWork:
            raise
        except Missing:
            self.leave_out(label, "it is no longer in the campaign.")
        except Problem as problem:
            self.leave_out(label, problem.message)
        read = self._boxes_at.setdefault(self.where(label), [])
        read += (*boxes, *self.filled.boxes_read[first:])


def edit(who: Id, field: str, text: str, sign: Literal["=", "+=", "-="] = "=") -> SetFields:
    return SetFields(who, (Edit(field, text, sign),))


def reading(state: AnyState, who: Id, field: str) -> Any:
    sheet = state.sheet(who)
    return field_named(sheet, field, state).read(sheet)


def _texts_of(state: AnyState, who: Id) -> set[str]:
    sheet = state.sheets().get(who)
    readings = state.readings(sheet, state.names()).values() if sheet else ()
    items = (item for said in readings for item in (said if isinstance(said, tuple) else (said,)))
    return {item for item in items if isinstance(item, str) and item not in ("", "yes", "no")}


def _quoted(value: object) -> str:
    if isinstance(value, bool):
        return "ticked" if value else "not ticked"
    if isinstance(value, tuple):
        value = ", ".join(str(part) if part is not True else "ticked" for part in value if part)
    if isinstance(value, str):
        return f"“{clipped(' '.join(value.split()), _LONGEST_QUOTE)}”" if value else "nothing"
    return str(value)
