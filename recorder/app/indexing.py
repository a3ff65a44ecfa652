"""Writing the index of commands from their declarations: python -m recorder.app.indexing

A line imports only the commands that it may mean, so their names must be known beforehand.
"""

from collections.abc import Iterable, Iterator
from importlib import import_module
from pathlib import Path
from pkgutil import iter_modules

import msgspec
from msgspec.structs import asdict, replace

from recorder.language.catalog import Listed
from recorder.language.command import Command

_TOOLS, _LINES = "app.commands", "language.lines"
_SHARED = {
    "Start": "starting guiding games.lines.guiding demo games games.lines.loading live seats"
    " shell_scripts",
    "Record": "lines.sheets lines.sessions lines.answers lines.clocks",
    "Remember": "lines.notebook notebook preparing vault",
    "Look": "showing listing explaining auditing",
    "Correct": "correcting revealing also",
    "Print": "printing recaps lines.portraits",
    "Keep": "importing keeping merging",
}
"""The modules under each heading of the help."""
_FIRST = {
    "fitd": "rolls next_roll groups fortune flashbacks consequences resistance stress experience"
    " money heat kit jobs aftermath downtime standing",
    "pbta": "rolls picks damage tracks modifiers abilities kit",
}
"""The order of an engine's modules in the help. Any other in its folder follows them."""
_OF_EVERY_ENGINE = (f"{_LINES}.tables", f"{_LINES}.factions")


def index_text() -> str:
    shared = {heading: list(map(_in_full, some.split())) for heading, some in _SHARED.items()}
    engines = {engine: list(_modules_of(engine)) for engine in _FIRST}
    parts = (f'"{key}": {_lists(some)}' for key, some in (("shared", shared), ("engines", engines)))
    return "{" + ",\n".join(parts) + "}\n"


def _in_full(module: str) -> str:
    if module.startswith("lines."):
        return f"language.{module}"
    return module if "." in module else f"{_TOOLS}.{module}"


def _modules_of(engine: str) -> Iterator[str]:
    package = f"games.{engine}.commands"
    found = (module.name for module in iter_modules(import_module(f"recorder.{package}").__path__))
    yield from (f"{package}.{name}" for name in dict.fromkeys([*_FIRST[engine].split(), *found]))
    yield from _OF_EVERY_ENGINE


def _lists(modules: dict[str, list[str]]) -> str:
    """Write the index as JSON with one command on each line, so that diffs are easy to read."""
    lists = (
        f'"{key}": [\n' + ",\n".join(msgspec.json.encode(row).decode() for row in _rows(some)) + "]"
        for key, some in modules.items()
    )
    return "{\n" + ",\n".join(lists) + "}"


def _rows(modules: Iterable[str]) -> Iterator[Listed]:
    for name in modules:
        module = import_module(f"recorder.{name}")
        for function, command in vars(module).items():
            is_declared = isinstance(command, Command) and not function.startswith("_")
            if is_declared and command.function.__module__ == module.__name__:
                called = command.listing.name or function.replace("_", " ").strip()
                listing = asdict(replace(command.listing, name=called))
                yield Listed(**listing, module=name, function=function)


if __name__ == "__main__":
    Path(__file__).with_name("command_index.json").write_text(index_text(), "utf-8", newline="\n")
