"""Sheets, recaps, the book and the reference card. Slow libraries are imported only when used."""

import re
from functools import partial
from pathlib import Path
from typing import Annotated

from exports.output import file_stem
from recorder.campaign.appendix import corrections_by_session
from recorder.cli.command import Output, argument, option, tool
from recorder.cli.commands.showing import At, AtSession
from recorder.cli.commands.starting import GAMES, GameOption
from recorder.cli.desk import Desk
from recorder.cli.printing.shop import (
    deliver,
    edition_of,
    imprint_of,
    output_path,
    renderer_for,
    templates_beside,
)
from recorder.files.locating import NoCampaign, expanded
from rules.amounts import read_number
from rules.core.game import Game
from rules.core.state import AnyState
from rules.errors import NotUnderstood, Problem, Refusal
from rules.games import game_named
from rules.wording import count, quoted

Paper = Annotated[str | None, option("--paper", "a4 (the default) or letter.", "SIZE")]
Templates = Annotated[Path | None, option("--templates", "Your own, from `templates`.", "FOLDER")]
Open = Annotated[bool, option("--open", "Show it when it is written.")]
Gm = Annotated[bool, option("--gm", "The GM's copy, with the secrets.")]


@tool(
    "sheet",
    "sheet kira --fillable -o kira.pdf",
    "sheet crew --session 2 --paper letter",
    "sheet pilot --blank --game sv",
    prose_from=0,
)
def sheet(
    desk: Desk,
    who: Annotated[
        str | None,
        argument("[WHO]", "A character, crew or clocks. A blank may be a playbook, a ship or all."),
    ] = None,
    blank: Annotated[bool, option("--blank", "An empty sheet, for a pencil.")] = False,
    game: GameOption = None,
    fillable: Annotated[bool, option("--fillable", "With form fields to type in.")] = False,
    at: At = None,
    session: AtSession = None,
    gm: Gm = False,
    paper: Paper = None,
    templates: Templates = None,
    output: Output = None,
    show: Open = False,
) -> None:
    """Print a sheet as a PDF, or with no name everyone's."""
    from exports.documents import Imprint, sheets_pdf
    from recorder.cli.printing import choosing

    if blank:
        if at is not None or session is not None:
            raise NotUnderstood(
                "A blank sheet is of no moment in the log.", "Drop --at or --session."
            )
        rules, state = _rules_in_play(desk, game)
        sheets, kind = choosing.blanks(rules, state, who)
        imprint, stem = Imprint(rules.title), f"{rules.key}-blank-{file_stem(kind)}"
        what = "every blank sheet" if sheets[1:] else f"a blank {kind} sheet"
    else:
        _check_game(desk, game)
        edition, sheets = choosing.filled(desk.campaign, who, at, session, gm=gm)
        imprint, subject = imprint_of(edition), sheets[0]["title"] if who else "sheets"
        stem = f"{file_stem(imprint.campaign)}-{file_stem(subject)}{_gm_suffix(gm)}"
        what = f"the sheet for {subject}" if who else "the table's sheets"
    renderer = renderer_for(desk, templates, paper, fillable=fillable)
    path = output_path(output, f"{stem}-fillable" if fillable else stem, ".pdf")
    make = partial(sheets_pdf, renderer, sheets, imprint)
    deliver(desk, path, what, make, long=len(sheets) > 1, show=show, gm=gm)


@tool("recap", "recap 3 -o session-3.html", "recap --gm -o notes.md")
def recap(
    desk: Desk,
    session: Annotated[str | None, argument("[SESSION]", "The latest, if none is given.")] = None,
    gm: Gm = False,
    paper: Paper = None,
    templates: Templates = None,
    output: Output = None,
    show: Open = False,
) -> None:
    """Tell a session as a story: .pdf, .html or .md, by the file's ending."""
    from exports import recaps
    from exports.documents import RECAP_FORMS

    history = desk.campaign.history()
    if not history.state.session:
        raise Refusal("There is no session to tell of yet.", "`session start` opens the first.")
    number = history.state.session if session is None else read_number(session, "The session")
    history.check_session(number)
    edition, renderer = edition_of(history, gm=gm), renderer_for(desk, templates, paper)
    stem = f"{file_stem(edition.state.name)}-session-{number}{_gm_suffix(gm)}"
    path = output_path(output, stem, *RECAP_FORMS)
    told = recaps.recap(edition, number, corrections_by_session(history) if gm else None)
    make = RECAP_FORMS[path.suffix.lower()]
    what = f"{_whose(gm)} recap of session {number}"
    deliver(desk, path, what, partial(make, renderer, told), show=show, gm=gm)


