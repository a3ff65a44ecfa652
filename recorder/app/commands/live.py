"""The commands that ask the terminal for the prompt, the players' page or the Discord bot."""

import re
from pathlib import Path
from typing import Annotated

from msgspec.structs import replace

from recorder.app.commands.options import GameOption
from recorder.app.outcome import BotSettings, Opening, Outcome, PageSettings, Request
from recorder.files.locating import NoCampaign
from recorder.imports.game_files import game_named
from recorder.language.command import file_command
from recorder.language.kinds import number, text, word
from recorder.language.parameters import argument, option, switch
from rules.errors import NotUnderstood, Refusal

_PORT = number("The port", 0, 65535).called("P")
_URL = re.compile(
    r"(https?://(?:[a-z0-9.-]+|\[[0-9a-f:]+\])(?::[0-9]{1,5})?)((?:/[\w.~-]+)*)/?", re.I | re.A
)

Port = Annotated[int | None, option("--port", _PORT, "Else 8700, or the next free one.")]
Lan = Annotated[bool, switch("--lan", "Open it to the room, behind a link shown as a QR code.")]
NewLink = Annotated[bool, switch("--new-link", "Shut out whoever has the page's old link.")]
Seats = Annotated[bool, switch("--seats", "Let each player act from their own link.")]
Discord = Annotated[bool, switch("--discord", "Run the table's Discord bot too.")]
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
    discord: Discord = False,
) -> Outcome:
    """Open the prompt: every command, with Tab, a status bar and offers."""
    settings = PageSettings(port, lan, new_link, seats, _checked(public_url))
    wants_page = with_page or settings != PageSettings()
    return _opening(Opening(True, settings if wants_page else None, bot=_bot(discord)))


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
    discord: Discord = False,
) -> Outcome:
    """Serve the players' page: sheets, clocks and rolls, live and without secrets."""
    settings = PageSettings(port, lan, new_link, seats, _checked(public_url))
    return _opening(Opening(prompt=False, page=settings, bot=_bot(discord)))


@file_command('host "The Long Haul" --game sv', "host", channels=("shell",))
def host(
    request: Request,
    name: Annotated[str, argument(text("NAME", "name"), "For a new campaign.")] = "",
    game: GameOption = None,
    port: Port = None,
    public_url: PublicUrl = "",
) -> Outcome:
    """Open the GM's seat in the browser, and the players' to the room. No more typing is needed.

    In a folder with no campaign, it makes one first.
    """
    from recorder.app.commands.starting import new

    settings = PageSettings(port, not public_url, False, True, _checked(public_url))
    outcome = _opening(Opening(prompt=False, page=settings, opens_the_gms_seat=True))
    try:
        playing = request.campaign.state
    except NoCampaign:
        created = new.function(request, name or Path.cwd().name, game)
        outcome.warnings += created.warnings
        outcome.reports += (replace(report, suggests_next=False) for report in created.reports)
        return outcome
    if (name and name != playing.name) or (game and game_named(game).game.key != playing.game.key):
        raise Refusal(
            f"This folder has a campaign already: {playing.name}.",
            "`crewlog host` alone opens it. Start another in a folder of its own.",
        )
    return outcome


@file_command("discord", "discord --new-code", channels=("shell",))
def discord(
    request: Request,
    new_code: Annotated[bool, switch("--new-code", "For another channel, or GM.")] = False,
) -> Outcome:
    """Run the table's Discord bot, until Ctrl-C."""
    return Outcome(opens=Opening(prompt=False, page=None, bot=BotSettings(new_code)))


@file_command("discord setup", channels=("shell",))
def discord_setup(request: Request) -> Outcome:
    """Make the table's Discord bot, step by step, and get the link that invites it."""
    return Outcome(opens=Opening(prompt=False, page=None, bot=BotSettings(sets_up=True)))


def _bot(is_wanted: bool) -> BotSettings | None:
    return BotSettings() if is_wanted else None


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
