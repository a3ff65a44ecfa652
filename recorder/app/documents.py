"""What the printing commands share: the look of a document, its path, and writing it."""

import os
from collections.abc import Iterable, Sequence
from contextlib import nullcontext
from pathlib import Path
from typing import TYPE_CHECKING

from msgspec.structs import replace

from exports.edition import Edition
from exports.sheets.model import SheetView
from exports.templating.folder import FOUND_UNASKED, TemplateFolder
from exports.writing.output import check_writable
from recorder.answers.files import Written
from recorder.answers.report import Reference
from recorder.app.handle import CampaignHandle
from recorder.app.other_copies import check_shows_no_lost_secret
from recorder.app.outcome import FollowUp, Outcome, Request
from recorder.campaign.file import CampaignFile
from recorder.files.own_outputs import Audience, check_may_replace, own_file
from recorder.text.blocks import Verbatim
from rules import names
from rules.core.game import Game
from rules.errors import NotUnderstood, Refusal
from rules.wording import series

if TYPE_CHECKING:
    from exports.documents import Formats, Imprint
    from exports.forms.stamp import Origin
    from exports.templating.rendering import Renderer

PAPER_VARIABLE = "CREWLOG_PAPER"
SCREEN = Path("-")

_PRINT_IT_YOURSELF = (
    "So there is HTML in place of a PDF. Open it in any browser, press Ctrl+P (⌘P on a Mac), and"
    " print it or save it as a PDF, with the browser's own headers and footers off."
)


def imprint_of(edition: Edition) -> "Imprint":
    from exports.documents import Imprint

    state = edition.state
    return Imprint(edition.state.game.title, state.name, state.session, edition.entry, edition.gm)


def renderer_for(
    handle: CampaignHandle, folder: Path | None, paper: str | None, *, fillable: bool = False
) -> "Renderer":
    """Make a renderer. With no folder given, look for templates beside the campaign's file."""
    from exports.templating.rendering import PAPERS, Renderer

    if folder is None:
        beside = templates_beside(handle)
        folder = beside if os.path.isdir(beside) else None  # noqa: PTH112 - Path's can raise.
    elif not os.path.isdir(folder):  # noqa: PTH112
        raise Refusal(
            f"There is no folder {folder}.", "`crewlog templates` writes one to start from."
        )
    paper = paper or os.environ.get(PAPER_VARIABLE) or "a4"
    renderer = Renderer(folder, names.choose(paper, list(PAPERS), "paper size"), fillable=fillable)
    for warning in renderer.own.stale_files() if renderer.own else ():
        handle.notices.changed(warning)
    return renderer


def gm_suffix(gm: bool) -> str:
    return "-gm" if gm else ""


def whose(gm: bool) -> str:
    return "the GM's" if gm else "the"


def own_templates(handle: CampaignHandle) -> TemplateFolder | None:
    """The templates beside the campaign, for a command that needs only their wording."""
    beside = templates_beside(handle)
    return TemplateFolder(beside) if os.path.isdir(beside) else None  # noqa: PTH112


def templates_beside(handle: CampaignHandle) -> Path:
    return (handle.opened.path.parent if handle.opened else Path()) / FOUND_UNASKED


def origins_of(
    game: Game, sheets: Sequence[SheetView], source: tuple[CampaignFile, Edition] | None = None
) -> list["Origin"]:
    """The data that each form must carry to be imported later. A blank form has no `source`."""
    from exports.forms.stamp import Origin

    origins = [
        Origin(
            game=game.key,
            kind=sheet.kind,
            title=sheet.title,
            key=sheet.key,
            rows={widget.id: widget.row_ids() for widget in sheet.top},
            names={part.id: part.on_paper for one in sheet.widgets() for part in one.parts()},
        )
        for sheet in sheets
    ]
    if source is None:
        return origins
    campaign, edition = source
    with campaign.store.reading():
        first, last = campaign.log.row(1), campaign.log.row(edition.entry)
    trace = {"campaign": first.hash, "campaign_name": edition.state.name, "gm": edition.gm}
    return [replace(o, entry=last.number, entry_hash=last.hash, **trace) for o in origins]


def output_path(named: Path | None, stem: str, endings: Iterable[str]) -> Path:
    endings = list(endings)
    if named == SCREEN:
        if ".md" in endings:
            return SCREEN
        raise NotUnderstood(
            "This cannot go to the screen.", f"Name a {series(endings, 'or')} file."
        )
    path = named or Path(stem + endings[0])
    check_writable(path)
    if path.suffix.lower() not in endings:
        raise NotUnderstood(
            f"{path} does not have an ending that this can be written as.",
            f"End it in {series(endings, 'or')}.",
        )
    return path


def writing(
    path: Path,
    what: str,
    formats: "Formats",
    *,
    long: bool = False,
    show: bool = False,
    gm: bool = False,
    forced: bool = False,
) -> FollowUp:
    """A follow-up that makes and writes a document. With no printer, a PDF is written as HTML.

    Progress is shown if `long` is set. The GM's copy gets file permissions no wider than the
    campaign's.
    """
    from exports.printers.choice import NoPrinter

    audience: Audience = "gm" if gm else "players"
    if path != SCREEN:
        check_may_replace(path, audience, forced=forced)

    def write(request: Request) -> Outcome:
        campaign = request.handle.opened
        if campaign and not gm:
            check_shows_no_lost_secret(campaign)
        if path == SCREEN:
            text = formats[".md"](None).content.decode()
            return Outcome([Reference([Verbatim(text)])])
        target, warnings = path, []
        with request.actor.show_progress(what) if long else nullcontext() as progress:
            try:
                document = formats[path.suffix.lower()](progress)
            except NoPrinter as lack:
                if ".html" not in formats:
                    raise
                target, document = _html_instead_of(path, audience), formats[".html"](progress)
                warnings.append(f"{lack.message} {_PRINT_IT_YOURSELF} {lack.hint}")
        source = campaign.path if gm and campaign else None
        with own_file(target, audience, forced=forced, source=source) as scratch:
            scratch.write_bytes(document.content)
        warnings += document.warnings
        if show and not _opened_in_a_viewer(target):
            warnings.append(f"No program was found to open {target} with.")
        return Outcome([Written(what, target, document.pages)], warnings=warnings)

    return write


def _html_instead_of(pdf: Path, audience: Audience) -> Path:
    """The path for HTML written instead of a PDF.

    The user did not name this file, so --force does not allow replacing it.
    """
    try:
        check_may_replace(path := pdf.with_suffix(".html"), audience, forced=False)
    except Refusal as refusal:
        refusal.hint = "Nothing here can print a PDF, so name a new .html file with -o."
        raise
    return path


def _opened_in_a_viewer(path: Path) -> bool:
    if start := getattr(os, "startfile", None):  # `typer.launch` needs a shell on Windows.
        try:
            start(path.resolve())
        except OSError:
            return False
        return True
    import typer

    return typer.launch(str(path.resolve())) == 0
