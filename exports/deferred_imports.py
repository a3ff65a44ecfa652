"""Putting off a library's own slow imports, until it calls something in them."""

import sys
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from functools import partial
from importlib import import_module
from types import ModuleType
from typing import Any


@contextmanager
def deferring(functions: Mapping[str, Iterable[str]]) -> Iterator[None]:
    """Within the block, importing one of these modules gives a stand-in with those functions."""
    stand_ins = {name: ModuleType(name) for name in functions if name not in sys.modules}
    for name, stand_in in stand_ins.items():
        for function in functions[name]:
            setattr(stand_in, function, partial(_call, name, function))
    sys.modules.update(stand_ins)
    try:
        yield
    finally:
        for name in stand_ins:
            del sys.modules[name]


def _call(module: str, function: str, *arguments: Any, **options: Any) -> Any:
    return getattr(import_module(module), function)(*arguments, **options)
