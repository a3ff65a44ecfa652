"""The commands that print documents, with `templates` and `doctor`.

Slow libraries are imported only when they are used.
"""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from exports.writing.output import file_stem
from recorder.answers.files import TemplatesWritten
from recorder.app.commands.options import (
    FOLDER,
    GAMES,
    At,
    AtSession,
    GameOption,
    Gm,
    Open,
    Output,
    Paper,
    Replace,
    Templates,
    check_one_moment,
)
from recorder.app.documents import (
    gm_suffix,
    imprint_of,
    origins_of,
    output_path,
    renderer_for,
    templates_beside,
    whose,
    writing,
)
from recorder.app.outcome import Outcome, Request
from recorder.campaign.appendix import corrections_by_session
from recorder.campaign.history import edition_of
from recorder.files.locating import NoCampaign
from recorder.imports.game_files import game_named, names_a_game_file
from recorder.language import suggestions
from recorder.language.command import file_command
from recorder.language.kinds import (
    text,
    word,
)
from recorder.language.parameters import argument, option, switch
from rules.core.game import Game
from rules.core.state import AnyState
from rules.engines import starting_state
from rules.errors import NotUnderstood, Problem, Refusal

if TYPE_CHECKING:
    from exports.edition import Edition
    from exports.notebook.cards import Card
    from exports.templating.rendering import Renderer

_WHOSE = (
    "Any name, crew or clocks; or for cards, npcs, places, factions or threads."
    " A blank may be a playbook, a type of crew, or all."
)


@file_command("doctor")
def doctor(request: Request) -> Outcome:
    """Say which printer makes PDFs here, try it, and say what to install if none can."""
    from recorder.app.checkup import check_up

    found = check_up()
    return Outcome([found], check_failed=not found.ok)


def _sheets_and_blanks(cursor: suggestions.AnyCursor) -> list[suggestions.Suggestion]:
    return [*suggestions.sheets(cursor.state), *suggestions.plain(cursor.state.game.books())]


# The name is kept as typed, since a blank sheet belongs to no campaign.
_SHEET = text("WHO", "name").suggesting(_sheets_and_blanks)


@file_command(
    "sheet",
    "sheet kira --fillable -o kira.pdf",
    "sheet crew --session 2 --paper letter",
    "sheet pilot --blank --game sv",
)
def sheet(
    request: Request,
    who: Annotated[
        str | None,
        argument(_SHEET, _WHOSE),
    ] = None,
    blank: Annotated[bool, switch("--blank", "An empty sheet, for a pencil.")] = False,
    game: GameOption = None,
    fillable: Annotated[bool, switch("--fillable", "With form fields to type in.")] = False,
    full: Annotated[bool, switch("--full", "An NPC's whole sheet, and not their card.")] = False,
    at: At = None,
    session: AtSession = None,
    gm: Gm = False,
    paper: Paper = None,
    templates: Templates = None,
    output: Output = None,
    show: Open = False,
    forced: Replace = False,
) -> Outcome:
    """Print a sheet, or with no name everyone's: .pdf or .html, by the file's ending."""
    from exports.documents import Imprint, printable, sheets_job
    from recorder.app import sheet_choice

    if blank:
        if at is not None or session is not None:
            raise NotUnderstood(
                "A blank sheet is of no moment in the log.", "Drop --at or --session."
            )
        state = _rules_in_play(request, game)
        rules = state.game
        sheets, kind = sheet_choice.blanks(state, who)
        imprint, stem = Imprint(rules.title), f"{rules.key}-blank-{file_stem(kind)}"
        what = "every blank sheet" if sheets[1:] else f"a blank {kind} sheet"
        source = None
    else:
        _check_game(request, game)
        check_one_moment(at, session)
        choice = sheet_choice.Choice(request.campaign, who, at, session, gm=gm)
        edition = choice.edition
        if not (fillable or full) and (cards := choice.cards()):
            renderer = renderer_for(request.handle, templates, paper)
            return _cards(renderer, edition, *cards, output, show=show, forced=forced)
        sheets = choice.sheets(as_a_form=fillable)
        imprint, subject = imprint_of(edition), sheets[0].title if who else "sheets"
        stem = f"{file_stem(imprint.campaign)}-{file_stem(subject)}{gm_suffix(gm)}"
        what = f"the sheet for {subject}" if who else "the table's sheets"
        rules, source = edition.state.game, (request.campaign, edition)
    renderer = renderer_for(request.handle, templates, paper, fillable=fillable)
    origins = origins_of(rules, sheets, source) if fillable else ()
    formats = printable(renderer, sheets_job(renderer, sheets, imprint, origins))
    if fillable:  # HTML has no form that could be saved.
        formats, stem = {".pdf": formats[".pdf"]}, f"{stem}-fillable"
    path = output_path(output, stem, formats)
    write = writing(path, what, formats, long=len(sheets) > 1, show=show, forced=forced, gm=gm)
    return Outcome(follow_ups=[write])


