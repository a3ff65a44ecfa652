"""The seats, in words."""

from recorder.app.reports import AlreadyRecorded, Seats
from recorder.text.blocks import Blocks, Span, Verbatim, paragraph


def seats_text(seats: Seats) -> Blocks:
    rows = [*seats.players.items(), *([("The GM", seats.gm)] if seats.gm else [])]
    if seats.is_new:
        yield paragraph("The old link is shut out. This is the new one:")
    for name, path in rows:
        yield paragraph(Span(name, "strong"))
        yield Verbatim(f"  {seats.address}{path}\n")  # A wrapped link could not be copied.
    if not seats.address:
        yield paragraph("`serve --seats --lan` opens them, and gives the start of each link.")
    elif rows[1:]:
        yield paragraph("`seats WHO` shows one as a QR code. The GM's has every secret.")


def already_recorded_text(repeat: AlreadyRecorded) -> Blocks:
    yield paragraph(Span(f"#{repeat.number} ", "strong"), "That is recorded.")
