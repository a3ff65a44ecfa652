"""The moments that have no story yet."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

import msgspec

from recorder.answers.report import JsonReport
from recorder.text.blocks import Block, Blocks, Span, paragraph
from rules.wording import count

if TYPE_CHECKING:
    from exports.recap.untold import Untold


class Retelling(JsonReport, frozen=True):
    session: int
    moments: Sequence["Untold"]
    asks: bool
    """Whether the prompt goes on to ask for each, so that they need no list."""

    def text(self, width: int | None) -> Blocks:
        if not self.moments:
            yield paragraph(f"Every moment that matters in session {self.session} has its story.")
            return
        lacking = count(len(self.moments), "moment has", "moments have")
        yield paragraph(f"In session {self.session}, {lacking} no story yet.")
        if self.asks:
            hint = (
                "Give each a few words, such as: splices the lock. Enter skips, and Ctrl-C stops."
            )
        else:
            yield from map(asking_about, self.moments)
            hint = f"`amend {self.moments[0].entry}: splices the lock` gives one its words."
        yield paragraph(Span(hint, "quiet"))

    def json(self) -> Any:
        return msgspec.to_builtins(self.moments)


def asking_about(moment: "Untold") -> Block:
    where = f" ({moment.scene})" if moment.scene else ""
    marks = (Span(where, "quiet"), Span(" (secret)" if moment.secret else "", "mixed"))
    return paragraph(Span(f"#{moment.entry} ", "strong"), moment.text, *marks, hang=4)
