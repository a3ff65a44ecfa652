"""A program that reads a workbook on standard input, and writes its cells as JSON.

A few bytes can put a cell in a sheet's far corner, and the reader then makes room for every cell
up to it. So this runs as a process of its own, with its memory and processor time capped.
"""

import io
import json
import re
import sys
import zipfile
import zlib

from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from recorder.imports.child_process import limit_memory, limit_time

_MOST_MEMORY = 250 * 2**20
_MOST_SECONDS = 1.3
_MOST_XML = 20 * 2**20
_HIDDEN = re.compile(
    rb"""<(?:\w+:)?(?:row|col) [^<>]{0,500}\bhidden=["'](?:1|true)"""
    rb"""|\btable:visibility=["'](?:collapse|filter)"""
)


def _text(cell: object) -> str:
    """A cell as text. A workbook stores every number as a float, so 2.0 becomes "2"."""
    return str(int(cell)) if isinstance(cell, float) and cell.is_integer() else str(cell)


def _answer(data: bytes) -> object:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        parts = [part for part in archive.infolist() if part.filename.endswith(".xml")]
        if sum(part.file_size for part in parts) > _MOST_XML:
            return "too large"
        # The reader does not say which rows and columns are hidden.
        if any(_HIDDEN.search(archive.read(part)) for part in parts):
            return "hidden"
    workbook, sheets = CalamineWorkbook.from_filelike(io.BytesIO(data)), []
    for sheet in (s for s in workbook.sheets_metadata if s.typ == SheetTypeEnum.WorkSheet):
        cells = workbook.get_sheet_by_name(sheet.name).to_python(skip_empty_area=False)
        rows = ((number, list(map(_text, row))) for number, row in enumerate(cells, 1))
        is_hidden = sheet.visible != SheetVisibleEnum.Visible
        sheets.append((sheet.name, is_hidden, [row for row in rows if any(row[1])]))
    return sheets


def serve() -> None:
    limit_memory(_MOST_MEMORY)
    limit_time(_MOST_SECONDS)
    try:
        answer = _answer(sys.stdin.buffer.read())
    except (CalamineError, zipfile.BadZipFile, zlib.error, RuntimeError, EOFError, ValueError):
        answer = "unreadable"
    print(json.dumps(answer))
