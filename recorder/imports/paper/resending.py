"""What earlier imports took from a form, so that sending it again does not undo later play."""

from collections.abc import Iterable
from hashlib import sha256

from recorder.campaign.history import History
from recorder.imports.paper.returned import Returned
from recorder.store.entries import codec_for
from rules.core.base import Id
from rules.core.importing import RememberForm

_DIGITS = 12
_ITS_TAG = str(RememberForm.__struct_config__.tag).encode()


def remembered(history: History) -> RememberForm:
    """Everything that the standing imports took. An import that was undone does not count."""
    codec = codec_for(history.rules.key)
    imports = (entry for entry in history.timeline if _ITS_TAG in bytes(entry.intent))
    steps = [step for entry in imports for step in codec.intent(entry).parts()]
    forms = [step for step in steps if isinstance(step, RememberForm)]
    return RememberForm(
        tuple(box for form in forms for box in form.boxes),
        {box: made for form in forms for box, made in form.made.items()},
    )


class Sending:
    """One sheet as it has come back this time."""

    def __init__(self, sheet: Returned, earlier: RememberForm) -> None:
        self.origin, self.filled = sheet.origin, sheet.filled
        # Every copy of a blank has the same stamp, so the name that is written on it counts too.
        name = "" if sheet.origin.campaign else sheet.filled.said_in("Name")
        self._key = sha256(f"{sheet.stamp}\n{name}".encode()).hexdigest()
        self._made_earlier = earlier.made
        self._made: dict[str, str] = {}
        taken = set(earlier.boxes)
        changed = sheet.filled.boxes_changed_from(sheet.printed)
        old = {box: value for box, value in changed.items() if self._digest(box, value) in taken}
        self._news = {box: value for box, value in changed.items() if box not in old}
        self.printed = sheet.printed.with_values(old)
        """The sheet as printed, with the changes that an earlier import took."""
        self.is_repeated = bool(old)

    def made_earlier(self, label: str) -> Id | None:
        made = self._made_earlier.get(self._digest(label, self.filled.said_in(label)))
        return Id(made) if made else None

    def note_made(self, label: str, made: Id) -> None:
        self._made[self._digest(label, self.filled.said_in(label))] = made

    def to_remember(self, left_out: Iterable[str]) -> RememberForm:
        taken = sorted(self._news.keys() - set(left_out))
        return RememberForm(tuple(self._digest(box, self._news[box]) for box in taken), self._made)

    def _digest(self, box: str, value: str) -> str:
        text = f"{self._key}\n{box}\n{value}"
        return sha256(text.encode(errors="replace")).hexdigest()[:_DIGITS]
