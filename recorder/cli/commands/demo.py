"""A sample campaign to look round."""

import io
from functools import partial
from importlib.resources import files
from pathlib import Path
from typing import Annotated

from exports.output import check_not_reserved
from recorder.campaign.history import History
from recorder.cli.command import argument, tool
from recorder.cli.commands.running import run_text
from recorder.cli.commands.starting import GameOption
from recorder.cli.desk import Desk
from recorder.cli.printing.shop import deliver, edition_of, imprint_of, renderer_for
from recorder.files.locating import ENDING, expanded
from rules.errors import Problem, Refusal
from rules.games import game_named
from rules.titles import TITLES
from rules.wording import count, quoted

_WRITTEN = (f"*{ENDING}", "sheets.pdf", "recap-*")


@tool("demo", "demo --game squad", "demo ~/try-crewlog", alone=True)
def demo(
    desk: Desk,
    folder: Annotated[
        Path | None, argument("[FOLDER]", "./crewlog-demo, if none is given.")
    ] = None,
    game: GameOption = None,
) -> None:
    """Play an invented campaign into a new folder, and print its sheets and recaps."""
    default = next(iter(TITLES))
    key = game_named(game or default).key
    folder = expanded(folder or Path("crewlog-demo" if key == default else f"crewlog-demo-{key}"))
    renderer_for(desk, None, None)  # A bad paper size is refused before anything is written.
    _make_room(folder)
    script = files("recorder").joinpath("demos", f"{key}.play").read_text("utf-8")
    path = folder / f"demo{ENDING}"
    with Desk(path, out=io.StringIO(), err=desk.err.stream, roller=desk.roller) as player:
        run_text(player, script, "The demo")
        history = player.campaign.history()
    desk.recorded = True
    played = (
        f"{count(history.state.session, 'session')}, {count(history.entry, 'entry', 'entries')}"
    )
    desk.out.say(f"Played {history.state.name} ({played}) into {path}")
    _print(desk, history, folder)
    desk.out.say(
        f"Next: cd {quoted(str(folder))}, and try `crewlog show`, `crewlog log` or `crewlog book`."
    )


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


def _print(desk: Desk, history: History, folder: Path) -> None:
    from exports.documents import RECAP_FORMS, sheets_pdf
    from exports.games import table_sheets
    from exports.recaps import recaps

    edition, renderer = edition_of(history), renderer_for(desk, None, None)
    sessions = list(recaps(edition))
    # The PDFs come last: without Pango, there is still something to read.
    wanted = [(sessions[-1], ".html"), (sessions[-1], ".md"), *((r, ".pdf") for r in sessions)]
    for recap, ending in wanted:
        make = partial(RECAP_FORMS[ending], renderer, recap)
        path, what = (
            folder / f"recap-{recap.number}{ending}",
            f"the recap of session {recap.number}",
        )
        deliver(desk, path, what, make)
    sheets = partial(sheets_pdf, renderer, table_sheets(edition), imprint_of(edition))
    deliver(desk, folder / "sheets.pdf", "the table's sheets", sheets, long=True)
