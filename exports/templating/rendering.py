"""Views through templates, into HTML or Markdown. Nothing here needs WeasyPrint."""

import re
from functools import cached_property
from pathlib import Path
from typing import Any

import msgspec

from exports import fonts
from exports.templating.drawings import ACCENT
from exports.templating.folder import BUILT_IN, TemplateFolder
from exports.templating.jinja_engine import Engine, Form, Look
from exports.text.direction import starting_left_to_right
from exports.text.typed_text import printable, with_plain_attributes

__all__ = ["BUILT_IN", "CSS_COMMENT", "CUSTOM_CSS", "PAPERS", "Renderer", "within_style"]

PAPERS = {"a4": (210.0, 297.0), "letter": (215.9, 279.4)}
CUSTOM_CSS = "custom.css"

_ACCENT = re.compile(r"--accent:\s*(#[0-9a-fA-F]{3,8}|[a-z]+)\s*[;}]")
CSS_COMMENT = re.compile(r"/\*.*?(?:\*/|\Z)", re.DOTALL)


def within_style(css: str) -> str:
    """The CSS with nothing in it that would end its `style` element."""
    return re.sub(r"</(?=style)", r"<\\/", css, flags=re.IGNORECASE)


class Renderer:
    """Renders views. A file in `folder`, a table's own, is used instead of the built-in one."""

    def __init__(
        self, folder: Path | None = None, paper: str = "a4", *, fillable: bool = False
    ) -> None:
        self.own = TemplateFolder(folder) if folder else None
        self.folder = self.own.path if self.own else None
        self.paper = paper
        self.fillable = fillable

    def html(self, template: str, **context: Any) -> str:
        return self.html_of_plain_data(template, msgspec.to_builtins(context))

    def html_of_plain_data(self, template: str, context: dict[str, Any]) -> str:
        return with_plain_attributes(self._render("html", template, context))

    def markdown(self, template: str, **context: Any) -> str:
        lines = self._render("markdown", template, msgspec.to_builtins(context)).split("\n")
        text = "\n".join(map(starting_left_to_right, lines))
        return re.sub(r"\n{3,}", "\n\n", text).strip() + "\n"

    @property
    def paper_css(self) -> str:
        short, long = PAPERS[self.paper]
        return f"@page{{size:{short}mm {long}mm}}@page sheet{{size:{long}mm {short}mm}}"

    def stylesheets(self, *names: str) -> dict[Path, str]:
        """The text of base.css, the named style sheets and custom.css, in that order."""
        return dict(map(self._stylesheet, ("base.css", *names, CUSTOM_CSS)))

    def inline_css(self, *names: str, embed_fonts: bool = True) -> str:
        """The CSS for a one-file page. Emoji and other scripts are left to the reader's system."""
        faces = fonts.font_css(fonts.TEXT_FACES, fonts.embedded) if embed_fonts else ""
        return within_style(faces + "\n".join(self.stylesheets(*names).values()))

    def _stylesheet(self, name: str) -> tuple[Path, str]:
        if self.own and (text := self.own.text(name)) is not None:
            return self.own.path / name, text
        return BUILT_IN / name, (BUILT_IN / name).read_text("utf-8")

    @cached_property
    def _look(self) -> Look:
        accents = _ACCENT.findall(CSS_COMMENT.sub("", "".join(self.stylesheets().values())))
        return Look(self.own, PAPERS[self.paper], accents[-1] if accents else ACCENT, self.fillable)

    @cached_property
    def _engine(self) -> Engine:
        return Engine(self._look)

    def _render(self, form: Form, name: str, context: dict[str, Any]) -> str:
        return printable(self._engine.render(form, name, context))
