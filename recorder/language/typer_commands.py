"""Commands as Typer has them. It parses those that work on files, and lays out all help.

A line of play never imports this module: Typer takes longer to load than the line takes to run.
"""

import inspect
from collections.abc import Callable, Iterator, Sequence
from typing import Annotated, Any

import typer
from typer.main import get_command

from recorder.language.command import Command
from recorder.language.parameters import Slot
from recorder.language.signature import Signature
from recorder.language.words import Word
from rules.amounts import read_number
from rules.errors import NotUnderstood
from rules.wording import ended


def call(name: str, command: Command, words: Sequence[Word], function: Callable[..., Any]) -> Any:
    """Parse the words after a command's name with Typer, and call `function` with the values."""
    slots, parser = command.signature.slots, _parser(command)
    arguments = list(_arguments(command.signature, words))
    try:
        # Every value is text or a switch, so Typer need not load pydantic to convert one.
        parsed, extra, _ = parser.make_parser(typer.Context(parser)).parse_args(list(arguments))
        given = {key: value for key, value in parsed.items() if value not in (None, ())}
        if extra or any(slot.is_required and key not in given for key, slot in slots.items()):
            parser.make_context(name, arguments)  # This raises Typer's own refusal.
    except typer.TyperException as error:
        message = ended(getattr(error, "format_message", error.__str__)())
        raise NotUnderstood(message, _hint_for(message, command)) from None
    return function({key: _value(slots[key], value) for key, value in given.items()})


def _hint_for(message: str, command: Command) -> str:
    if "extra argument" not in message:
        return command.hint
    output = ", and the file to write after -o" if "o" in command.signature.flags else ""
    return f"Put a name with spaces in quotes{output}. For example: {command.examples[-1]}"


def help_page(name: str, command: Command, width: int) -> str:
    parser = _parser(command)
    context = typer.Context(parser, info_name=f"crewlog {name}", terminal_width=width)
    page, signature = context.make_formatter(), command.signature
    parser.format_help_text(context, page)
    arguments = zip(signature.labels(), signature.arguments, strict=True)
    records = filter(None, (one.get_help_record(context) for one in parser.params))
    for heading, rows in (
        ("Arguments", [(label, slot.help) for label, slot in arguments if slot.help]),
        ("Options", [record for record in records if record[0].startswith("-")]),
    ):
        if rows:
            with page.section(heading):
                page.write_dl(rows)
    examples = "".join(f"\n  crewlog {example}" for example in command.examples)
    usage = f"Usage: crewlog {command.usage(name)} [OPTIONS]"
    return f"{usage}\n\n{page.getvalue().strip(chr(10))}\n\nExamples:{examples}"


def _parser(command: Command) -> Any:
    def callback(**values: Any) -> None:
        """Typer reads a command's parameters from a function's signature."""

    parameters = list(_parameters(command.signature))
    callback.__annotations__ = {one.name: one.annotation for one in parameters}
    callback.__dict__["__signature__"] = inspect.Signature(parameters)
    app = typer.Typer(add_completion=False, rich_markup_mode=None)
    app.command(help=inspect.cleandoc(command.description), add_help_option=False)(callback)
    return get_command(app)


def _parameters(signature: Signature) -> Iterator[inspect.Parameter]:
    def parameter(slot: Slot, kind: Any, declared: Any, default: Any) -> inspect.Parameter:
        annotation, keyword = Annotated[kind, declared], inspect.Parameter.KEYWORD_ONLY
        return inspect.Parameter(slot.name, keyword, annotation=annotation, default=default)

    for slot, label in zip(signature.arguments, signature.labels(), strict=True):
        is_last = slot is signature.arguments[-1]
        is_several = is_last and slot.kind and (slot.repeats or slot.kind.is_text)
        kind = list[str] if is_several else str
        default = inspect.Parameter.empty if slot.is_required else None
        yield parameter(slot, kind, typer.Argument(metavar=label), default)
    for slot in (option for option in signature.options if not option.is_hidden):
        metavar = slot.kind.label if slot.kind else None
        option = typer.Option(*slot.spellings, metavar=metavar, help=slot.help, show_default=False)
        yield parameter(slot, str if slot.kind else bool, option, None if slot.kind else False)


def _value(slot: Slot, parsed: Any) -> Any:
    """Convert a value as a line of play would, so that it is refused in the same words."""
    if isinstance(parsed, tuple):
        return parsed if slot.repeats else " ".join(parsed)
    if slot.kind and slot.kind.shape == "number":
        parsed = read_number(parsed.removeprefix("#"), f"The {slot.noun}")
    return slot.kind.read(None, parsed) if slot.kind and slot.kind.read else parsed


def _arguments(signature: Signature, words: Sequence[Word]) -> Iterator[str]:
    """The words as Typer's arguments.

    As in any line, a flag may drop its dashes, be in any case, or have a long dash for two.
    """
    flags = {name: slot for name, slot in signature.flags.items() if len(name) > 1}
    dashed = {flags.get(word.text.lower()[2:]) for word in words if word.text.startswith("--")}
    takes_a_name = any(s.is_required and s.kind and s.kind.is_text for s in signature.arguments)
    awaits_a_value, names = False, []
    for index, word in enumerate(words):
        name = word.text.lower().lstrip("-—–")
        is_a_flag = word.text.startswith("-") and name in signature.flags and not word.quoted
        if awaits_a_value and is_a_flag:
            before = words[index - 1].text
            raise NotUnderstood(f"{before} needs a value.", f"Give it before {word.text}.")
        slot = None if word.quoted or awaits_a_value else flags.get(name)
        if slot and name == word.text.lower():
            lacks_a_value = slot.kind and index + 1 == len(words)
            slot = None if slot in dashed or lacks_a_value or (takes_a_name and not index) else slot
        if word.text.startswith("-") and not (slot or awaits_a_value) and word.quoted:
            names.append(word.text)  # Typer would take it for a flag.
            continue
        yield f"--{name}" if slot else word.text
        meant = slot or (signature.flags.get(name) if word.text.startswith("-") else None)
        awaits_a_value = bool(meant and meant.kind) and not awaits_a_value
    yield from ["--", *names] if names else ()