@file_command("book", "book --gm -o secrets.pdf", "book --sessions 1-20")
def book(
    request: Request,
    sessions: Annotated[
        str | None, option("--sessions", word("A-B"), "One volume: only these sessions.")
    ] = None,
    gm: Gm = False,
    paper: Paper = None,
    templates: Templates = None,
    output: Output = None,
    show: Open = False,
    forced: Replace = False,
) -> Outcome:
    """Print the whole campaign: every recap, each character's page, and a who's who."""
    from exports.book.job import book_job
    from exports.book.volumes import check_size, span_of
    from exports.documents import printable

    entries, state = request.campaign.present()
    played = range(1, state.session + 1)
    volume = None if sessions is None else _volume(sessions, played)
    if volume is None or volume == played:
        check_size(played, entries)  # Check early, since reading the whole log is slow.
    history = request.campaign.history()
    edition, renderer = edition_of(history, gm=gm), renderer_for(request.handle, templates, paper)
    stem, what = f"{file_stem(edition.state.name)}-book", f"{whose(gm)} book"
    if volume:
        check_size(volume, sum(session in volume for session in history.sessions))
        if volume[-1] != played[-1]:
            edition = edition.through_session(volume[-1])
        stem, what = f"{stem}-{span_of(volume)}", f"{what} of sessions {span_of(volume)}"
    corrections = corrections_by_session(history) if gm else None
    job = book_job(renderer, edition, imprint_of(edition), corrections, volume)
    formats = printable(renderer, job)
    path = output_path(output, stem + gm_suffix(gm), formats)
    return Outcome(
        follow_ups=[writing(path, what, formats, long=True, show=show, forced=forced, gm=gm)]
    )


@file_command("reference", "reference --game squad -o moves.pdf")
def reference(
    request: Request,
    game: GameOption = None,
    paper: Paper = None,
    templates: Templates = None,
    output: Output = None,
    show: Open = False,
    forced: Replace = False,
) -> Outcome:
    """Print the rules on a card, with this campaign's house rules."""
    from exports.documents import Imprint, printable, reference_job
    from exports.games import reference_of

    state = _rules_in_play(request, game)
    rules = state.game
    card, imprint = reference_of(state), Imprint(rules.title, state.name)
    renderer = renderer_for(request.handle, templates, paper)
    formats = printable(renderer, reference_job(renderer, card, imprint))
    path = output_path(output, f"{rules.key}-reference", formats)
    return Outcome(
        follow_ups=[writing(path, "the reference card", formats, show=show, forced=forced)]
    )


@file_command("templates", "templates night-style")
def templates(
    request: Request,
    folder: Annotated[Path | None, argument(FOLDER, "A new or empty folder.")] = None,
) -> Outcome:
    """Write out a copy of the templates and their CSS, to restyle."""
    from exports.templating.restyling import write_copy

    request.handle.state_if_any()  # This opens any campaign, so that the copy goes beside it.
    path = folder or templates_beside(request.handle)

    def write(request: Request) -> Outcome:
        return Outcome([TemplatesWritten(write_copy(path), path, is_found_unasked=not folder)])

    return Outcome(follow_ups=[write])


def _cards(
    renderer: "Renderer",
    edition: "Edition",
    cards: "Sequence[Card]",
    heading: str,
    output: Path | None,
    *,
    show: bool,
    forced: bool,
) -> Outcome:
    from exports.documents import printable
    from exports.notebook.documents import cards_job

    imprint, subject = imprint_of(edition), heading or cards[0].name
    formats = printable(renderer, cards_job(renderer, edition, cards, heading, imprint))
    stem = f"{file_stem(imprint.campaign)}-{file_stem(subject)}{gm_suffix(edition.gm)}"
    what = f"the cards of the {heading}" if heading else f"the card for {subject}"
    path = output_path(output, stem, formats)
    return Outcome(
        follow_ups=[writing(path, what, formats, show=show, forced=forced, gm=edition.gm)]
    )


def _volume(typed: str, played: range) -> range:
    """The sessions that `--sessions` names, as "3-7" or "3"."""
    found = re.fullmatch(r"\s*([0-9]{1,9})(?:\s*[-–−]\s*([0-9]{1,9}))?\s*", typed)
    if not found:
        raise NotUnderstood(
            f'--sessions needs the first and the last session, not "{typed}".',
            "For example: book --sessions 1-20",
        )
    first, last = int(found[1]), int(found[2] or found[1])
    if not played:
        raise Refusal("There is no session to tell of yet.", "`session start` opens the first.")
    if first > last:
        raise NotUnderstood(f"--sessions {typed} runs backwards.", f"Give {last}-{first}.")
    for number in (first, last):
        if number not in played:
            raise Refusal(f"There is no session {number}.", f"They run from 1 to {played[-1]}.")
    return range(first, last + 1)


def _rules_in_play(request: Request, typed: str | None) -> AnyState:
    """A state that holds only a game's rules.

    If the game is the campaign's, the state also has its name and its public house rules.
    """
    try:
        playing = request.campaign.state.game
    except Problem as problem:
        if typed:
            return starting_state(game_named(typed).game)
        if isinstance(problem, NoCampaign):
            raise NotUnderstood(
                "There is no campaign here to say which game.", f"Add --game {GAMES}."
            ) from None
        raise
    named = _game_meant(typed, playing)
    if typed and (names_a_game_file(typed) or named.key != playing.key):
        return starting_state(named)
    public, state = edition_of(request.campaign.history()).state, starting_state(playing)
    state.name, state.house = public.name, public.house
    return state


def _game_meant(typed: str | None, playing: Game | None) -> Game:
    if playing and (not typed or typed.lower() == playing.key):
        return playing
    return game_named(typed or "").game


def _check_game(request: Request, typed: str | None) -> None:
    if not typed:
        return
    state = request.handle.state_if_any()
    named = _game_meant(typed, state.game if state else None)
    if state is None or named.key != state.game.key:
        raise Refusal(
            f"There is no campaign of {named.title} here.", "Add --blank for an empty sheet."
        )
