"""Reading standard input a line at a time, so that each is answered before the next is read."""

import codecs
import io
import sys
from collections.abc import Callable, Iterator
from contextlib import suppress

from recorder.files.streams import shell_code_page
from recorder.files.text import TextFile
from rules.errors import Problem

_UTF16_MARKS = (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)


def piped_lines(warn: Callable[[str], None]) -> Iterator[str]:
    source = sys.stdin.buffer
    # Windows PowerShell's `>` writes UTF-16, and that file may be what is fed in.
    if isinstance(source, io.BufferedReader) and source.peek(2).startswith(_UTF16_MARKS):
        yield from io.TextIOWrapper(source, "utf-16", "replace")
    else:
        yield from (decoded_line(raw, warn) for raw in iter(source.readline, b""))


def decoded_line(raw: bytes, warn: Callable[[str], None]) -> str:
    """Bytes that are not text reach the parser, which refuses just that line."""
    with suppress(UnicodeDecodeError):
        return raw.decode(sys.stdin.encoding)
    if shell_code_page():
        with suppress(Problem):
            line = TextFile(raw, "-")
            if line.doubt:
                warn(line.doubt)
                return line.text()
    return raw.decode(sys.stdin.encoding, "surrogateescape")
