"""A job's parts as one HTML file, with its fonts and pictures inside, for a browser to print.

A table's templates may have come from anyone. So the head is written here, with a policy that
allows no script and no request, and whatever could get round that policy is taken out.
"""

import re
from collections.abc import Iterable, Sequence
from html import escape
from xml.etree.ElementTree import Element, tostring

import tinyhtml5

from exports import fonts
from exports.printers.inlining import Inliner
from exports.printers.job import foot_css, foot_in
from exports.templating.folder import WAY_OUT
from exports.templating.rendering import BUILT_IN, PAPERS, Renderer, within_style
from exports.text import direction
from exports.text.trimming import Trimmer
from rules.errors import Refusal

_POLICY = (
    "default-src 'none'; style-src 'unsafe-inline'; img-src data:; font-src data:;"
    " base-uri 'none'; form-action 'none'"
)
_ACTIVE = ("script", "meta", "link", "base", "iframe", "frame", "object", "embed", "noscript")
_ACTIVE_TAG = re.compile(f"<(?={'|'.join(_ACTIVE)})", re.IGNORECASE)
_PICTURE_ADDRESSES = {"img": "src", "image": "href"}


class OneFile:
    def __init__(self, renderer: Renderer, styles: Sequence[str], pages: Iterable[str]) -> None:
        self._renderer = renderer
        self._styles = styles
        self._inliner, self._trimmer = Inliner(renderer.own), Trimmer()
        self._base = f"{(renderer.folder or BUILT_IN).as_uri()}/"
        self._title = self._language = ""
        self._feet: dict[str, str] = {}
        """The CSS page name for each foot. The first foot uses the unnamed page."""
        self._css_in_pages: dict[str, None] = {}
        self.parts = [self._part(html) for html in pages]

    @property
    def warnings(self) -> list[str]:
        return [*self._trimmer.warnings, *self._inliner.warnings]

    def html(self, more_css: str = "") -> bytes:
        try:
            body = "\n".join(tostring(part, "unicode", method="html") for part in self.parts)
        except RecursionError:
            raise Refusal("The templates nest their elements too deeply.", WAY_OUT) from None
        # Text in a `style` element is written as it is, and a browser may read tags into it.
        rest = _ACTIVE_TAG.sub("&lt;", f"<style>{self._css(more_css)}</style></head><body>{body}")
        return (
            f'<!DOCTYPE html>\n<html lang="{escape(self._language)}"><head><meta charset="utf-8">\n'
            f'<meta http-equiv="Content-Security-Policy" content="{_POLICY}">\n'
            '<meta name="generator" content="crewlog">\n'
            f"<title>{escape(self._title)}</title>\n{rest}</body></html>\n"
        ).encode()

    def _css(self, more: str) -> str:
        renderer = self._renderer
        width, height = PAPERS[renderer.paper]
        if all(part.find(".//*[@data-sheet]") is not None for part in self.parts):
            width, height = height, width  # Not every browser knows the page named `sheet`.
        sheets = renderer.stylesheets(*self._styles, "paper.css")
        rules = [
            fonts.font_css(fonts.TEXT_FACES, fonts.embedded),
            renderer.paper_css,
            f"@page{{size:{width}mm {height}mm}}:root{{--paper-width:{width}mm}}",
            *(foot_css(foot, name) for foot, name in self._feet.items()),
            *(self._inliner.css(text, path.as_uri()) for path, text in sheets.items()),
            *self._css_in_pages,
            more,
        ]
        return within_style("\n".join(rules))

    def _part(self, html: str) -> Element:
        root: Element = tinyhtml5.parse(html, namespace_html_elements=False)
        self._title = self._title or direction.without_isolates(root.findtext("head/title", ""))
        self._language = self._language or root.get("lang", "en")
        for element in root.iter():
            self._make_safe(element)
        part = next(root.iterfind("body"), Element("body"))
        part.tag = "div"
        part.set("class", f"printed-part {part.get('class', '')}".strip())
        name = self._feet.setdefault(foot_in(html), f"part-{len(self._feet)}" if self._feet else "")
        if name:
            part.set("style", f"page:{name};{part.get('style', '')}")
        return part

    def _make_safe(self, element: Element) -> None:
        """Blank the element's active children, and inline the files that it refers to."""
        element.tag = _plain(element.tag)
        element.attrib = {_plain(name): value for name, value in element.items()}
        element.text = element.text and self._trimmer.trimmed(element.text)
        element.tail = element.tail and self._trimmer.trimmed(element.tail)
        for child in element:
            tag = _plain(child.tag)
            if tag == "style":
                self._css_in_pages[self._inliner.css(child.text or "", self._base)] = None
            elif tag == "link" and child.get("rel") == "stylesheet":
                self._css_in_pages[self._inliner.imported(child.get("href", ""), self._base)] = None
            if tag in (*_ACTIVE, "style", ""):
                tail = child.tail
                child.clear()
                child.tag, child.tail = "template", tail
        if name := _PICTURE_ADDRESSES.get(element.tag):
            element.set(name, self._inliner.address(element.get(name, "#"), self._base))
        if "url(" in (style := element.get("style", "")):
            element.set("style", self._inliner.css(style, self._base))


def _plain(name: object) -> str:
    """A tag without its namespace. Empty for a comment, whose tag is a function."""
    return name.rpartition("}")[2] if isinstance(name, str) else ""
