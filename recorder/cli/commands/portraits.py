"""A picture for a sheet."""

from typing import Annotated

from recorder.cli.command import argument, option, order
from recorder.cli.line import AnyLine, Who
from recorder.imports.pictures import read_portrait
from rules.core.base import Intent
from rules.core.portraits import SetPortrait
from rules.errors import NotUnderstood


@order("portrait kira kira.jpg", "portrait crew ship.png", "portrait kira --remove")
def portrait(
    line: AnyLine,
    who: Who,
    file: Annotated[str | None, argument("[FILE]", "A JPEG, PNG, WebP, AVIF or GIF.")] = None,
    remove: Annotated[bool, option("--remove", "Take the picture off the sheet.")] = False,
) -> Intent:
    """Put a picture on a sheet. A small copy of it is kept in the campaign."""
    if remove == (file is not None):
        raise NotUnderstood("A portrait needs either a file or --remove.", portrait.hint)
    owner = line.character_or_crew(who)
    return SetPortrait(owner, b"" if file is None else read_portrait(file))