@tool("book", "book --gm -o secrets.pdf", "book --sessions 1-20")
def book(
    desk: Desk,
    sessions: Annotated[
        str | None, option("--sessions", "One volume: only these sessions.", "A-B")
    ] = None,
    gm: Gm = False,
    paper: Paper = None,
    templates: Templates = None,
    output: Output = None,
    show: Open = False,
) -> None:
    """Print the whole campaign: every recap, charts, and the sheets as they stand."""
    from exports.book import book_pdf
    from exports.volumes import check_size, span_of

    entries, state = desk.campaign.present()
    played = range(1, state.session + 1)
    volume = None if sessions is None else _volume(sessions, played)
    if volume is None or volume == played:
        check_size(played, entries)  # Before the whole log is read, which takes a while.
    history = desk.campaign.history()
    edition, renderer = edition_of(history, gm=gm), renderer_for(desk, templates, paper)
    stem, what = f"{file_stem(edition.state.name)}-book", f"{_whose(gm)} book"
    if volume:
        check_size(volume, sum(session in volume for session in history.sessions))
        if volume[-1] != played[-1]:
            edition = edition.through_session(volume[-1])
        stem, what = f"{stem}-{span_of(volume)}", f"{what} of sessions {span_of(volume)}"
    path = output_path(output, stem + _gm_suffix(gm), ".pdf")
    corrections = corrections_by_session(history) if gm else None
    make = partial(book_pdf, renderer, edition, imprint_of(edition), corrections, volume=volume)
    deliver(desk, path, what, make, long=True, show=show, gm=gm)


@tool("reference", "reference --game squad -o moves.pdf")
def reference(
    desk: Desk,
    game: GameOption = None,
    paper: Paper = None,
    templates: Templates = None,
    output: Output = None,
    show: Open = False,
) -> None:
    """Print the rules on a card, with this campaign's house rules."""
    from exports.documents import Imprint, reference_pdf
    from exports.games import views_of

    rules, state = _rules_in_play(desk, game)
    card, imprint = views_of(rules.key).reference(state), Imprint(rules.title, state.name)
    renderer = renderer_for(desk, templates, paper)
    path = output_path(output, f"{rules.key}-reference", ".pdf")
    what = "the reference card"
    deliver(desk, path, what, partial(reference_pdf, renderer, card, imprint), show=show)


@tool("templates", "templates night-style")
def templates(
    desk: Desk,
    folder: Annotated[Path | None, argument("[FOLDER]", "A new or empty folder.")] = None,
) -> None:
    """Write out a copy of the templates and their CSS, to restyle."""
    from exports.restyling import write_copy

    desk.state_if_any()
    path = expanded(folder) if folder else templates_beside(desk)
    use = f"Print with --templates {quoted(str(path))}." if folder else "They are used from now on."

    def write() -> None:
        desk.out.say(f"Wrote {count(write_copy(path), 'file')} to {path}")
        desk.out.say(
            f"{use} Start with custom.css; a file that you delete is the built-in one again."
        )

    desk.when_recorded(write)


@tool("doctor")
def doctor(desk: Desk) -> None:
    """Check that PDFs and fonts work here, and say what to install if not."""
    from recorder.cli.printing.checkup import check_up

    desk.status = 0 if check_up(desk.out) else 1


def _volume(typed: str, played: range) -> range:
    """From "3-7", or from "3" alone."""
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


def _rules_in_play(desk: Desk, typed: str | None) -> tuple[Game, AnyState]:
    """A state with nothing in it but the rules: the campaign's, if it plays the game named."""
    named = game_named(typed) if typed else None
    try:
        playing = desk.campaign.game
    except Problem as problem:
        if named:
            return named, named.default_state()
        if isinstance(problem, NoCampaign):
            raise NotUnderstood(
                "There is no campaign here to say which game.", f"Add --game {GAMES}."
            ) from None
        raise
    if named and named.key != playing.key:
        return named, named.default_state()
    public, state = edition_of(desk.campaign.history()).state, playing.blank_state()
    state.name, state.house = public.name, public.house
    return playing, state


def _check_game(desk: Desk, typed: str | None) -> None:
    named = game_named(typed) if typed else None
    if named and (desk.state_if_any() is None or named.key != desk.campaign.game.key):
        raise Refusal(
            f"There is no campaign of {named.title} here.", "Add --blank for an empty sheet."
        )


def _gm_suffix(gm: bool) -> str:
    return "-gm" if gm else ""


def _whose(gm: bool) -> str:
    return "the GM's" if gm else "the"
