"""Several sheets brought in from elsewhere, as one entry."""

from rules.core.base import Intent
from rules.core.ruling import AnyRuling
from rules.core.sheets import AddCharacter, SetFields


class ImportSheets(Intent, frozen=True, tag="import/1"):
    changes: tuple[SetFields, ...] = ()
    characters: tuple[AddCharacter, ...] = ()
    later_changes: tuple[SetFields, ...] = ()
    """Changes that are made after the characters are added, so that they can name them."""

    def is_empty(self) -> bool:
        return not self.steps()

    def steps(self) -> tuple[Intent, ...]:
        return (*self.changes, *self.characters, *self.later_changes)

    def decide(self, ruling: AnyRuling) -> None:
        ruling.decide_in_turn(self.steps())


class RememberForm(Intent, frozen=True, tag="form.remember/1"):
    """A step that changes nothing. It says what an import took, in case the form is sent again."""

    boxes: tuple[str, ...] = ()
    """A digest of each box and its value."""
    made: dict[str, str] = {}
    """The id of what a box added, by that box's digest."""

    def decide(self, ruling: AnyRuling) -> None:
        pass


KINDS = (ImportSheets, RememberForm)
