"""A sample campaign to look round."""

from collections.abc import Iterator
from importlib.resources import files
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from msgspec.structs import replace

from exports.writing.output import check_not_reserved
from recorder.answers.files import DemoPlayed, DemoReady
from recorder.app.batches import run_text
from recorder.app.documents import imprint_of, renderer_for, writing
from recorder.app.handle import CampaignHandle
from recorder.app.outcome import FollowUp, Outcome, Request
from recorder.campaign.history import History, edition_of
from recorder.files.locating import ENDING
from recorder.language.command import file_command
from recorder.language.kinds import GAME, PATH
from recorder.language.parameters import argument, option
from rules.errors import Problem, Refusal
from rules.gamefiles.reading import shipped_key
from rules.titles import TITLES
from rules.wording import series

if TYPE_CHECKING:
    from exports.templating.rendering import Renderer

_WRITTEN = (f"*{ENDING}", "sheets.pdf", "sheets.html", "recap-*")


@file_command(
    "demo", "demo --game squad", "demo --game blades", "demo ~/try-crewlog", channels=("shell",)
)
def demo(
    request: Request,
    folder: Annotated[
        Path | None, argument(PATH.called("FOLDER"), "./crewlog-demo, if none is given.")
    ] = None,
    game: Annotated[str | None, option("--game", GAME, f"{series(TITLES, 'or')}.")] = None,
) -> Outcome:
    """Play an invented campaign into a new folder, and print its sheets and recaps."""
    default = next(iter(TITLES))
    key = shipped_key(game or default)
    folder = folder or Path("crewlog-demo" if key == default else f"crewlog-demo-{key}")
    # A bad paper size is refused before anything is written.
    renderer = renderer_for(request.handle, None, None)
    _make_room(folder)
    script = files("recorder").joinpath("demos", f"{key}.play").read_text("utf-8")
    path = folder / f"demo{ENDING}"
    with CampaignHandle(path, request.handle.notices, request.handle.roller) as handle:
        own = replace(request, handle=handle)
        played = run_text(own, script, "The demo")
        for follow_up in played.follow_ups:
            played.warnings += follow_up(own).warnings
        history = handle.file.history()
    report = DemoPlayed(history.state.name, history.state.session, history.entry, path)
    follow_ups = [*_documents(renderer, history, folder), lambda _: Outcome([DemoReady(folder)])]
    return Outcome([report], warnings=played.warnings, changed_campaign=True, follow_ups=follow_ups)


def _make_room(folder: Path) -> None:
    try:
        check_not_reserved(folder)
        folder.mkdir(parents=True, exist_ok=True)
        taken = next((path for pattern in _WRITTEN for path in folder.glob(pattern)), None)
    except OSError as error:
        raise Problem(
            f"{folder} cannot be made: {error.strerror}.", "Name another folder."
        ) from None
    if taken:
        raise Refusal(
            f"{taken} exists, and the demo never overwrites.",
            "Name a new folder, as in `crewlog demo another-demo`.",
        )


def _documents(renderer: "Renderer", history: History, folder: Path) -> Iterator[FollowUp]:
    from exports.documents import printable, recap_formats, sheets_job
    from exports.games import table_sheets
    from exports.recaps import recaps

    edition = edition_of(history)
    sessions = list(recaps(edition))
    wanted = [*((r, ".pdf") for r in sessions), (sessions[-1], ".html"), (sessions[-1], ".md")]
    for recap, ending in wanted:
        path, what = (
            folder / f"recap-{recap.number}{ending}",
            f"the recap of session {recap.number}",
        )
        yield _unless_written(path, writing(path, what, recap_formats(renderer, recap)))
    sheets = printable(renderer, sheets_job(renderer, table_sheets(edition), imprint_of(edition)))
    yield writing(folder / "sheets.pdf", "the table's sheets", sheets, long=True)


def _unless_written(path: Path, write: FollowUp) -> FollowUp:
    """Skip the write if the file exists.

    With no printer, a recap's HTML has already been written instead of its PDF.
    """
    return lambda request: Outcome() if path.exists() else write(request)
