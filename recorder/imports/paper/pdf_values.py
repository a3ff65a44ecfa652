"""The child process that reads a PDF's fields, since a small file can cost a great deal to open.

It reads the file on standard input, and answers in JSON: the values by name, or why there are none.
"""

import io
import json
import logging
import sys
from collections.abc import Iterator
from typing import Any

from pypdf import PdfReader
from pypdf.errors import DependencyError, FileNotDecryptedError, LimitReachedError
from pypdf.generic import NameObject, StreamObject, create_string_object

from recorder.imports.child_process import limit_memory, limit_time

MOST_PAGES = 200
MOST_FIELDS = 10_000

_MOST_MEMORY = 250 * 2**20
_SECONDS = 2.0
_SECONDS_A_FIELD = 0.001
_MOST_CHARACTERS = 5_000_000
_DEEPEST_FIELD = 20


class _TooMuch(Exception):
    pass


def serve() -> None:
    limit_memory(_MOST_MEMORY)
    limit_time(_SECONDS)
    logging.disable()
    answer: dict[str, Any]
    try:
        answer = {"values": _values(PdfReader(io.BytesIO(sys.stdin.buffer.read())))}
    except _TooMuch as limit:
        answer = {"fault": "too much", "detail": str(limit)}
    except (MemoryError, RecursionError, LimitReachedError):
        answer = {"fault": "too costly"}
    except (DependencyError, FileNotDecryptedError):
        answer = {"fault": "locked"}
    except Exception:  # pypdf can fail on a damaged file in any way that Python can.
        answer = {"fault": "damaged"}
    print(json.dumps(answer))


def _values(pdf: PdfReader) -> dict[str, list[str]]:
    """The fields' values, read from the pages. The form's own list may outlive flattening."""
    if len(pdf.pages) > MOST_PAGES:
        raise _TooMuch(f"{MOST_PAGES} pages")
    fields = sum(len(page.annotations or ()) for page in pdf.pages)
    if fields > MOST_FIELDS:
        raise _TooMuch(f"{MOST_FIELDS:,} fields")
    limit_time(_SECONDS + _SECONDS_A_FIELD * fields)
    values: dict[str, list[str]] = {}
    characters = 0
    for widget in _widgets(pdf):
        lineage = list(_lineage(widget))
        name = ".".join(_text(field["/T"]) for field in reversed(lineage) if "/T" in field)
        said = [_text(_inherited(lineage, key)) for key in ("/V", "/AS", "/DV")]
        characters += len(name) + sum(map(len, said))
        if characters > _MOST_CHARACTERS:
            raise _TooMuch(f"{_MOST_CHARACTERS:,} characters in its fields")
        values[name] = said
    return values


def _widgets(pdf: PdfReader) -> Iterator[Any]:
    for page in pdf.pages:
        annotations = (annotation.get_object() for annotation in page.annotations or ())
        yield from (
            a for a in annotations if isinstance(a, dict) and a.get("/Subtype") == "/Widget"
        )


def _lineage(widget: Any) -> Iterator[Any]:
    for _ in range(_DEEPEST_FIELD):
        yield widget
        if "/Parent" not in widget or not isinstance(widget := widget["/Parent"], dict):
            return


def _inherited(lineage: list[Any], key: str) -> Any:
    return next((field[key] for field in lineage if key in field), "")


def _text(value: Any) -> str:
    if isinstance(value, StreamObject):
        value = create_string_object(value.get_data())
    if isinstance(value, bytes):
        return value.decode("utf-8-sig", "replace")
    if isinstance(value, NameObject):
        return value.removeprefix("/")
    if isinstance(value, str) and value.startswith("ï»¿"):  # PDF 2.0 allows UTF-8.
        return bytes(getattr(value, "original_bytes", b"")).decode("utf-8-sig", "replace")
    return value if isinstance(value, str) else ""
