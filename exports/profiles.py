"""The shape of the book's page for a character or the crew. What is empty is left out."""

from collections.abc import Mapping, Sequence

from exports.fitting.boxes import Line, line
from exports.sheets import View


def profile(
    sheet: View,
    role: str,
    facts: Mapping[str, object],
    ratings: Mapping[str, Sequence[View]],
    lists: Mapping[str, Sequence[str | Line]],
    clocks: Sequence[View] = (),
) -> View:
    """A rating has a `name`, and either a `value` or dots: `filled` of `size`."""
    return {
        "key": sheet["key"],
        "title": sheet["title"],
        "role": "" if role == sheet["title"] else role,
        "flags": sheet.get("flags", []),
        "portrait": sheet["portrait"],
        "facts": [{"label": label, "text": str(text)} for label, text in facts.items() if text],
        "ratings": [{"title": title, "rows": rows} for title, rows in ratings.items() if rows],
        "lists": [
            {"title": title, "lines": [line(i) if isinstance(i, str) else i for i in items if i]}
            for title, items in lists.items()
            if any(items)
        ],
        "clocks": clocks,
    }


def texts_of(sheet: View, *keys: str) -> dict[str, object]:
    """Each under its key as a label."""
    return {key.replace("_", " ").capitalize(): sheet[key] for key in keys}
