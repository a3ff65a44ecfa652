"""Playing a file of lines."""

from typing import Annotated

from recorder.app.batches import run_lines
from recorder.app.outcome import Outcome
from recorder.app.request import Request
from recorder.files.text import TextFile, read_bytes
from recorder.language.command import file_command
from recorder.language.kinds import FILE_NAME
from recorder.language.parameters import argument, switch
from rules import limits
from rules.errors import Refusal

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
