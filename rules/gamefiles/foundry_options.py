"""The options of Foundry's PbtA lists. A sheet file and its actors must name them alike."""

import re
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from rules.core.game import Option
from rules.gamefiles.foundry_values import Leave, Table, table_of, text_of
from rules.gamefiles.options import LONGEST_OPTION, MOST_MARKS, MOST_OPTIONS
from rules.names import comparable
from rules.wording import only_if, shortened

BLANK = "[Text]"
"""The label of an option that each player writes for themselves."""

_BOXES = re.compile(r"\| *([0-9]{1,3})")


class Listed(NamedTuple):
    text: str
    boxes: int = 1
    """0 makes it a heading."""
    about: str = ""


def listed_in(options: Any) -> list[Listed]:
    """Read the options of a sheet file, where "Rope|2" has two boxes."""
    given = options if isinstance(options, list) else table_of(options).values()
    listed = []
    for one in given:
        label = table_of(one).get("label", one)
        text = text_of(str(label) if type(label) is int else label, 2 * LONGEST_OPTION)
        found = _BOXES.search(text)
        text = shortened(text[: found.start()] if found else text, LONGEST_OPTION)
        about = text_of(table_of(one).get("tooltip"), LONGEST_OPTION)
        listed.append(Listed(text, int(found[1]) if found else 1, about))
    return listed


def names_of(listed: Iterable[Listed], label: str) -> Iterator[str]:
    """Our name for each option of the list that has this label.

    Boxes with no text take their heading's. A text that is under two headings gets the second.
    """
    heading, first = "", dict[str, tuple[str, str]]()
    for one in listed:
        text = one.text or heading or label
        if not one.boxes:
            heading = one.text
        elif text != BLANK:
            text, under = first.setdefault(comparable(text), (text, heading))
            text = text if under == heading else shortened(f"{text} ({heading})", LONGEST_OPTION)
        yield text


def options_from(listed: list[Listed], label: str, where: str, leave: Leave) -> dict[str, Option]:
    """The options by name. One that is listed twice gets the boxes of both."""
    options: dict[str, Option] = {}
    heading = ""

    def drop_heading() -> None:
        if heading:
            leave(where, f'the heading "{heading}" has no boxes of its own under it')

    for name, one in zip(names_of(listed, label), listed, strict=True):
        if not one.boxes:
            drop_heading()
            heading = one.text
        elif name != BLANK:
            held = options.get(name) or Option(one.about, 0, heading)
            heading *= name in options
            if (boxes := held.boxes + one.boxes) > MOST_MARKS:
                leave(where, f'"{name}" gets {MOST_MARKS} boxes, which is the most')
            options[name] = Option(held.about or one.about, min(boxes, MOST_MARKS), held.heading)
    drop_heading()
    if len(options) > MOST_OPTIONS:
        leave(where, f"only the first {MOST_OPTIONS} are taken")
    return dict(list(options.items())[:MOST_OPTIONS])


def as_written(options: dict[str, Option]) -> Iterator[str | Table]:
    """The options as a game file has them."""
    for text, option in options.items():
        yield from only_if(option.heading, {"heading": option.heading})
        more: Table = {"boxes": option.boxes} if option.boxes > 1 else {}
        more |= {"about": option.about} if option.about else {}
        yield {"text": text} | more if more else text
