"""What the printing commands share: the look of a document, its path, and writing it."""

import os
from collections.abc import Callable
from contextlib import nullcontext
from pathlib import Path
from typing import TYPE_CHECKING

from exports.edition import Edition
from exports.output import check_writable, write_whole
from exports.template_folder import FOUND_UNASKED
from recorder.app.handle import CampaignHandle
from recorder.app.outcome import FollowUp, Outcome
from recorder.app.reports import Written
from recorder.app.request import Request
from rules import names
from rules.errors import NotUnderstood, Refusal
from rules.wording import series

if TYPE_CHECKING:
    from exports.documents import Document, Imprint
    from exports.rendering import Renderer

PAPER_VARIABLE = "CREWLOG_PAPER"


def imprint_of(edition: Edition) -> "Imprint":
    from exports.documents import Imprint

    state = edition.state
    return Imprint(edition.game.title, state.name, state.session, edition.entry, edition.gm)


def renderer_for(
    handle: CampaignHandle, folder: Path | None, paper: str | None, *, fillable: bool = False
) -> "Renderer":
    """With no folder named, a table's own templates are looked for beside its campaign."""
    from exports.rendering import PAPERS, Renderer

    if folder is None:
        beside = templates_beside(handle)
        folder = beside if os.path.isdir(beside) else None  # noqa: PTH112 - Path's can raise.
    elif not os.path.isdir(folder):  # noqa: PTH112
        raise Refusal(
            f"There is no folder {folder}.", "`crewlog templates` writes one to start from."
        )
    paper = paper or os.environ.get(PAPER_VARIABLE) or "a4"
    return Renderer(folder, names.choose(paper, list(PAPERS), "paper size"), fillable=fillable)


def templates_beside(handle: CampaignHandle) -> Path:
    return (handle.opened.path.parent if handle.opened else Path()) / FOUND_UNASKED


def output_path(named: Path | None, stem: str, *endings: str) -> Path:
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
    make: Callable[..., "Document"],
    *,
    long: bool = False,
    show: bool = False,
    gm: bool = False,
) -> FollowUp:
    """Making and writing a document. If it may take `long`, `make` is given a `progress`.

    The GM's own copy is no more readable than the campaign.
    """

    def write(request: Request) -> Outcome:
        with request.actor.show_progress(what) if long else nullcontext() as progress:
            document = make(progress=progress) if progress else make()
        campaign = request.handle.opened
        write_whole(path, document.content, source=campaign.path if gm and campaign else None)
        outcome = Outcome([Written(what, path, document.pages)], warnings=list(document.warnings))
        if show and not _opened_in_a_viewer(path):
            outcome.warnings.append(f"No program was found to open {path} with.")
        return outcome

    return write


def _opened_in_a_viewer(path: Path) -> bool:
    import typer

    return typer.launch(str(path.resolve())) == 0
