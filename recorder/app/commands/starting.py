"""Starting a campaign."""

from typing import Annotated

from recorder.answers.files import Created
from recorder.app.commands.options import GAMES, GameOption
from recorder.app.outcome import Outcome
from recorder.app.recording import shadowed_names
from recorder.app.request import Request
from recorder.campaign.parsed_line import ParsedLine
from recorder.files.locating import path_for_new
from recorder.imports.game_files import game_named
from recorder.language.command import file_command
from recorder.language.kinds import Message, text
from recorder.language.parameters import argument
from recorder.language.scan import AnyScan
from rules.core.campaign import NewCampaign
from rules.errors import Refusal


@file_command(
    'new "The Long Haul" --game sv',
    'new "Penal Company Nine" --game squad',
    "new Nights --game night-shift.toml",
    channels=("shell", "file", "api"),
)
def new(
    request: Request,
    name: Annotated[str, argument(text("NAME", "name"))],
    game: GameOption = None,
    message: Message = "",
) -> Outcome:
    """Create a campaign file. It never overwrites one."""
    handle, channel = request.handle, request.actor.channel
    assert game
    if handle.opened:
        raise Refusal("A campaign is open already.", "`new` can only be the first line of a file.")
    read = game_named(game)
    campaign = handle.start_unsaved(path_for_new(handle.named, name), read.game.engine)
    intent = NewCampaign.of(name, read.game, read.source)
    parsed = ParsedLine(intent=intent, said=request.line, note=message)
    try:
        receipt = campaign.record(lambda state: parsed)
        # A file's campaign is saved after its last line.
        warnings = [] if channel == "file" else handle.save()
    except BaseException:
        handle.close()
        raise
    created = Created(
        receipt.after.name, read.game.title, campaign.path, channel == "shell", read.notes
    )
    warnings += shadowed_names(read.game)
    return Outcome([created], receipt.entry, warnings, changed_campaign=True)


@new.checks
def _check_has_a_game(scan: AnyScan) -> None:
    """Without one, `new job TITLE` is left to the campaign's own commands."""
    if not any(token.key == "game" for token in scan.tokens[2:]):
        scan.refuse(len(scan.tokens), "Which game does it play?", f"Add --game {GAMES}.")
