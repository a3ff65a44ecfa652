"""Listing the moves, and loading a table's own."""

from pathlib import Path
from typing import Annotated

from recorder.cli.command import argument, order, tool
from recorder.cli.desk import Desk
from recorder.cli.squad.reading import SquadLine, rollable_matches
from recorder.cli.terminal import Span, Terminal, padded
from recorder.imports.tomlfiles import read_toml
from rules import names
from rules.core.base import Id, Intent
from rules.squad.movebook import LoadMoves
from rules.squad.movefile import read_moves
from rules.squad.moves import BANDS, Move
from rules.squad.state import SquadState


@tool("moves", "moves parkour", prose_from=0)
def moves(desk: Desk, name: Annotated[str, argument("[MOVE]")] = "") -> None:
    """List the campaign's moves, or show one in full."""
    state = desk.campaign.state
    assert isinstance(state, SquadState)
    known = state.house.moves
    if name:
        found = [pair for pair in rollable_matches(state, name) if pair[1] in known]
        key = names.find(name, found or [(m.short, str(k)) for k, m in known.items()], "move")
        say_move(desk.out, known[Id(key)])
        return
    for move in known.values():
        short, stat = Span(padded(f"{move.short} ", 13), "strong"), padded(move.stat.title(), 8)
        trigger = Span(f": {move.trigger}" if move.trigger else "", "quiet")
        desk.out.say(short, stat, move.name, trigger, hang=21)


def say_move(out: Terminal, move: Move) -> None:
    out.say(Span(move.name, "strong"), f" ({move.short}) · {move.stat.title()} · {move.trigger}")
    if move.reminder:
        out.say(move.reminder, indent=2)
    for outcome, band in BANDS.items():
        result = move.result(outcome)
        chooser = "The MC picks" if result.chooser == "mc" else "Pick"
        how_many = f"up to {result.picks}" if result.optional else result.picks
        picks = f" {chooser} {how_many}:" if result.picks else ""
        text = result.text if result.text or picks else "The MC decides."
        out.say(Span(f"{band:5}", "strong"), text, picks, indent=2, hang=5)
        for number, choice in enumerate(move.choices_on(outcome), 1):
            out.say(f"{number}  {choice.text}", indent=9, hang=3)


@order("moves load our-moves.toml")
def moves_load(line: SquadLine, file: Annotated[str, argument("FILE", "A TOML file.")]) -> Intent:
    """Store a table's own moves in the campaign. One with a known name replaces that move."""
    return LoadMoves(read_moves(read_toml(file), Path(file).name))
