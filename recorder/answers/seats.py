"""The seats, in words."""

from collections.abc import Mapping
from typing import Any

from recorder.answers.report import JsonReport, Report
from recorder.text.blocks import Blocks, Span, Verbatim, paragraph
from rules.names import key_of


class Seats(JsonReport, frozen=True):
    address: str
    """The address at which the seats were last served, or empty if they never were."""
    gm: str
    players: Mapping[str, str]
    """The path of each player's link, by their character's name."""
    is_new: bool = False
    join: str = ""
    """The path of the link on which players claim a seat, while that is open."""

    def text(self, width: int | None) -> Blocks:
        rows = [*self.players.items(), *([("The GM", self.gm)] if self.gm else [])]
        rows += [("For anyone to join, until `seats close`", self.join)] if self.join else []
        if self.is_new:
            yield paragraph("The old link is shut out. This is the new one:")
        for name, path in rows:
            yield paragraph(Span(name, "strong"))
            yield Verbatim(f"  {self.address}{path}\n")  # A wrapped link could not be copied.
        if not self.address:
            yield paragraph("`serve --seats --lan` opens them, and gives the start of each link.")
        elif rows[1:]:
            yield paragraph("`seats WHO` shows one as a QR code. The GM's has every secret.")

    def json(self) -> Any:
        players = {key_of(name): path for name, path in self.players.items()}
        return {"gm": self.gm, "players": players} | ({"join": self.join} if self.join else {})


class JoiningClosed(Report, frozen=True):
    def text(self, width: int | None) -> Blocks:
        yield paragraph("The link for joining is closed. Each player keeps their seat.")


class AlreadyRecorded(Report, frozen=True):
    """The answer to a retry of a seat's line that was already recorded."""

    number: int

    def text(self, width: int | None) -> Blocks:
        yield paragraph(Span(f"#{self.number} ", "strong"), "That is recorded.")
