"""Getting ready for a session."""

from typing import Annotated

from exports.notebook.previously import last_played, next_session
from exports.notebook.previously import previously as previously_in
from exports.writing.output import file_stem
from recorder.answers.notebook import Previously
from recorder.app.commands.options import Open, Output, Paper, Replace, Templates
from recorder.app.documents import imprint_of, output_path, own_templates, renderer_for, writing
from recorder.app.other_copies import check_shows_no_lost_secret
from recorder.app.outcome import Outcome, Request
from recorder.campaign.history import edition_of
from recorder.language.command import command, file_command
from recorder.language.kinds import SESSION
from recorder.language.parameters import argument, switch


@command("previously", "previously --gm", "previously 2")
def previously(
    request: Request,
    session: Annotated[
        int | None, argument(SESSION.called("SESSION"), "The last one played, if none is given.")
    ] = None,
    gm: Annotated[bool, switch("--gm", "Add the secrets, under the part to read out.")] = False,
) -> Outcome:
    """Tell where the story stands, in half a minute to read aloud."""
    check_shows_no_lost_secret(request.campaign)
    history = request.campaign.history()
    history.session_to_tell(session)
    players, own = edition_of(history), own_templates(request.handle)
    if session is None:
        told = previously_in(players, max(1, last_played(players)), own)
    else:
        told = previously_in(players.through_session(session), session, own)
    if gm:
        from exports.notebook.prep import Prep

        secrets = Prep(edition_of(history, gm=True)).secrets(since=told.session)
        return Outcome([Previously(told, list(secrets))])
    return Outcome([Previously(told)])


@file_command("prep", "prep -o next-week.pdf", "prep -o -")
def prep(
    request: Request,
    paper: Paper = None,
    templates: Templates = None,
    output: Output = None,
    show: Open = False,
    forced: Replace = False,
) -> Outcome:
    """Print the GM's page for the next session: .pdf, .html or .md, by the file's ending.

    With -o -, the Markdown goes to the screen.
    """
    from exports.notebook.documents import prep_formats
    from exports.notebook.prep import Prep

    history = request.campaign.history()
    edition, players = edition_of(history, gm=True), edition_of(history)
    renderer = renderer_for(request.handle, templates, paper)
    number, last_time = next_session(players, renderer.own)
    formats = prep_formats(renderer, Prep(edition).sections(last_time), number, imprint_of(edition))
    path = output_path(output, f"{file_stem(edition.state.name)}-prep-{number}-gm", formats)
    what = f"the GM's prep for session {number}"
    return Outcome(follow_ups=[writing(path, what, formats, show=show, forced=forced, gm=True)])
