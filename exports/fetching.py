"""The pictures, fonts and further style sheets that a PDF's templates ask for."""

import io
import mimetypes
import warnings
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit
from urllib.request import url2pathname

from PIL import Image
from weasyprint.urls import URLFetcher, URLFetcherResponse

from exports import fonts
from exports.template_folder import TemplateFolder
from rules.errors import Problem

_MOST_PIXELS = 36_000_000
"""A whole A4 page at 600 dots to the inch."""


class Fetcher(URLFetcher):  # type: ignore[misc]
    """It reads a table's own folder and the bundled fonts: no other file, and never the network.

    WeasyPrint turns what it raises into a warning, and prints without that file.
    """

    def __init__(self, own: TemplateFolder | None) -> None:
        super().__init__(allowed_protocols=("data",), allow_redirects=False)
        self._own = own
        self._sizes: dict[int, int] = {}

    @property
    def bytes_fetched(self) -> int:
        """A file that is fetched again counts once."""
        return sum(self._sizes.values())

    def fetch(self, url: str, headers: Any = None) -> Any:
        parts = urlsplit(url)
        if parts.scheme == "data":
            response = super().fetch(url, headers)
            content, kind = response.read(), response.headers["Content-Type"]
        elif parts.scheme == "file" and not parts.netloc:
            path = Path(url2pathname(parts.path))
            content = self._read(path)
            kind = mimetypes.guess_type(path.name)[0] or "application/octet-stream"
        else:
            raise ValueError("only files in the templates folder are read")
        _check_pixels(content)
        self._sizes[hash(content)] = len(content)
        return _Fetched(url, content, {"Content-Type": kind})

    def _read(self, path: Path) -> bytes:
        folder = TemplateFolder(fonts.FOLDER) if path.parent == fonts.FOLDER else self._own
        if folder is None:
            raise ValueError("only files in the templates folder are read")
        try:
            return folder.read(path)
        except Problem as problem:
            raise ValueError(problem.message) from None


class _Fetched(URLFetcherResponse):  # type: ignore[misc]
    path = None
    """Given a path, WeasyPrint would read the file again by itself."""


def _check_pixels(content: bytes) -> None:
    """A small file can hold a picture that fills the memory."""
    too_large = ValueError(f"a picture may have {_MOST_PIXELS:,} pixels at most")
    try:
        with warnings.catch_warnings(action="ignore"), Image.open(io.BytesIO(content)) as picture:
            pixels = picture.width * picture.height
    except Image.DecompressionBombError:
        raise too_large from None
    except OSError:
        return  # It is not a picture.
    if pixels > _MOST_PIXELS:
        raise too_large
