"""Keeping the built-in templates compiled, where and when Python keeps its own bytecode."""

import os
import sys
from contextlib import suppress
from importlib.util import cache_from_source
from pathlib import Path

import jinja2
from jinja2.bccache import Bucket, BytecodeCache


class TemplateCache(BytecodeCache):
    """Jinja checks what is kept against the source. A table's own templates are never kept."""

    def __init__(self, built_in: Path, form: str) -> None:
        """A template is compiled with its `form`'s own escaping, so each form keeps its own."""
        self._tag = f"{form}-jinja-{jinja2.__version__}"
        self._built_in = built_in

    def get_cache_key(self, name: str, filename: str | None = None) -> str:
        is_ours = filename == str(self._built_in / name)
        return cache_from_source(f"{filename}.{self._tag}.py") if is_ours else ""

    def load_bytecode(self, bucket: Bucket) -> None:
        if bucket.key:
            with suppress(OSError, EOFError, ValueError):
                bucket.bytecode_from_string(Path(bucket.key).read_bytes())

    def dump_bytecode(self, bucket: Bucket) -> None:
        if bucket.key and not sys.dont_write_bytecode:
            path = Path(bucket.key)
            partial = path.with_name(f"{path.name}.{os.getpid()}")
            with suppress(OSError):  # The installation may be read-only.
                path.parent.mkdir(parents=True, exist_ok=True)
                partial.write_bytes(bucket.bytecode_to_string())
                partial.replace(path)
