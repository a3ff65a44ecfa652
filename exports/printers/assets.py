"""The pictures, fonts and further style sheets that templates may ask for."""

import io
import mimetypes
import warnings
from pathlib import Path
from urllib.parse import urlsplit
from urllib.request import url2pathname

from PIL import Image

from exports import fonts
from exports.templating.folder import TemplateFolder
from rules.errors import Problem

_MOST_PIXELS = 36_000_000
"""A whole A4 page at 600 dots to the inch."""
_ONLY_THE_FOLDER = "only files in the templates folder are read"


def read_asset(url: str, own: TemplateFolder | None) -> tuple[bytes, str]:
    """An asset's content and media type. Raises ValueError if it cannot be read.

    Only a table's own folder and the bundled fonts are read: no other file, and never the network.
    """
    parts = urlsplit(url)
    path = Path(url2pathname(f"//{parts.netloc}{parts.path}" if parts.netloc else parts.path))
    folder = TemplateFolder(fonts.FOLDER) if path.parent == fonts.FOLDER else own
    if parts.scheme != "file" or folder is None:
        raise ValueError(_ONLY_THE_FOLDER)
    # Merely looking at a path on another computer would call that computer.
    if path.anchor.lower() != folder.path.anchor.lower():
        raise ValueError(_ONLY_THE_FOLDER)
    try:
        content = folder.read(path)
    except Problem as problem:
        raise ValueError(problem.message) from None
    check_pixels(content)
    return content, mimetypes.guess_type(path.name)[0] or "application/octet-stream"


def check_pixels(content: bytes) -> None:
    """Reject a huge picture, since even a small file can decode to one that fills the memory."""
    too_large = ValueError(f"a picture may have {_MOST_PIXELS:,} pixels at most")
    try:
        with warnings.catch_warnings(action="ignore"), Image.open(io.BytesIO(content)) as picture:
            pixels = picture.width * picture.height
    except Image.DecompressionBombError:
        raise too_large from None
    except OSError:
        return  # The file is not a picture.
    if pixels > _MOST_PIXELS:
        raise too_large
