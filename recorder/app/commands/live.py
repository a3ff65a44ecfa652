"""The `play` and `serve` commands, which ask the terminal for the prompt or the players' page."""

import re
from typing import Annotated

from recorder.app.outcome import Opening, Outcome, PageSettings, Request
from recorder.language.command import file_command
from recorder.language.kinds import number, word
from recorder.language.parameters import option, switch
from rules.errors import NotUnderstood

_PORT = number("The port", 0, 65535).called("P")
_URL = re.compile(
    r"(https?://(?:[a-z0-9.-]+|\[[0-9a-f:]+\])(?::[0-9]{1,5})?)((?:/[\w.~-]+)*)/?", re.I | re.A
)

Port = Annotated[int | None, option("--port", _PORT, "Else 8700, or the next free one.")]
Lan = Annotated[bool, switch("--lan", "Open it to the room, behind a link shown as a QR code.")]
NewLink = Annotated[bool, switch("--new-link", "Shut out whoever has the page's old link.")]
Seats = Annotated[bool, switch("--seats", "Let each player act from their own link.")]
PublicUrl = Annotated[
    str, option("--public-url", word("URL"), "Also answer there, behind your own tunnel.")
]


@file_command("play", "play --serve --lan", "play --serve --lan --seats", channels=("shell",))
def play(
    request: Request,
    with_page: Annotated[bool, switch("--serve", "Serve the players' page too.")] = False,
    port: Port = None,
    lan: Lan = False,
    new_link: NewLink = False,
    seats: Seats = False,
    public_url: PublicUrl = "",
) -> Outcome:
    """Open the prompt: every command, with Tab, a status bar and offers."""
    settings = PageSettings(port, lan, new_link, seats, _checked(public_url))
    wants_page = with_page or settings != PageSettings()
    return _opening(Opening(prompt=True, page=settings if wants_page else None))


@file_command(
    "serve",
    "serve --lan --seats",
    "serve --port 9000 --seats --public-url https://table.example",
    channels=("shell",),
)
def serve(
    request: Request,
    port: Port = None,
    lan: Lan = False,
    new_link: NewLink = False,
    seats: Seats = False,
    public_url: PublicUrl = "",
) -> Outcome:
    """Serve the players' page: sheets, clocks and rolls, live and without secrets."""
    settings = PageSettings(port, lan, new_link, seats, _checked(public_url))
    return _opening(Opening(prompt=False, page=settings))


def _checked(url: str) -> str:
    if found := _URL.fullmatch(url):
        return found[1].lower() + found[2]
    if url:
        raise NotUnderstood(
            f'"{url[:100]}" is not a web address.', "Give one such as https://table.example."
        )
    return ""


def _opening(opening: Opening) -> Outcome:
    page, outcome = opening.page or PageSettings(), Outcome(opens=opening)
    if page.new_link and not page.needs_a_key:
        raise NotUnderstood("Only the link of --lan or --public-url can be renewed.", "Add --lan.")
    if page.public_url.startswith("http:"):
        outcome.warnings.append("That address is not https, so its links can be read on their way.")
    return outcome
