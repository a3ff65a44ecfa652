"""Running Jinja: where templates are found, what they can call, and who is blamed for a fault."""

import traceback
from collections.abc import Callable
from functools import cached_property, partial
from pathlib import Path
from typing import Any, Literal, NamedTuple

import jinja2
from jinja2 import (
    BaseLoader,
    Environment,
    FileSystemBytecodeCache,
    StrictUndefined,
    TemplateNotFound,
    TemplateSyntaxError,
)
from jinja2.loaders import split_template_path
from jinja2.sandbox import SandboxedEnvironment
from markupsafe import Markup

from exports.sheets.fitting.measuring import rows_of
from exports.templating import charts, markdown
from exports.templating.drawings import Pen
from exports.templating.folder import BUILT_IN, WAY_OUT, TemplateFolder
from exports.text.typed_text import for_display, typed_in, typed_whole
from rules.errors import Problem, Refusal

Form = Literal["html", "markdown"]


class Look(NamedTuple):
    """All that decides how a view is rendered."""

    folder: TemplateFolder | None
    paper: tuple[float, float]
    accent: str
    fillable: bool


class Engine:
    def __init__(self, look: Look) -> None:
        self._look = look

    def render(self, form: Form, name: str, view: dict[str, Any]) -> str:
        environment = self._html if form == "html" else self._markdown
        known = typed_whole.set(frozenset(typed_in(view)))
        try:
            return environment.get_template(name).render(view)
        except Problem:
            raise
        except TemplateSyntaxError as error:
            where = f"{error.filename or name}, line {error.lineno}"
            raise Refusal(f"The template {where}, is broken: {error.message}", WAY_OUT) from None
        except Exception as error:
            if not self._look.folder:
                raise  # With no template of the table's own, it is a fault in crewlog.
            raise _blame(error, name) from None
        finally:
            typed_whole.reset(known)

    @cached_property
    def _html(self) -> SandboxedEnvironment:
        def shown(value: object) -> object:
            is_text = isinstance(value, str) and not isinstance(value, Markup)
            return for_display(str(value)) if is_text else value

        pen = Pen(self._look.accent, fillable=self._look.fillable)
        short, long = self._look.paper
        environment = self._environment("html", autoescape=True, finalize=shown)
        environment.globals.update(
            {drawing.__name__: drawing for drawing in (pen.track, pen.dots, pen.clock, pen.dice)},
            chart=partial(charts.chart, colour=pen.accent),
            bar=partial(charts.bar, colour=pen.accent),
            orbits=partial(charts.orbits, colour=pen.accent),
            rows_of=rows_of,
            paper={"short": short, "long": long},
            fillable=self._look.fillable,
        )
        return environment

    @cached_property
    def _markdown(self) -> SandboxedEnvironment:
        def shown(value: object) -> str:
            return value if isinstance(value, Markup) else markdown.escaped(for_display(str(value)))

        environment = self._environment("markdown", finalize=shown)
        environment.globals["sparkline"] = charts.sparkline
        return environment

    def _environment(self, form: Form, **options: Any) -> SandboxedEnvironment:
        environment = SandboxedEnvironment(
            loader=_Loader(self._look.folder),
            bytecode_cache=None if self._look.folder else _bytecode_cache(form),
            undefined=StrictUndefined,
            optimized=False,  # Each template is used once, so optimising costs more than it saves.
            trim_blocks=True,
            lstrip_blocks=True,
            **options,
        )
        environment.filters["upper_first"] = lambda text: text[:1].upper() + text[1:]
        return environment


def _bytecode_cache(form: Form) -> FileSystemBytecodeCache | None:
    """A cache in Jinja's folder for this user.

    HTML and Markdown escape differently, so each has its own files.
    """
    try:
        return FileSystemBytecodeCache(pattern=f"crewlog-{form}-{jinja2.__version__}-%s.cache")
    except (OSError, RuntimeError):  # Jinja found no folder that it trusts.
        return None


class _Loader(BaseLoader):
    def __init__(self, folder: TemplateFolder | None) -> None:
        self._folder = folder

    def get_source(
        self, environment: Environment, template: str
    ) -> tuple[str, str, Callable[[], bool] | None]:
        parts = split_template_path(template)
        if self._folder and (own := self._folder.text("/".join(parts))) is not None:
            return own, str(self._folder.path.joinpath(*parts)), None
        built_in = BUILT_IN.joinpath(*parts)
        if not (built_in.is_relative_to(BUILT_IN) and built_in.is_file()):
            raise TemplateNotFound(template)
        return built_in.read_text("utf-8"), str(built_in), None


def _blame(error: Exception, name: str) -> Problem:
    """A refusal that points at the table's template, which can fail in any way that Python can."""
    frames = [f for f in traceback.extract_tb(error.__traceback__) if f.filename.endswith(".j2")]
    own = [f for f in frames if BUILT_IN not in Path(f.filename).parents] or frames
    where = f"{own[-1].filename}, line {own[-1].lineno}," if own else name
    cause = str(error)[:300]
    if isinstance(error, TemplateNotFound):
        cause = f"there is no template {error.name}"
    elif isinstance(error, MemoryError):
        cause = "it takes more memory than there is"
    elif isinstance(error, RecursionError):
        cause = "it calls or includes itself without end"
    return Refusal(f"The template {where} is broken: {cause.rstrip('.')}.", WAY_OUT)
