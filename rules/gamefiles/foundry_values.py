"""The values of a Foundry PbtA sheet file, which may be of any type."""

import re
from collections.abc import Callable
from typing import Any

from rules.amounts import plain_signs
from rules.gamefiles.parts import LONGEST_LABEL
from rules.wording import shortened

Table = dict[str, Any]
Leave = Callable[[str, str], None]
"""Is told a key that is not taken, and why."""


def table_of(value: Any) -> Table:
    return value if isinstance(value, dict) else {}


def text_of(value: Any, most: int = LONGEST_LABEL) -> str:
    """The value as short plain text. Foundry's texts may have HTML in them."""
    if not isinstance(value, str):
        return ""
    return shortened(re.sub(r"</?[a-zA-Z][^<>]{0,200}>", " ", value), most)


def number_of(value: Any) -> int | None:
    if isinstance(value, str) and re.fullmatch(r"[+-]?[0-9]{1,6}", plain_signs(value).strip()):
        return int(plain_signs(value))
    return value if type(value) is int else None
