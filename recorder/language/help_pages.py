"""A command's page of help, which Typer lays out from the declared parameters.

A line of play never imports this module: Typer takes longer to load than the line takes to run.
"""

import inspect
import re
from typing import Annotated, Any

import typer
from typer.main import get_command

from recorder.language.command import Command
from recorder.language.parameters import Slot
from recorder.language.signature import Signature


def help_page(name: str, command: Command, width: int) -> str:
    def placeholder() -> None:
        """Typer reads its signature, and never calls it."""

    annotations = _annotations(command.signature)
    placeholder.__annotations__ = annotations
    placeholder.__dict__["__signature__"] = inspect.Signature(
        [
            inspect.Parameter(key, inspect.Parameter.KEYWORD_ONLY, annotation=kind)
            for key, kind in annotations.items()
        ]
    )
    app = typer.Typer(add_completion=False, rich_markup_mode=None)
    app.command(help=inspect.cleandoc(command.description), add_help_option=False)(placeholder)
    parser: Any = get_command(app)
    context = typer.Context(parser, info_name=f"crewlog {name}", terminal_width=width)
    examples = "".join(f"\n  crewlog {example}" for example in command.examples)
    text = re.sub(r"[{}]|\s+\[required\]", "", parser.get_help(context))
    usage = f"Usage: crewlog {command.usage(name)} [OPTIONS]"
    return f"{usage}\n\n{text.partition(chr(10) * 2)[2]}\n\nExamples:{examples}"


def _annotations(signature: Signature) -> dict[str, Any]:
    annotations: dict[str, Any] = {}
    for argument, label in zip(signature.arguments, signature.labels(), strict=True):
        help = argument.help
        declared = typer.Argument(metavar=label, help=help, show_default=False, hidden=not help)
        annotations[argument.name] = Annotated[str, declared]
    shown = (option for option in signature.options if not option.is_hidden)
    return annotations | {option.name: _option(option) for option in shown}


def _option(option: Slot) -> Any:
    label = option.kind.label if option.kind else None
    declared = typer.Option(*option.spellings, metavar=label, help=option.help, show_default=False)
    return Annotated[str, declared] if option.kind else Annotated[bool, declared]
