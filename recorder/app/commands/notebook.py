"""The notebook's lists."""

from typing import Annotated

from exports.notebook.cards import Kind, Notebook
from recorder.answers.notebook import CardList
from recorder.answers.state import ClockList
from recorder.app.commands.options import WantsJson
from recorder.app.outcome import Outcome
from recorder.app.request import Request
from recorder.language.command import command
from recorder.language.parameters import switch


@command("npcs")
def npcs(request: Request, as_json: WantsJson = False) -> Outcome:
    """List the NPCs, by faction."""
    return _listed(request, "npc", as_json)


@command("places")
def places(request: Request, as_json: WantsJson = False) -> Outcome:
    """List the places, with who is there."""
    return _listed(request, "place", as_json)


@command("factions")
def factions(request: Request, as_json: WantsJson = False) -> Outcome:
    """List the factions, with their standing and their clocks."""
    return _listed(request, "faction", as_json)


@command("threads", "threads --all")
def threads(
    request: Request,
    everything: Annotated[bool, switch("--all", "The closed ones too.")] = False,
    as_json: WantsJson = False,
) -> Outcome:
    """List the open threads."""
    return _listed(request, "thread", as_json, with_closed=everything)


@command("clocks")
def clocks(request: Request, as_json: WantsJson = False) -> Outcome:
    """List the clocks, by whose they are."""
    return Outcome([ClockList(request.campaign.state).or_json(as_json)])


def _listed(request: Request, kind: Kind, as_json: bool, *, with_closed: bool = False) -> Outcome:
    notebook = Notebook(request.campaign.state, gm=True)
    cards = [card for card in notebook.of_kind(kind) if with_closed or "closed" not in card.flags]
    report = CardList(kind, cards, notebook.uncarded if kind == "npc" else {})
    return Outcome([report.or_json(as_json)])
