"""A picture for a sheet."""

import io
import warnings
from typing import Annotated

from recorder.cli.command import argument, option, order
from recorder.cli.line import AnyLine, Who
from recorder.textfiles import label_of, read_bytes
from rules.core.base import Intent
from rules.core.portraits import LARGEST_IMAGE, SetPortrait
from rules.errors import NotUnderstood, Refusal

LARGEST_FILE = 30 * 1024 * 1024
MOST_PIXELS = 50_000_000
STORED_SIZE = (400, 400)
_FORMATS = ("JPEG", "PNG", "WEBP", "GIF")


@order("portrait kira kira.jpg", "portrait crew ship.png", "portrait kira --remove")
def portrait(
    line: AnyLine,
    who: Who,
    file: Annotated[str | None, argument("[FILE]", "A JPEG, PNG, WebP or GIF.")] = None,
    remove: Annotated[bool, option("--remove", "Take the picture off the sheet.")] = False,
) -> Intent:
    """Put a picture on a sheet. A small copy of it is kept in the campaign."""
    if remove == (file is not None):
        raise NotUnderstood("A portrait needs either a file or --remove.", portrait.hint)
    owner = line.character_or_crew(who)
    return SetPortrait(owner, b"" if file is None else _small_copy(file))


def _small_copy(file: str) -> bytes:
    """Upright, on white, and without the camera's notes of when and where it was taken."""
    from PIL import Image, ImageFile, ImageOps

    ImageFile.LOAD_TRUNCATED_IMAGES = False  # Importing WeasyPrint turns this on.

    data = read_bytes(file, LARGEST_FILE)
    too_large = Refusal(
        f"{label_of(file)} has more than {MOST_PIXELS // 10**6} million pixels.",
        "Save a smaller copy, and use that.",
    )
    try:
        with warnings.catch_warnings(action="ignore"):
            source = Image.open(io.BytesIO(data), formats=_FORMATS)
            if source.width * source.height > MOST_PIXELS:
                raise too_large
            source.draft("RGB", STORED_SIZE)
            picture = ImageOps.exif_transpose(source)
            if picture.mode == "I;16":  # Converting it directly would clip every grey to white.
                picture = picture.point(lambda value: value / 256)
            picture = picture.convert("RGBA")
    except Image.DecompressionBombError:
        raise too_large from None
    except (OSError, ValueError, SyntaxError):
        raise Refusal(
            f"{label_of(file)} is not a picture that can be read.",
            "Save it as a JPEG, PNG, WebP or GIF.",
        ) from None
    picture.thumbnail(STORED_SIZE)
    sheet = Image.new("RGB", picture.size, "white")
    sheet.paste(picture, mask=picture)
    for quality in (85, 70, 50, 25, 10):
        sheet.save(stored := io.BytesIO(), "JPEG", quality=quality, optimize=True)
        if stored.tell() <= LARGEST_IMAGE:
            break
    return stored.getvalue()
