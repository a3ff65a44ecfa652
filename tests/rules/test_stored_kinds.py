import pkgutil
import re
import subprocess
import sys
from importlib import import_module

import pytest

from rules.games import TITLES, game_named


def tags(game):
    return [kind.__struct_config__.tag for kind in (*game.events(), *game.intents())]


@pytest.mark.parametrize("key", TITLES)
def test_every_kind_has_a_fixed_name_and_a_version(key):
    assert all(re.fullmatch(r"[a-z.-]+/[1-9][0-9]*", tag) for tag in tags(game_named(key)))


@pytest.mark.parametrize("key", TITLES)
def test_loading_a_game_loads_every_kind_that_it_defines(key):
    count = f"g = game_named('{key}'); print(len(g.events()) + len(g.intents()))"
    script = f"from rules.games import game_named; {count}"
    fresh = subprocess.run([sys.executable, "-c", script], capture_output=True, check=True)
    for package in ("rules.core", f"rules.{key}"):
        for module in pkgutil.iter_modules(import_module(package).__path__):
            import_module(f"{package}.{module.name}")
    assert int(fresh.stdout) == len(tags(game_named(key)))
