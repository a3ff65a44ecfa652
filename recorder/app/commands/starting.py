"""Starting a campaign, and playing a file of lines."""

from typing import Annotated

from recorder.answers.files import Created
from recorder.app.batches import run_lines
from recorder.app.commands.options import GAMES, GameOption
from recorder.app.outcome import Outcome, Request
from recorder.app.recording import shadowed_names
from recorder.campaign.parsed_line import ParsedLine
from recorder.files.locating import path_for_new
from recorder.files.text import TextFile, read_bytes
from recorder.imports.game_files import game_named
from recorder.language.command import file_command
from recorder.language.kinds import FILE_NAME, Message, text
from recorder.language.parameters import argument, switch
from recorder.language.scan import AnyScan
from recorder.language.tokens import Token
from rules import limits
from rules.core.campaign import NewCampaign
from rules.errors import NotUnderstood, Refusal

# A bullet, an indent or decomposed accents can make a line longer in the file than in play.
_LONGEST_LINE = 4 * limits.LINE_LENGTH


@file_command("run evening.txt", "run evening.txt --dry-run", channels=("shell", "prompt"))
def run(
    request: Request,
    file: Annotated[str, argument(FILE_NAME, "One line of play to a line; - is standard input.")],
    dry_run: Annotated[bool, switch("--dry-run", "Show what it would do.")] = False,
) -> Outcome:
    """Play a text file of lines: all of them, or none if one is refused."""
    if file == "-" and request.actor.channel == "prompt":
        raise Refusal("The prompt is reading standard input already.", "Name a file.")
    notes = TextFile(read_bytes(file), file)
    return run_lines(request, notes.lines(_LONGEST_LINE), notes.name, dry_run=dry_run)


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
    if not game:
        raise NotUnderstood("Which game does it play?", f"Add --game {GAMES}.")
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
    """Refuse `new` without a game, so that `new job TITLE` goes to the game's own commands."""
    if not any(_is_a_game_flag(token) for token in scan.tokens[2:]):
        scan.refuse(len(scan.tokens), "Which game does it play?", f"Add --game {GAMES}.")


def _is_a_game_flag(token: Token) -> bool:
    """A mistyped one counts too, so that its refusal names it."""
    return token.key == "game" or (token.kind == "flag" and sorted(token.key) == sorted("game"))
