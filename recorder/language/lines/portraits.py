"""A picture for a sheet."""

from typing import Annotated

from msgspec.structs import replace

from recorder.imports.pictures import read_portrait
from recorder.language.command import play_command
from recorder.language.context import AnyContext
from recorder.language.kinds import CHARACTER_OR_CREW, FILE_NAME
from recorder.language.known import Match
from recorder.language.names import characters_and_crew, index
from recorder.language.ownership import (
    own,
)
from recorder.language.parameters import argument, switch
from recorder.language.scan import AnyScan
from rules.core.base import Id, Intent
from rules.core.portraits import SetPortrait


def _sitter_at(scan: AnyScan, at: int) -> Match | None:
    """Match the portrait's subject. In `portrait kira vance.png`, the name ends before the file."""
    assert CHARACTER_OR_CREW.match
    found = CHARACTER_OR_CREW.match(scan, at)
    if not (found and scan.tokens[found.end - 1].joined):
        return found
    before = [token for token in scan.tokens if token.word < scan.tokens[found.end - 1].word]
    return index(scan.words, characters_and_crew).match(before, at) if before[at:] else found


@play_command(
    "portrait kira kira.jpg",
    "portrait crew ship.png",
    "portrait kira --remove",
    reads_a_file=True,
    seat="host",
    players={SetPortrait: own},
)
def portrait(
    context: AnyContext,
    who: Annotated[Id, argument(replace(CHARACTER_OR_CREW.called("WHO"), match=_sitter_at))],
    file: Annotated[str | None, argument(FILE_NAME, "A JPEG, PNG, WebP, AVIF or GIF.")] = None,
    remove: Annotated[bool, switch("--remove", "Take the picture off the sheet.")] = False,
) -> Intent:
    """Put a picture on a sheet. A small copy of it is kept in the campaign."""
    if remove == (file is not None):
        raise context.misread("A portrait needs either a file or --remove.")
    return SetPortrait(who, b"" if file is None else read_portrait(file))
