"""Answering WeasyPrint's requests for files."""

from typing import Any
from urllib.parse import urlsplit

from weasyprint.urls import URLFetcher, URLFetcherResponse

from exports.printers.assets import check_pixels, read_asset
from exports.template_folder import TemplateFolder


class Fetcher(URLFetcher):  # type: ignore[misc]
    """WeasyPrint turns what it raises into a warning, and prints without that file."""

    def __init__(self, own: TemplateFolder | None) -> None:
        super().__init__(allowed_protocols=("data",), allow_redirects=False)
        self._own = own

    def fetch(self, url: str, headers: Any = None) -> Any:
        if urlsplit(url).scheme == "data":
            response = super().fetch(url, headers)
            content, kind = response.read(), response.headers["Content-Type"]
            check_pixels(content)
        else:
            content, kind = read_asset(url, self._own)
        return _Fetched(url, content, {"Content-Type": kind})


class _Fetched(URLFetcherResponse):  # type: ignore[misc]
    path = None
    """Given a path, WeasyPrint would read the file again by itself."""
