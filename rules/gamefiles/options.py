"""The options of a list or a choice: plain texts, tables with more to say, and headings."""

from rules.core.game import Option
from rules.gamefiles.parts import Part

MOST_OPTIONS, LONGEST_OPTION, MOST_MARKS = 60, 300, 12


def options_in(part: Part) -> dict[str, Option]:
    options: dict[str, Option] = {}
    heading = Part(None, part.file)
    for item in part.items(2 * MOST_OPTIONS):  # Each option may have a heading.
        is_a_table = isinstance(item.value, dict)
        if is_a_table and item["heading"]:
            item.finish()
            _check_none_waits(heading)
            heading = item["heading"]
            continue
        text = _text(item["text"].required() if is_a_table else item)
        table = item if is_a_table else Part({}, part.file)
        about, boxes = table["about"].text(most=LONGEST_OPTION), marks_in(table)
        table.finish()
        if text in options and (is_a_table or heading):
            item.refuse(f'"{text}" is there twice; drop one, or give it more boxes')
        options.setdefault(text, Option(about, boxes, _text(heading) if heading else ""))
        heading = Part(None, part.file)
    _check_none_waits(heading)
    if len(options) > MOST_OPTIONS:
        part.refuse(f"it has {len(options)} entries, and {MOST_OPTIONS} is the most")
    return options


def marks_in(table: Part) -> int:
    return table["boxes"].number(1, MOST_MARKS, 1)


def _text(part: Part) -> str:
    return part.text(most=LONGEST_OPTION) or part.refuse("it is empty")


def _check_none_waits(heading: Part) -> None:
    if heading:
        heading.refuse("it has no option under it; add one, or drop the heading")
