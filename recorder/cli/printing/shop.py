"""What the printing commands share: the reader's edition, the look, and delivering the file."""

import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from exports.edition import Edition
from exports.output import check_writable, write_whole
from exports.template_folder import FOUND_UNASKED
from recorder.campaign.history import History
from recorder.cli.desk import Desk
from recorder.cli.terminal import harmless
from recorder.files.locating import expanded
from rules import names
from rules.errors import NotUnderstood, Refusal
from rules.wording import count, series

if TYPE_CHECKING:
    from exports.documents import Document, Imprint, Progress
    from exports.rendering import Renderer

PAPER_VARIABLE = "CREWLOG_PAPER"


def edition_of(history: History, *, gm: bool = False, now: History | None = None) -> Edition:
    """`now` is the present, when the history stops at an earlier entry."""
    if gm:
        return Edition.for_gm(history.game, history.record, history.entry)
    return Edition.for_players(
        history.game, history.record, history.entry, now.record if now else None
    )


def imprint_of(edition: Edition) -> "Imprint":
    from exports.documents import Imprint

    state = edition.state
    return Imprint(edition.game.title, state.name, state.session, edition.entry, edition.gm)


def renderer_for(
    desk: Desk, folder: Path | None, paper: str | None, *, fillable: bool = False
) -> "Renderer":
    """With no folder named, a table's own templates are looked for beside its campaign."""
    from exports.rendering import PAPERS, Renderer

    if folder is None:
        folder = templates_beside(desk) if os.path.isdir(templates_beside(desk)) else None  # noqa: PTH112 - Path's can raise.
    elif not os.path.isdir(folder := expanded(folder)):  # noqa: PTH112
        raise Refusal(
            f"There is no folder {folder}.", "`crewlog templates` writes one to start from."
        )
    paper = paper or os.environ.get(PAPER_VARIABLE) or "a4"
    return Renderer(folder, names.choose(paper, list(PAPERS), "paper size"), fillable=fillable)


def templates_beside(desk: Desk) -> Path:
    return (desk.opened.path.parent if desk.opened else Path()) / FOUND_UNASKED


def output_path(named: Path | None, stem: str, *endings: str) -> Path:
    path = expanded(named) if named else Path(stem + endings[0])
    check_writable(path)
    if path.suffix.lower() not in endings:
        raise NotUnderstood(
            f"{path} does not have an ending that this can be written as.",
            f"End it in {series(endings, 'or')}.",
        )
    return path


def deliver(
    desk: Desk,
    path: Path,
    what: str,
    make: Callable[..., "Document"],
    *,
    long: bool = False,
    show: bool = False,
    gm: bool = False,
) -> None:
    """Make the document and write it: now, or in a `run` once every line is recorded.

    If it may take `long`, `make` is given a `progress` to report to. The GM's own is no more
    readable than the campaign.
    """

    def write() -> None:
        if long and desk.err.is_screen:
            with _progress_bar(desk, what) as progress:
                document = make(progress=progress)
        else:
            document = make()
        write_whole(path, document.content, source=desk.opened.path if gm and desk.opened else None)
        for warning in document.warnings:
            desk.warn(warning)
        pages = f" ({count(document.pages, 'page')})" if document.pages else ""
        desk.out.say(f"Wrote {what}{pages} to {path}")
        if show:
            _open(desk, path)

    desk.when_recorded(write)


def _open(desk: Desk, path: Path) -> None:
    import typer

    if typer.launch(str(path.resolve())):
        desk.warn(f"No program was found to open {path} with.")


@contextmanager
def _progress_bar(desk: Desk, what: str) -> Iterator["Progress"]:
    from rich.console import Console
    from rich.progress import BarColumn, Progress, TextColumn, TimeElapsedColumn

    columns = (
        TextColumn("Printing {task.description}", markup=False),
        BarColumn(),
        TimeElapsedColumn(),
    )
    bar = Progress(*columns, console=Console(file=desk.err.stream), transient=True)
    task = bar.add_task(harmless(what), total=None)

    with bar:
        yield lambda done, total: bar.update(task, completed=done, total=total)
