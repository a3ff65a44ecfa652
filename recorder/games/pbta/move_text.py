"""A move's rules, as text."""

from recorder.text.blocks import Blocks, Span, paragraph
from rules.pbta.effect_words import with_effects
from rules.pbta.game import PbtaGame
from rules.pbta.moves import Move


def move_text(game: PbtaGame, move: Move) -> Blocks:
    about = (f" ({move.short})", game.stat_label(move.stat), move.trigger)
    yield paragraph(Span(move.name, "strong"), " · ".join(filter(None, about)))
    if move.reminder:
        yield paragraph(move.reminder, indent=2)
    for outcome, band in game.scale_for(move).bands().items():
        result = move.result(outcome)
        chooser = game.say("The {gm} picks") if result.chooser == "mc" else "Pick"
        how_many = f"up to {result.picks}" if result.optional else result.picks
        picks = f" {chooser} {how_many}:" if result.picks else ""
        text = with_effects(game, result.meaning(), result.effects)
        text = text if text or picks else game.say("The {gm} decides.")
        yield paragraph(Span(f"{band:4} ", "strong"), text, picks, indent=2, hang=5)
        for number, choice in enumerate(move.choices_on(outcome), 1):
            yield paragraph(
                f"{number}  {with_effects(game, choice.text, choice.effects)}", indent=9, hang=3
            )
