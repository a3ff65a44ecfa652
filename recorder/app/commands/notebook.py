"""Listing the notebook and the clocks, and searching the notebook and the timeline."""

from typing import Annotated

from exports.notebook.cards import Kind, Notebook
from exports.notebook.finding import Query, in_sheets, in_timeline
from exports.notebook.passages import passages
from recorder.answers.notebook import CardList, Found
from recorder.answers.state import ClockList
from recorder.app.commands.options import WantsJson
from recorder.app.outcome import Outcome, Request
from recorder.language.command import command
from recorder.language.kinds import text
from recorder.language.parameters import argument, switch

_WORDS = text("WORDS", "search")


@command("find dock master", "find crate session 1", "find vane --json")
def find(
    request: Request,
    words: Annotated[str, argument(_WORDS, "In any order. With `session N`, only there.")],
    everything: Annotated[bool, switch("--all", "List every line, however many.")] = False,
    as_json: WantsJson = False,
) -> Outcome:
    """Find words on the sheets and in the story, secrets included."""
    campaign, query = request.campaign, Query(words)
    history = campaign.history()
    if query.session is not None and query.session != history.state.coming_session:
        history.check_session(query.session)
    notebook = Notebook(history.state, gm=True)
    sheets = list(in_sheets(query, notebook))
    timeline = in_timeline(
        query, passages(history.timeline, history.sessions, history.names), notebook
    )
    # Leave out a line that edited a sheet if that sheet is already among the results.
    hit = {sheet.key for sheet in sheets}
    lines = [passage for passage in timeline if passage.edited not in hit]
    return Outcome([Found(words, sheets, lines, everything).or_json(as_json)])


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
