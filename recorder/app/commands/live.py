"""Asking for the prompt and the players' page."""

from typing import Annotated

from recorder.app.outcome import Opening, Outcome, PageSettings
from recorder.app.request import Request
from recorder.language.command import command
from recorder.language.kinds import number
from recorder.language.parameters import option, switch
from rules.errors import NotUnderstood

_PORT = number("The port", 0, 65535).called("P")

Port = Annotated[int | None, option("--port", _PORT, "Else 8700, or the next free one.")]
Lan = Annotated[bool, switch("--lan", "Open it to the room, behind a link shown as a QR code.")]
NewLink = Annotated[bool, switch("--new-link", "With --lan: shut out whoever has the old link.")]


@command("play", "play --serve --lan", channels=("shell",))
def play(
    request: Request,
    with_page: Annotated[bool, switch("--serve", "Serve the players' page too.")] = False,
    port: Port = None,
    lan: Lan = False,
    new_link: NewLink = False,
) -> Outcome:
    """Open the prompt: every command, with Tab, a status bar and offers."""
    settings = _settings(port, lan, new_link)
    wants_page = with_page or settings != PageSettings()
    return Outcome(opens=Opening(prompt=True, page=settings if wants_page else None))


@command("serve", "serve --lan", "serve --port 9000", channels=("shell",))
def serve(
    request: Request, port: Port = None, lan: Lan = False, new_link: NewLink = False
) -> Outcome:
    """Serve the players' page: sheets, clocks and rolls, live and without secrets."""
    return Outcome(opens=Opening(prompt=False, page=_settings(port, lan, new_link)))


def _settings(port: int | None, lan: bool, new_link: bool) -> PageSettings:
    if new_link and not lan:
        raise NotUnderstood("Only the link of --lan can be renewed.", "Add --lan.")
    return PageSettings(port, lan, new_link)
