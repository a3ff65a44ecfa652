import ast
import pkgutil
import re
from importlib import import_module
from pathlib import Path

import pytest

from rules.core.base import Event, Intent
from rules.engines import ENGINES

ROOT = Path(__file__).parents[2]
VERSIONED = re.compile(r"[a-z.-]+/[1-9][0-9]*")


def import_all(*packages):
    for package in packages:
        for module in pkgutil.walk_packages(import_module(package).__path__, f"{package}."):
            import_module(module.name)


def descendants(base):
    for kind in base.__subclasses__():
        if kind.__module__.startswith("rules."):
            yield kind
            yield from descendants(kind)


def names_called():
    """Of everything that the rules or a command calls, such as a class that they make one of."""
    paths = [path for top in ("rules", "recorder") for path in (ROOT / top).rglob("*.py")]
    nodes = (node for path in paths for node in ast.walk(ast.parse(path.read_text("utf-8"))))
    called = (node.func for node in nodes if isinstance(node, ast.Call))
    return {getattr(func, "id", None) or getattr(func, "attr", None) for func in called}


def test_every_kind_has_a_fixed_name_and_a_version():
    import_all("rules")
    called = names_called()
    kinds = [*descendants(Event), *descendants(Intent)]
    stored = [kind for kind in kinds if kind.__name__ in called or not kind.__subclasses__()]
    assert len(stored) > 100
    assert [k for k in stored if not VERSIONED.fullmatch(str(k.__struct_config__.tag))] == []


@pytest.mark.parametrize("key", ENGINES)
def test_no_two_kinds_of_a_game_share_a_tag(key):
    game = ENGINES[key]()
    for kinds in (game.events(), game.intents()):
        assert len({kind.__struct_config__.tag for kind in kinds}) == len(set(kinds))


@pytest.mark.parametrize("key", ENGINES)
def test_a_game_lists_every_kind_that_it_or_the_core_defines(key):
    import_all("rules")
    game, packages = ENGINES[key](), ("rules.core.", f"rules.{key}.")
    defined = {
        kind
        for kind in (*descendants(Event), *descendants(Intent))
        if kind.__module__.startswith(packages) and "/" in str(kind.__struct_config__.tag)
    }
    assert {*game.events(), *game.intents()} == defined
