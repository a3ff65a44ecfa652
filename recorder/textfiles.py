"""Reading a text file however it was saved. Every format that we read comes through here."""

import codecs
import re
import sys
import unicodedata
from pathlib import Path
from typing import Any

from recorder.locate import expanded
from rules.errors import Problem

LARGEST_FILE = 200 * 1024 * 1024
LARGEST_TOML = 1024 * 1024
DEEPEST = 30

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF8, "utf-8-sig"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_NOT_TEXT = {
    b"PK\x03\x04": "a Word, Excel or zip file",
    b"\xd0\xcf\x11\xe0": "a Word or Excel file",
    b"{\\rtf": "a rich text file",
    b"%PDF": "a PDF",
    b"SQLite format 3": "a database",
    b"\x1f\x8b": "compressed",
}


def label_of(name: str) -> str:
    return "Standard input" if name == "-" else name


def read_bytes(name: str, largest: int = LARGEST_FILE) -> bytes:
    """`-` is standard input."""
    try:
        if name == "-":
            data = sys.stdin.buffer.read(largest + 1)
        else:
            with expanded(name).open("rb") as file:
                data = file.read(min(largest, Path(file.name).stat().st_size or largest) + 1)
    except (OSError, ValueError) as error:
        reason = getattr(error, "strerror", None) or error
        raise Problem(f"{name} cannot be read: {reason}.", "Check the path.") from None
    if len(data) > largest:
        raise Problem(
            f"{label_of(name)} is larger than {largest // 1024 // 1024} MB.",
            "Check that it is the right file.",
        )
    return data


def decoded(data: bytes, name: str) -> str:
    """The text, with LF for every kind of line end."""
    for signature, kind in _NOT_TEXT.items():
        if data.startswith(signature):
            raise Problem(
                f"{label_of(name)} is {kind}, not plain text.", "Save it as plain text or CSV."
            )
    try:
        text = data.decode(_encoding(data))
    except UnicodeDecodeError:
        text = "\0"
    if "\0" in text:
        raise Problem(
            f"{label_of(name)} is not text, or mixes encodings.", "Save it as UTF-8 text."
        )
    text = text.replace("\r\n", "\n").replace("\r", "\n").removeprefix("\ufeff").rstrip("\x1a")
    # Copied whole out of a chat, with its code fence. The blank line keeps the line numbers.
    fenced = re.fullmatch(r"```\w*(\n.*\n)```\s*", text, re.DOTALL)
    return fenced[1] if fenced else text


def read_text(name: str, largest: int = LARGEST_FILE) -> str:
    return unicodedata.normalize("NFC", decoded(read_bytes(name, largest), name))


def read_toml(name: str) -> dict[str, Any]:
    return parsed_toml(read_text(name, LARGEST_TOML), name)


def parsed_toml(text: str, name: str) -> dict[str, Any]:
    import tomllib

    try:
        try:
            document = tomllib.loads(text)
        except tomllib.TOMLDecodeError:
            document = tomllib.loads(_as_a_programmer_types(text))
    except (ValueError, RecursionError) as error:
        problem = "it is nested too deeply" if isinstance(error, RecursionError) else error
        raise Problem(
            f"{label_of(name)} is not valid TOML: {problem}.", "Text goes in double quotes."
        ) from None
    if _depth(document) > DEEPEST:
        raise Problem(f"{label_of(name)} is nested too deeply.", f"The most is {DEEPEST} levels.")
    return document


def _depth(document: Any) -> int:
    depth, level = 0, [document]
    while level := [
        inner
        for outer in level
        if isinstance(outer, dict | list)
        for inner in (outer.values() if isinstance(outer, dict) else outer)
    ]:
        depth += 1
    return depth


def _encoding(data: bytes) -> str:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    if b"\0" in (start := data[:200]):
        return "utf-16-le" if start[1::2].count(0) > start[::2].count(0) else "utf-16-be"
    try:
        data.decode("utf-8")
    except UnicodeDecodeError:
        # Real UTF-8 beside a stray byte would come out garbled as Windows-1252.
        return (
            "utf-8" if re.search(rb"[\xc2\xc3][\x80-\xbf]|\xe2\x80[\x80-\xbf]", data) else "cp1252"
        )
    return "utf-8"


def _as_a_programmer_types(text: str) -> str:
    """Undo a word processor's quotes, minus signs and spaces, outside of quoted text."""

    def plain(found: re.Match[str]) -> str:
        token = found[0]
        if token[0] in "“„":
            return '"' + token[1:-1].replace('"', '\\"') + '"'
        return {"−": "-", "–": "-", "\u00a0": " ", "\u202f": " "}.get(token, token)

    quoted = r'"(?:\\.|[^"\\\n])*"|[“„][^\n]*?[”“](?=[\s\u00a0]*(?:[,\]}#=]|$))'
    return re.sub(rf"#.*|{quoted}|[−–\u00a0\u202f]", plain, text, flags=re.MULTILINE)
