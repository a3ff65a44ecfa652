"""A move's rules, as text."""

from recorder.text.blocks import Blocks, Span, paragraph
from rules.squad.moves import BANDS, Move


def move_text(move: Move) -> Blocks:
    yield paragraph(
        Span(move.name, "strong"), f" ({move.short}) · {move.stat.title()} · {move.trigger}"
    )
    if move.reminder:
        yield paragraph(move.reminder, indent=2)
    for outcome, band in BANDS.items():
        result = move.result(outcome)
        chooser = "The MC picks" if result.chooser == "mc" else "Pick"
        how_many = f"up to {result.picks}" if result.optional else result.picks
        picks = f" {chooser} {how_many}:" if result.picks else ""
        text = result.text if result.text or picks else "The MC decides."
        yield paragraph(Span(f"{band:5}", "strong"), text, picks, indent=2, hang=5)
        for number, choice in enumerate(move.choices_on(outcome), 1):
            yield paragraph(f"{number}  {choice.text}", indent=9, hang=3)
