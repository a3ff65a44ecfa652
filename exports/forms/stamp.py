"""The stamp that lets a form be read back: its origin, and what was printed.

Each sheet's stamp is the value of a hidden field on its first page. A PDF editor may drop
whatever else it does not know, but it keeps the fields.
"""

import zlib
from base64 import b64decode, b64encode
from typing import Literal

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from rules.core.base import Id
from rules.migrations.forms import present_label

MARK = "crewlog-form/"
TICKED = "Yes"

_VERSION = 2
_MOST_BYTES = 4_000_000

BoxKind = Literal["text", "mark", "ring"]


class Origin(Struct, frozen=True, kw_only=True):
    game: str
    kind: str
    title: str
    key: str
    """The id of the sheet's owner. Empty for a blank character."""
    rows: dict[str, list[Id]] = {}
    """For each table on the sheet, the ids of its rows in order."""
    names: dict[str, str] = {}
    """Each widget's printed name, by its id. The game may rename a widget after printing."""
    campaign: str = ""
    """The hash of the campaign's first entry. A blank has none."""
    campaign_name: str = ""
    entry: int = 0
    entry_hash: str = ""
    gm: bool = False


class Box(Struct, frozen=True, array_like=True):
    """One field as it was printed. A track's boxes share a label, as do the pieces of a text."""

    name: str
    kind: BoxKind
    label: str
    printed: str
    joint: str = ""
    """The text between the previous piece and this one."""


class Stamp(Struct, frozen=True):
    origin: Origin
    boxes: list[Box]


class NewerStamp(ValueError):
    pass


def encoded(stamp: Stamp) -> str:
    return f"{MARK}{_VERSION}:{b64encode(zlib.compress(msgspec.json.encode(stamp))).decode()}"


def decoded(text: str) -> Stamp:
    """Raises ValueError if the text is not a whole stamp."""
    version, _, packed = text.removeprefix(MARK).partition(":")
    if int(version) > _VERSION:
        raise NewerStamp
    try:
        unpacker = zlib.decompressobj()
        stamp = msgspec.json.decode(unpacker.decompress(b64decode(packed), _MOST_BYTES), type=Stamp)
    except (zlib.error, msgspec.MsgspecError) as error:
        raise ValueError(str(error)) from None
    if not unpacker.eof:
        raise ValueError("it is cut short")
    return _from_version_1(stamp) if int(version) == 1 else stamp


def _from_version_1(stamp: Stamp) -> Stamp:
    boxes = [replace(box, label=present_label(box.label, stamp.origin.kind)) for box in stamp.boxes]
    return replace(stamp, boxes=boxes)
