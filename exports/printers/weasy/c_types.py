"""Reading the names of C types quickly.

For each new name, such as `PangoRectangle *`, cffi parses every typedef of WeasyPrint's again.
That is a tenth of a sheet's time, and these names need no parser.
"""

import re
from typing import Any

from cffi import model
from weasyprint.text.ffi import ffi

_POINTER_OR_ARRAY = re.compile(r"(\w[\w ]*?) ?(?:(\*+)|\[([0-9]*)\])")


def read_plain_types_directly() -> None:
    parser = getattr(ffi, "_parser", None)
    declared = getattr(parser, "_declarations", None)
    if parser is None or declared is None:
        return  # Another release of cffi is only slower.
    parse = parser.parse_type

    def parse_type(name: str) -> Any:
        found = _POINTER_OR_ARRAY.fullmatch(name)
        if found and f"typedef {found[1]}" in declared:
            kind = declared[f"typedef {found[1]}"][0]
        elif found and found[1] in model.PrimitiveType.ALL_PRIMITIVE_TYPES:
            kind = model.PrimitiveType(found[1])
        else:
            return parse(name)
        if not found[2]:
            return model.ArrayType(kind, int(found[3]) if found[3] else None)
        for _ in found[2]:
            kind = model.PointerType(kind)
        return kind

    parser.parse_type = parse_type
