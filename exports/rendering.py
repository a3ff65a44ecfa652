"""Views through templates, into HTML or Markdown. Nothing here needs WeasyPrint."""

import re
import traceback
from functools import cached_property, partial
from pathlib import Path
from typing import Any

import msgspec
from jinja2 import FileSystemLoader, StrictUndefined, TemplateNotFound, TemplateSyntaxError
from jinja2.sandbox import SandboxedEnvironment
from markupsafe import Markup

import templates
from exports import charts, fitting, fonts, markdown
from exports.drawings import ACCENT, Pen
from rules.errors import Problem, Refusal

BUILT_IN = Path(templates.__file__).resolve().parent
PAPERS = {"a4": (210.0, 297.0), "letter": (215.9, 279.4)}
CUSTOM_CSS = "custom.css"

_ACCENT = re.compile(r"--accent:\s*(#[0-9a-fA-F]{3,8}|[a-z]+)\s*[;}]")
CSS_COMMENT = re.compile(r"/\*.*?\*/", re.DOTALL)
# Control characters, and those that would reorder the text that follows them.
_UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")
_WAY_OUT = "Mend it, or delete the file to use the built-in one."


class Renderer:
    """A file in `folder`, which is a table's own, is used in place of the built-in one."""

    def __init__(
        self, folder: Path | None = None, paper: str = "a4", *, fillable: bool = False
    ) -> None:
        self.folder = folder.resolve() if folder else None
        self.paper = paper
        self.fillable = fillable
        self._folders = [*filter(None, [self.folder]), BUILT_IN]

    def html(self, template: str, **context: Any) -> str:
        return self._render(self._html, template, context)

    def markdown(self, template: str, **context: Any) -> str:
        return (
            re.sub(r"\n{3,}", "\n\n", self._render(self._markdown, template, context)).strip()
            + "\n"
        )

    def stylesheets(self, *names: str) -> dict[Path, str]:
        """The text of those named, after the shared one and before the table's additions."""
        paths = (self._find(name) for name in ("base.css", *names, CUSTOM_CSS))
        return {path: _read(path) for path in paths}

    def inline_css(self, *names: str, embed_fonts: bool = True) -> str:
        """For a page that is one file. Emoji are left to the reader's own system."""
        faces = fonts.font_css(fonts.TEXT_FACES, fonts.embedded) if embed_fonts else ""
        return faces + "\n".join(self.stylesheets(*names).values())

    @cached_property
    def _html(self) -> SandboxedEnvironment:
        accents = _ACCENT.findall(CSS_COMMENT.sub("", "".join(self.stylesheets().values())))
        pen = Pen(accents[-1] if accents else ACCENT, fillable=self.fillable)
        short, long = PAPERS[self.paper]
        environment = self._environment(autoescape=True)
        environment.globals.update(
            {drawing.__name__: drawing for drawing in (pen.track, pen.dots, pen.clock, pen.dice)},
            chart=partial(charts.chart, colour=pen.accent),
            bar=partial(charts.bar, colour=pen.accent),
            orbits=partial(charts.orbits, colour=pen.accent),
            field=fitting.field,
            listing=fitting.listing,
            pack=fitting.pack,
            rows_of=fitting.rows_of,
            paper={"short": short, "long": long},
            fillable=self.fillable,
        )
        return environment

    @cached_property
    def _markdown(self) -> SandboxedEnvironment:
        def as_text(value: object) -> str:
            return value if isinstance(value, Markup) else markdown.escaped(str(value))

        environment = self._environment(finalize=as_text)
        environment.globals["sparkline"] = charts.sparkline
        return environment

    def _environment(self, **options: Any) -> SandboxedEnvironment:
        environment = SandboxedEnvironment(
            loader=FileSystemLoader(self._folders, encoding="utf-8-sig"),
            undefined=StrictUndefined,
            optimized=False,  # Each template is used once, so compiling is most of its cost.
            trim_blocks=True,
            lstrip_blocks=True,
            **options,
        )
        environment.filters["upper_first"] = lambda text: text[:1].upper() + text[1:]
        return environment

    def _render(self, environment: SandboxedEnvironment, name: str, context: Any) -> str:
        plain = msgspec.to_builtins(context)
        try:
            return _UNPRINTABLE.sub("", environment.get_template(name).render(plain))
        except TemplateSyntaxError as error:
            where = f"{error.filename or name}, line {error.lineno}"
            raise Refusal(f"The template {where}, is broken: {error.message}", _WAY_OUT) from None
        except Exception as error:
            if self.folder is None:
                raise  # With no template of the table's own, it is a fault in crewlog.
            raise self._blame(error, name) from None

    def _blame(self, error: Exception, name: str) -> Problem:
        """A table's template can fail in any way that Python can."""
        frames = [
            f for f in traceback.extract_tb(error.__traceback__) if f.filename.endswith(".j2")
        ]
        own = [f for f in frames if self.folder in Path(f.filename).parents] or frames
        where = f"{own[-1].filename}, line {own[-1].lineno}," if own else self._find(name)
        cause = str(error)
        if isinstance(error, TemplateNotFound):
            cause = f"there is no template {error.name}"
        elif isinstance(error, UnicodeDecodeError):
            cause = "it, or one that it uses, is not saved as UTF-8"
        return Refusal(f"The template {where} is broken: {cause.rstrip('.')}.", _WAY_OUT)

    def _find(self, name: str) -> Path:
        return next((f / name for f in self._folders if (f / name).is_file()), BUILT_IN / name)


def _read(path: Path) -> str:
    try:
        return path.read_text("utf-8-sig")
    except UnicodeDecodeError:
        raise Refusal(f"{path} is not saved as UTF-8.", _WAY_OUT) from None
    except OSError as error:
        raise Refusal(f"{path} cannot be read: {error.strerror}.", _WAY_OUT) from None
