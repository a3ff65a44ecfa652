"""At the table: the prompt, the players' page, and Tab in the shell."""

from contextlib import ExitStack
from typing import Annotated

from recorder.cli.command import argument, option, tool
from recorder.cli.desk import Desk
from recorder.page.invitation import Settings, say_invitation
from rules import limits
from rules.amounts import read_number
from rules.errors import NotUnderstood

Port = Annotated[str | None, option("--port", "Else 8700, or the next free one.", "P")]
Lan = Annotated[bool, option("--lan", "Open it to the room, behind a link shown as a QR code.")]
NewLink = Annotated[bool, option("--new-link", "With --lan: shut out whoever has the old link.")]


@tool("play", "play --serve --lan", alone=True)
def play(
    desk: Desk,
    with_page: Annotated[bool, option("--serve", "Serve the players' page too.")] = False,
    port: Port = None,
    lan: Lan = False,
    new_link: NewLink = False,
) -> None:
    """Open the prompt: every command, with Tab, a status bar and offers."""
    from recorder.prompt.loop import play_at

    settings, path = _settings(port, lan, new_link), desk.campaign.path
    with ExitStack() as serving:
        if with_page or settings != Settings():
            from recorder.page.child import served_aside

            say_invitation(desk.out, serving.enter_context(served_aside(path, settings)))
        play_at(desk)


@tool("serve", "serve --lan", "serve --port 9000", alone=True)
def serve(desk: Desk, port: Port = None, lan: Lan = False, new_link: NewLink = False) -> None:
    """Serve the players' page: sheets, clocks and rolls, live and without secrets."""
    settings, path = _settings(port, lan, new_link), desk.campaign.path
    from recorder.page.server import Server, serve_page

    def started(server: Server) -> None:
        say_invitation(desk.out, server.door.invitation)
        desk.out.say("Ctrl-C stops it.")
        desk.out.stream.flush()

    desk.close()
    serve_page(path, settings, started, desk.warn)


@tool("completion bash", "completion zsh", "completion fish")
def completion(desk: Desk, shell: Annotated[str, argument("bash|zsh|fish")]) -> None:
    """Print the script that makes Tab complete names and flags in your shell.

    Put its line in the shell's start-up file. For bash: eval "$(crewlog completion bash)".
    For zsh, the same with zsh. For fish: crewlog completion fish | source.
    """
    from recorder.cli.completion.shells import SCRIPTS

    if shell.lower() not in SCRIPTS:
        raise NotUnderstood(f'There is no script for "{shell}".', "Name bash, zsh or fish.")
    desk.out.write(SCRIPTS[shell.lower()])


def _settings(port: str | None, lan: bool, new_link: bool) -> Settings:
    if new_link and not lan:
        raise NotUnderstood("Only the link of --lan can be renewed.", "Add --lan.")
    if port is None:
        return Settings(None, lan, new_link)
    return Settings(limits.within("The port", read_number(port, "It"), 0, 65535), lan, new_link)
