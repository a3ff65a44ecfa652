"""A picture for a sheet."""

from typing import Annotated

from recorder.imports.pictures import read_portrait
from recorder.language.command import play_command
from recorder.language.context import AnyContext
from recorder.language.kinds import CHARACTER_OR_CREW, FILE_NAME
from recorder.language.parameters import argument, switch
from rules.core.base import Id, Intent
from rules.core.portraits import SetPortrait


@play_command(
    "portrait kira kira.jpg", "portrait crew ship.png", "portrait kira --remove", reads_a_file=True
)
def portrait(
    context: AnyContext,
    who: Annotated[Id, argument(CHARACTER_OR_CREW.called("WHO"))],
    file: Annotated[str | None, argument(FILE_NAME, "A JPEG, PNG, WebP, AVIF or GIF.")] = None,
    remove: Annotated[bool, switch("--remove", "Take the picture off the sheet.")] = False,
) -> Intent:
    """Put a picture on a sheet. A small copy of it is kept in the campaign."""
    if remove == (file is not None):
        raise context.misread("A portrait needs either a file or --remove.")
    return SetPortrait(who, b"" if file is None else read_portrait(file))
