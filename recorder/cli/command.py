"""Declaring a command, and building its Typer parser only when it is first used."""

import inspect
import re
from collections.abc import Callable, Iterable
from functools import cached_property
from pathlib import Path
from typing import Annotated, Any

import typer
from typer.main import get_command

from rules.core.state import AnyState
from rules.errors import NotUnderstood

Vocabulary = Callable[[Any], Iterable[str]]

Note = Annotated[
    str, typer.Option("--message", "-m", metavar="TEXT", help="The story of this line.")
]
Output = Annotated[
    Path | None, typer.Option("--output", "-o", metavar="FILE", help="The file to write.")
]
_Secret = Annotated[bool, typer.Option("--secret", help="Keep it from the players' documents.")]
_Force = Annotated[bool, typer.Option("--force", help="Record it although the rules refuse.")]
_ON_EVERY_ORDER = (("message", Note, ""), ("secret", _Secret, False), ("force", _Force, False))


def argument(metavar: str, help: str = "") -> Any:
    return typer.Argument(metavar=metavar, help=help, show_default=False, hidden=not help)


def option(name: str, help: str, metavar: str | None = None, *other_names: str) -> Any:
    return typer.Option(name, *other_names, metavar=metavar, help=help, show_default=False)


def counted(name: str, help: str, *other_names: str) -> Any:
    return typer.Option(name, *other_names, count=True, metavar="", help=help, show_default=False)


class Command:
    """An order's function turns a Line into an intent. A tool's is given the Desk, and acts.

    `vocabulary`   the words that the command reads; with it, flags may drop their dashes
    `leading`      how many words come first that are names, and never dashless flags
    `prose_from`   the position from which the words are free text
    `line_from`    the position from which the words are another line, left unparsed
    `dice`         whether bare numbers are dice
    `owns_secret`  --secret hides the thing that it makes, rather than the entry
    `alone`        it cannot be a line of `run`, or of the prompt
    """

    def __init__(
        self,
        function: Callable[..., Any],
        examples: tuple[str, ...],
        *,
        is_order: bool,
        vocabulary: Vocabulary | None = None,
        leading: int = 0,
        prose_from: int | None = None,
        line_from: int | None = None,
        dice: bool = False,
        owns_secret: bool = False,
        alone: bool = False,
    ) -> None:
        self.function = function
        self.examples = examples
        self.is_order = is_order
        self.vocabulary = vocabulary
        self.leading = leading
        self.prose_from = prose_from
        self.line_from = line_from
        self.dice = dice
        self.owns_secret = owns_secret
        self.alone = alone

    @property
    def summary(self) -> str:
        return (inspect.getdoc(self.function) or "").partition("\n")[0]

    @property
    def hint(self) -> str:
        return f"For example: {self.examples[0]}"

    @cached_property
    def parser(self) -> Any:
        """A Typer command with the function's parameters, which hands back their values."""
        parameters = list(inspect.signature(self.function).parameters.values())[1:]
        parameters += [
            inspect.Parameter(
                name, inspect.Parameter.KEYWORD_ONLY, default=default, annotation=kind
            )
            for name, kind, default in (_ON_EVERY_ORDER if self.is_order else ())
        ]

        def collect(**values: Any) -> dict[str, Any]:
            return values

        collect.__dict__["__signature__"] = inspect.Signature(parameters)
        collect.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
        app = typer.Typer(add_completion=False, rich_markup_mode=None)
        app.command(help=inspect.getdoc(self.function), add_help_option=False)(collect)
        return get_command(app)

    @cached_property
    def flags(self) -> dict[str, tuple[str, bool]]:
        """For each flag's name without dashes: its full spelling, and whether it takes a value."""
        return {
            spelling.lstrip("-"): (parameter.opts[0], not (parameter.is_flag or parameter.count))
            for parameter in self.parser.params
            if parameter.param_type_name == "option"
            for spelling in parameter.opts
        }

    @cached_property
    def repeatable(self) -> set[str]:
        """The flags that mean more when they are given again."""
        options = (p for p in self.parser.params if p.param_type_name == "option")
        return {option.opts[0] for option in options if option.multiple or option.count}

    def words_of(self, state: AnyState | None) -> list[str]:
        return list(self.vocabulary(state)) if self.vocabulary and state else []

    def parse(self, name: str, arguments: list[str]) -> dict[str, Any]:
        try:
            with self.parser.make_context(name, arguments) as context:
                values: dict[str, Any] = self.parser.invoke(context)
        except typer.TyperException as error:
            message = getattr(error, "format_message", error.__str__)()
            raise NotUnderstood(f"{name}: {message.rstrip('.')}.", self.hint) from None
        return values

    def help(self, name: str, width: int) -> str:
        context = typer.Context(self.parser, info_name=f"crewlog {name}", terminal_width=width)
        examples = "".join(f"\n  crewlog {example}" for example in self.examples)
        text = re.sub(r"[{}]|\s+\[required\]", "", self.parser.get_help(context))
        return f"{text}\n\nExamples:{examples}"


def order(*examples: str, **traits: Any) -> Callable[[Callable[..., Any]], Command]:
    """A line of play: it becomes one entry, and can be amended or inserted."""
    return lambda function: Command(function, examples, is_order=True, **traits)


def tool(*examples: str, **traits: Any) -> Callable[[Callable[..., Any]], Command]:
    return lambda function: Command(function, examples, is_order=False, **traits)
