"""Searching the sheets and the story."""

from typing import Annotated

from exports.notebook.cards import Notebook
from exports.notebook.finding import Query, in_sheets, in_story
from exports.notebook.passages import passages
from recorder.answers.notebook import Found
from recorder.app.commands.options import WantsJson
from recorder.app.outcome import Outcome
from recorder.app.request import Request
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
    story = in_story(query, passages(history.story, history.sessions, history.names), notebook)
    # The line that wrote on a sheet adds nothing to that sheet's own hit.
    hit = {sheet.key for sheet in sheets}
    lines = [passage for passage in story if passage.edited not in hit]
    return Outcome([Found(words, sheets, lines, everything).or_json(as_json)])
