"""HTML into a tagged PDF."""

import logging
import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Self
from urllib.parse import urlsplit

from weasyprint import CSS, HTML
from weasyprint.urls import URLFetcher, URLFetcherResponse

from exports import fonts
from exports.printers.assets import check_pixels, read_asset
from exports.printers.memory import check_headroom, is_lack_of_memory
from exports.printers.weasy import typesetting
from exports.printers.weasy.font_choice import PrintFonts
from exports.templating.folder import WAY_OUT, TemplateFolder
from exports.templating.rendering import BUILT_IN, CSS_COMMENT, Renderer
from exports.text import direction
from exports.text.trimming import Trimmer
from rules.errors import Problem, Refusal

Part = Any
"""Some pages that have been laid out: a WeasyPrint Document."""

_VARIABLE = re.compile(r"(?<![\w-])(--[\w-]+)\s*:\s*([^;}]+)")
_LONGEST_FILLED_IN = 300
_ROOT_RULE = re.compile(r"^:root\s*\{[^}]*\}", re.MULTILINE)


class Fetcher(URLFetcher):  # type: ignore[misc]
    """Fetches a page's files. WeasyPrint turns an error here into a warning, and prints on."""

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


class _Listener(logging.Handler):
    """WeasyPrint tells of a missing glyph, or of CSS that it cannot use, only on its logger."""

    def __init__(self) -> None:
        super().__init__(logging.WARNING)
        self.source = ""
        self.subsets_slowly = False
        self.missing: list[str] = []
        self.messages: list[str] = []

    def emit(self, record: logging.LogRecord) -> None:
        if str(record.msg).startswith(".notdef") and isinstance(record.args, tuple):
            self.missing.append(str(record.args[0]))
        elif "HarfBuzz-Subset" in str(record.msg):
            self.subsets_slowly = True
        else:
            self.messages.append(f"{self.source}{record.getMessage()}")


class Printer:
    """Lays out parts, which share their fonts and styles, and binds them into one file.

    Use it in a `with` block, which clears away its temporary files.
    """

    def __init__(self, renderer: Renderer) -> None:
        self.renderer = renderer
        self.drawn_by: dict[str, set[str]] = {}
        """The characters that each font family drew, once the parts are bound."""
        self._fetcher = Fetcher(renderer.own)
        self._listener = _Listener()
        self._parsed: dict[str, Any] = {}
        self._trimmer = Trimmer()
        self._made_fonts: PrintFonts | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        if self._made_fonts:
            self._made_fonts.close()

    @property
    def _fonts(self) -> PrintFonts:
        self._made_fonts = self._made_fonts or PrintFonts()
        return self._made_fonts

    def expect_only(self, html: str) -> None:
        """Declare that this is the only part, so that fonts it does not need are not loaded."""
        if not self.renderer.own and fonts.needs_only_text_faces(html):
            self._made_fonts = PrintFonts(only_text_faces=True)

    @property
    def subsets_slowly(self) -> bool:
        """Whether HarfBuzz-Subset was missing when the parts were bound."""
        return self._listener.subsets_slowly

    @property
    def missing_glyphs(self) -> list[str]:
        return self._listener.missing

    @property
    def warnings(self) -> list[str]:
        messages = dict.fromkeys(self._listener.messages)
        missing = fonts.missing_glyph_warnings(self.missing_glyphs)
        return [*missing, *self._trimmer.warnings, *messages]

    def lay_out(self, html: str, *styles: str, first_page: int = 1) -> Part:
        paper = f"{self.renderer.paper_css}@page :first{{counter-reset:page {first_page}}}"
        with self._at_work():
            sheets = [self._css(paper), self._css(typesetting.CSS)]
            sheets += [
                self._css(text, at)
                for at, text in _with_variables_filled_in(
                    self.renderer.stylesheets(*styles)
                ).items()
            ]
            base = f"{(self.renderer.folder or BUILT_IN).as_uri()}/"
            source = HTML(string=html, base_url=base, url_fetcher=self._fetcher)
            typesetting.prepare(source.etree_element, self._trimmer)
            part = source.render(font_config=self._fonts, stylesheets=sheets)
        if direction.OPEN in html:
            typesetting.isolate_each_line(part)
        return part

    def bind(self, parts: Sequence[Part]) -> bytes:
        """Join the parts into one PDF, which takes its title from the first."""
        whole = parts[0].copy([page for part in parts for page in part.pages])
        with self._at_work():
            content: bytes = whole.write_pdf(pdf_tags=True)
        for font in whole.fonts.values():
            self.drawn_by.setdefault(font.family, set()).update(*font.to_unicode.values())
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
    def _at_work(self) -> Iterator[None]:
        check_headroom()
        logger = logging.getLogger("weasyprint")
        logger.addHandler(self._listener)
        try:
            with self._fonts.in_force():
                yield
        except Exception as error:
            if not self.renderer.folder or is_lack_of_memory(error) or isinstance(error, Problem):
                raise
            raise Refusal(
                f"The templates in {self.renderer.folder} could not be laid out"
                f" ({type(error).__name__}: {str(error)[:200]}).",
                f"Look for an outsized length or count, or an @import of itself. {WAY_OUT}",
            ) from None
        finally:
            logger.removeHandler(self._listener)


def _with_variables_filled_in(sheets: dict[Path, str]) -> dict[Path, str]:
    """Inline the variables that only :root sets, or WeasyPrint resolves them for each element."""
    css = CSS_COMMENT.sub("", "".join(sheets.values()))
    values = dict(_VARIABLE.findall("".join(_ROOT_RULE.findall(css))))
    for name, _ in _VARIABLE.findall(_ROOT_RULE.sub("", css)):
        values.pop(name, None)
    values = {name: value for name, value in values.items() if len(value) < _LONGEST_FILLED_IN}
    return {
        path: re.sub(r"var\((--[\w-]+)\)", lambda use: values.get(use[1], use[0]), text)
        for path, text in sheets.items()
    }
