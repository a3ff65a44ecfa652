"""Running the prompt, the players' page or both, until the GM stops."""

from contextlib import ExitStack
from typing import TYPE_CHECKING

from recorder.app.handle import CampaignHandle
from recorder.app.outcome import Opening, PageSettings
from recorder.terminal.console import Console
from recorder.terminal.lines import play_line
from recorder.terminal.page_links import say_links
from recorder.web.addresses import Links

if TYPE_CHECKING:
    from recorder.web.server import Server


def keep_open(console: Console, campaign: CampaignHandle, opening: Opening) -> int:
    """Run the prompt or the page until the GM stops, and return the exit status."""
    if opening.prompt:
        return _prompt(console, campaign, opening.page)
    _page_alone(console, campaign, opening.page or PageSettings())
    return 0


def _prompt(console: Console, campaign: CampaignHandle, page: PageSettings | None) -> int:
    from recorder.terminal.prompt.loop import play_at
    from recorder.terminal.prompt.state import PromptState

    prompt = PromptState(console, campaign)
    with ExitStack() as serving:
        if page is not None:
            from recorder.web.child import served_by_a_child

            links = serving.enter_context(
                served_by_a_child(prompt.path, page, prompt.warnings.append)
            )
            say_links(console.out, links)
            _say_seats(console, campaign, links)
        return play_at(prompt)


def _page_alone(console: Console, campaign: CampaignHandle, settings: PageSettings) -> None:
    path = campaign.file.path
    campaign.close()
    from recorder.web.server import serve_page

    def started(server: "Server") -> None:
        say_links(console.out, server.listener.links)
        with campaign:
            _say_seats(console, campaign, server.listener.links)
        console.out.say("Ctrl-C stops it.")
        console.out.flush()

    serve_page(path, settings, started, console.warn)


def _say_seats(console: Console, campaign: CampaignHandle, links: Links) -> None:
    if links.seats_at:
        console.out.say()
        play_line(console, campaign, "seats", "shell")
