"""The reports on a long file of lines, kept small until they are shown."""

from collections.abc import Iterable, Iterator

import msgspec

from recorder.answers.entries import Recorded
from recorder.answers.report import Report


class PackedReports:
    """As bytes, a report on an entry takes a third of the memory that its objects do."""

    def __init__(self) -> None:
        self._reports: list[bytes | Report] = []

    def extend(self, reports: Iterable[Report]) -> None:
        self._reports += (
            msgspec.msgpack.encode(report) if isinstance(report, Recorded) else report
            for report in reports
        )

    def __iter__(self) -> Iterator[Report]:
        decoder = msgspec.msgpack.Decoder(Recorded)
        return (decoder.decode(one) if isinstance(one, bytes) else one for one in self._reports)
