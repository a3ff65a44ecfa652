"""HTML into a tagged PDF. Call `require_pdf_support` before importing this."""

import atexit
import gc
import logging
import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit
from urllib.request import url2pathname

from weasyprint import CSS, HTML
from weasyprint.urls import URLFetcher

from exports import fonts
from exports.font_choice import PrintFonts
from exports.forms import Form
from exports.rendering import BUILT_IN, CSS_COMMENT, PAPERS, Renderer

# Collecting the laid-out pages as the process ends would take a tenth of its time, for nothing.
atexit.register(gc.freeze)

Part = Any
"""Some pages that have been laid out: a WeasyPrint Document."""

_VARIABLE = re.compile(r"(--[\w-]+)\s*:\s*([^;}]+)")
_ROOT_RULE = re.compile(r"^:root\s*\{[^}]*\}", re.MULTILINE)


class Fetcher(URLFetcher):  # type: ignore[misc]
    """It reads the bundled fonts and a table's own folder: no other file, and never the network."""

    def __init__(self, folders: Sequence[Path]) -> None:
        super().__init__(allowed_protocols=("file", "data"), allow_redirects=False)
        self.folders = folders

    def fetch(self, url: str, headers: Any = None) -> Any:
        parts = urlsplit(url)
        if parts.scheme == "file" and not parts.netloc:
            path = Path(url2pathname(parts.path)).resolve()
            if any(path.is_relative_to(folder) for folder in self.folders):
                return super().fetch(path.as_uri(), headers)
        elif parts.scheme == "data":
            return super().fetch(url, headers)
        raise ValueError("only files in the templates folder are read")


class _Listener(logging.Handler):
    """WeasyPrint tells of a missing glyph, or of CSS that it cannot use, only on its logger."""

    def __init__(self) -> None:
        super().__init__(logging.WARNING)
        self.source = ""
        self.missing: list[str] = []
        self.messages: list[str] = []

    def emit(self, record: logging.LogRecord) -> None:
        if str(record.msg).startswith(".notdef") and isinstance(record.args, tuple):
            self.missing.append(str(record.args[0]))
        elif "HarfBuzz-Subset" not in str(record.msg):  # It is only slower; `doctor` says so.
            self.messages.append(f"{self.source}{record.getMessage()}")


class Printer:
    """Lays out parts, which share their fonts and styles, and binds them into one file."""

    def __init__(self, renderer: Renderer) -> None:
        self.renderer = renderer
        self._fonts = PrintFonts()
        self._fetcher = Fetcher([fonts.FOLDER, *filter(None, [renderer.folder])])
        self._listener = _Listener()
        self._parsed: dict[str, Any] = {}

    @property
    def missing_glyphs(self) -> list[str]:
        return self._listener.missing

    @property
    def warnings(self) -> list[str]:
        messages = dict.fromkeys(self._listener.messages)
        return [*fonts.missing_glyph_warnings(self.missing_glyphs), *messages]

    def lay_out(self, html: str, *styles: str, first_page: int = 1) -> Part:
        short, long = PAPERS[self.renderer.paper]
        paper = f"@page{{size:{short}mm {long}mm}}@page sheet{{size:{long}mm {short}mm}}"
        paper += f"@page :first{{counter-reset:page {first_page}}}"
        with self._listening():
            sheets = [self._css(paper)]
            sheets += [
                self._css(text, at)
                for at, text in _with_variables_filled_in(
                    self.renderer.stylesheets(*styles)
                ).items()
            ]
            base = f"{(self.renderer.folder or BUILT_IN).as_uri()}/"
            source = HTML(string=html, base_url=base, url_fetcher=self._fetcher)
            return source.render(font_config=self._fonts, stylesheets=sheets)

    def bind(self, parts: Sequence[Part]) -> bytes:
        """The first part gives the title."""
        whole = parts[0].copy([page for part in parts for page in part.pages])
        form = Form(whole) if self.renderer.fillable else None
        with self._listening():
            content: bytes = whole.write_pdf(pdf_tags=True, finisher=form and form.finish)
        return content

    def _css(self, text: str, path: Path | None = None) -> Any:
        if text not in self._parsed:
            self._listener.source = f"{path}: " if path else ""
            self._parsed[text] = CSS(
                string=text,
                base_url=(path or BUILT_IN).as_uri(),
                url_fetcher=self._fetcher,
                font_config=self._fonts,
            )
            self._listener.source = ""
        return self._parsed[text]

    @contextmanager
    def _listening(self) -> Iterator[None]:
        logger = logging.getLogger("weasyprint")
        logger.addHandler(self._listener)
        try:
            with self._fonts.in_force():
                yield
        finally:
            logger.removeHandler(self._listener)


def _with_variables_filled_in(sheets: dict[Path, str]) -> dict[Path, str]:
    """WeasyPrint works out a `var()` for each element. One set only on :root need not be."""
    css = CSS_COMMENT.sub("", "".join(sheets.values()))
    values = dict(_VARIABLE.findall("".join(_ROOT_RULE.findall(css))))
    for name, _ in _VARIABLE.findall(_ROOT_RULE.sub("", css)):
        values.pop(name, None)
    return {
        path: re.sub(r"var\((--[\w-]+)\)", lambda use: values.get(use[1], use[0]), text)
        for path, text in sheets.items()
    }
