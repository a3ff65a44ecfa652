"""Running the prompt, the players' page and the Discord bot, or any of them, until the GM stops."""

from collections.abc import Callable
from contextlib import AbstractContextManager, ExitStack, nullcontext
from pathlib import Path
from typing import TYPE_CHECKING

from msgspec.structs import replace

from recorder.app.handle import CampaignHandle
from recorder.app.outcome import Opening, PageSettings
from recorder.terminal.console import Console
from recorder.terminal.lines import play_line
from recorder.terminal.page_links import say_links
from recorder.text.blocks import Span
from recorder.web.addresses import Links

if TYPE_CHECKING:
    from recorder.web.server import Server


def keep_open(console: Console, campaign: CampaignHandle, opening: Opening) -> int:
    """Run whatever is asked for until the GM stops, and return the exit status."""
    if opening.bot:
        from recorder.terminal import discord_bot

        if opening.bot.sets_up:
            discord_bot.set_up(console, campaign)
            return 0
        discord_bot.get_ready(console, campaign, opening.bot)
    if opening.prompt:
        return _prompt(console, campaign, opening)
    if opening.page:
        with _bot_beside(campaign.file.path, opening, console.warn):
            _page_alone(console, campaign, opening)
    else:
        _bot_alone(console, campaign)
    return 0


def _bot_beside(
    path: Path, opening: Opening, warn: Callable[[str], None]
) -> AbstractContextManager[None]:
    if not opening.bot:
        return nullcontext()
    from recorder.bot.child import bot_in_a_child

    return bot_in_a_child(path, warn)


def _bot_alone(console: Console, campaign: CampaignHandle) -> None:
    path = campaign.file.path
    campaign.close()
    console.out.say("Ctrl-C stops it.")
    console.out.flush()
    from recorder.bot.running import run_bot

    run_bot(path, console.warn)


def _prompt(console: Console, campaign: CampaignHandle, opening: Opening) -> int:
    from recorder.terminal.prompt.loop import play_at
    from recorder.terminal.prompt.state import PromptState

    prompt = PromptState(console, campaign)
    with ExitStack() as serving:
        serving.enter_context(_bot_beside(prompt.path, opening, prompt.warnings.append))
        if page := opening.page:
            from recorder.web.child import served_by_a_child

            links = serving.enter_context(
                served_by_a_child(prompt.path, page, prompt.warnings.append)
            )
            say_links(console.out, links)
            _say_seats(console, campaign, links)
        return play_at(prompt)


def _page_alone(console: Console, campaign: CampaignHandle, opening: Opening) -> None:
    path = campaign.file.path
    campaign.close()
    from recorder.web.listener import is_on_a_network
    from recorder.web.server import serve_page

    def started(server: "Server") -> None:
        links = server.listener.links
        say_links(console.out, links)
        with campaign:
            if opening.opens_the_gms_seat:
                _open_the_gms_seat(console, campaign, links)
            else:
                _say_seats(console, campaign, links)
        console.out.say("Ctrl-C stops it.")
        console.out.flush()

    settings = opening.page or PageSettings()
    if opening.opens_the_gms_seat and settings.lan and not is_on_a_network():
        console.warn("This machine is on no network, so no phone can reach it.")
        settings = replace(settings, lan=False)
    serve_page(path, settings, started, console.warn)


def _say_seats(console: Console, campaign: CampaignHandle, links: Links) -> None:
    if links.seats_at:
        console.out.say()
        play_line(console, campaign, "seats", "shell")


def _open_the_gms_seat(console: Console, campaign: CampaignHandle, links: Links) -> None:
    import webbrowser
    from threading import Thread
    from urllib.parse import urljoin

    from recorder.app.seats.keys import GM, SeatKeys, path_of

    founding = campaign.file.founding()
    path = path_of(SeatKeys(campaign.file.path).keys_of(founding, {GM: GM})[GM])
    console.out.say()
    console.out.say("Your seat, with every secret, is at ", Span(links.seats_at + path, "strong"))
    # Some browsers do not return until they are closed, and the server has yet to start.
    Thread(target=webbrowser.open, args=[urljoin(links.here, path)], daemon=True).start()
