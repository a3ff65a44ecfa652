"""Listing the moves, and loading a table's own."""

from pathlib import Path
from typing import Annotated

from recorder.games.pbta.kinds import MOVE, PbtaContext
from recorder.games.pbta.move_text import move_text
from recorder.imports.tomlfiles import read_toml
from recorder.language.command import play_command, reference_command
from recorder.language.kinds import FILE_NAME
from recorder.language.parameters import argument
from recorder.text.blocks import Blocks, Span, paragraph
from recorder.text.widths import padded
from rules.core.base import Id, Intent
from rules.pbta.movebook import LoadMoves
from rules.pbta.movefile import read_moves


@reference_command("moves", "moves parkour")
def moves(context: PbtaContext, wanted: Annotated[Id | None, argument(MOVE)] = None) -> Blocks:
    """List the campaign's moves, or show one in full."""
    if wanted:
        yield from move_text(context.state.game, context.state.move(wanted))
        return
    if not context.state.house.moves:
        yield paragraph(
            "The game has no moves, so a roll names a stat. `moves load FILE` adds some."
        )
    for move in context.state.house.moves.values():
        short, stat = (
            Span(padded(f"{move.short} ", 13), "strong"),
            padded(f"{context.state.game.stat_label(move.stat)} ", 8),
        )
        trigger = Span(f": {move.trigger}" if move.trigger else "", "quiet")
        yield paragraph(short, stat, move.name, trigger, hang=21)


@play_command("moves load our-moves.toml", reads_a_file=True, seat="host")
def moves_load(
    context: PbtaContext, file: Annotated[str, argument(FILE_NAME, "A TOML file.")]
) -> Intent:
    """Store a table's own moves in the campaign. One with a known name replaces that move."""
    return LoadMoves(read_moves(read_toml(file), Path(file).name, context.state.game))
