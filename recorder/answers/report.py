"""What a command reports: its data, and the words for it."""

from collections.abc import Iterable, Sequence
from typing import Any

import msgspec
from msgspec import Struct

from recorder.text.blocks import Block, Verbatim


class Report(Struct, frozen=True):
    def text(self, width: int | None) -> Iterable[Block]:
        """The report in words. Only help uses `width`, since it wraps its own text."""
        raise NotImplementedError


class JsonReport(Report, frozen=True):
    def json(self) -> Any:
        """The report as plain JSON data, which shares no objects with the campaign's state."""
        raise NotImplementedError

    def or_json(self, is_wanted: bool) -> Report:
        return AsJson(self) if is_wanted else self


class AsJson(Report, frozen=True):
    report: JsonReport

    def text(self, width: int | None) -> Iterable[Block]:
        import json

        # Asked to indent, `json` would give up its C encoder.
        return [Verbatim(msgspec.json.format(json.dumps(self.report.json())) + "\n")]


class Reference(Report, frozen=True):
    """A report that is only ready-made text, such as a move's rules or a shell script."""

    blocks: Sequence[Block]

    def text(self, width: int | None) -> Iterable[Block]:
        return self.blocks


def with_lists(value: Any) -> Any:
    """The value with its tuples turned into lists, since JSON has no tuples."""
    if isinstance(value, dict):
        return {key: with_lists(inner) for key, inner in value.items()}
    return list(map(with_lists, value)) if isinstance(value, list | tuple) else value
