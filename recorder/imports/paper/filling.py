"""What one sheet's boxes say, as it was printed or as it came back."""

import re
from collections.abc import Mapping, Sequence

from exports.forms.stamp import Box, BoxKind
from exports.text.direction import without_isolates
from exports.text.typed_text import printable
from recorder.files.text import composed
from recorder.imports.report import storable
from rules import limits
from rules.amounts import read_number
from rules.errors import Refusal

_LINE_END = re.compile("\r\n?|[\u2028\u2029]")
_SPACES = re.compile(r"[^\S\n\xa0]+")
_GROUPING = re.compile(r"\s|(?<=[0-9]),(?=[0-9]{3}\b)")
_NUMBERED = re.compile(r"(.+) ([0-9]{1,6})")


def tidied(text: str) -> str:
    """Normalise line ends, spaces and accents, which a PDF viewer may change on its own."""
    text = printable(without_isolates(_LINE_END.sub("\n", storable(text))))
    lines = (_SPACES.sub(" ", line).strip() for line in text.split("\n"))
    return composed("\n".join(lines).strip(), "A field")


class Filling:
    def __init__(self, boxes: Sequence[Box], values: Mapping[str, str]) -> None:
        self._values = values
        self._boxes: dict[tuple[BoxKind, str], list[Box]] = {}
        for box in boxes:
            self._boxes.setdefault((box.kind, tidied(box.label)), []).append(box)
        self._unread = dict.fromkeys(self._boxes)
        self.boxes_read: list[str] = []

    def with_values(self, values: Mapping[str, str]) -> "Filling":
        boxes = [box for labelled in self._boxes.values() for box in labelled]
        return Filling(boxes, {**self._values, **values})

    def boxes_changed_from(self, printed: "Filling") -> dict[str, str]:
        now = {box: tidied(value) for box, value in self._values.items()}
        return {box: said for box, said in now.items() if said != tidied(printed._values[box])}

    def has(self, label: str) -> bool:
        return ("text", label) in self._boxes

    def said_in(self, label: str) -> str:
        return self._said(("text", label)) if ("text", label) in self._boxes else ""

    def mentions(self, name: str) -> bool:
        return tidied(name) in map(tidied, self._values.values())

    def text(self, label: str) -> str:
        """A label's text, joined up again if it was printed in several boxes."""
        boxes = self._read("text", label)
        text = tidied("".join(box.joint + self._values[box.name] for box in boxes))
        if len(text) > limits.LINE_LENGTH:
            raise Refusal(f"it is over {limits.LINE_LENGTH:,} characters.")
        return text

    def prose(self, title: str) -> str:
        """A label's text, with the numbered lines that it continues on."""
        return "\n".join(filter(None, map(self.text, (title, *self.lines(title)))))

    def lines(self, title: str) -> list[str]:
        """The labels of a list's lines, in order."""
        found = (_NUMBERED.fullmatch(label) for kind, label in self._boxes if kind == "text")
        numbers = sorted(int(match[2]) for match in found if match and match[1] == title)
        return [f"{title} {number}" for number in numbers]

    def number(self, label: str) -> int:
        """What is written there, or how many of its boxes are ticked. An empty box is 0."""
        written = (_GROUPING.sub("", self.text(name)) or "0" for name in (label, f"{label}, more"))
        return self.ticks(label) + sum(read_number(text, "It") for text in written)

    def ticks(self, label: str) -> int:
        return sum(bool(self._values[box.name]) for box in self._read("mark", label))

    def size(self, label: str) -> int:
        return len(self._boxes.get(("mark", label), ()))

    def ringed(self) -> list[str]:
        labels = [label for kind, label in self._boxes if kind == "ring"]
        return [
            word for word in labels if any(self._values[b.name] for b in self._read("ring", word))
        ]

    def changed_from(self, printed: "Filling", *, unread: bool = False) -> dict[str, str]:
        """What each changed label now says. With `unread`, only those that nothing has read."""
        keys = list(self._unread if unread else self._boxes)
        return {key[1]: said for key in keys if (said := self._said(key)) != printed._said(key)}

    def _said(self, key: tuple[BoxKind, str]) -> str:
        values = [self._values[box.name] for box in self._boxes[key]]
        return tidied(" ".join(values)) if key[0] == "text" else f"{sum(map(bool, values))} ticked"

    def _read(self, kind: BoxKind, label: str) -> list[Box]:
        self._unread.pop((kind, label), None)
        boxes = self._boxes.get((kind, label), [])
        self.boxes_read += (box.name for box in boxes)
        return boxes
