"""Finding the actors in a file, and refusing what another program wrote."""

from collections.abc import Iterator
from typing import Any

from recorder.imports.foundry.documents import Document, as_text, table_at
from recorder.imports.jsonfiles import parsed_json
from recorder.imports.report import Report, Work
from rules.errors import Problem

_EXPORT = "In Foundry, right-click the actor and choose Export Data."


class Actor(Document):
    def __init__(self, raw: dict[str, Any], report: Report, file: str) -> None:
        super().__init__(raw, report, file)
        self.file = file
        listed = raw.get("items") or []
        listed = list(listed.values()) if isinstance(listed, dict) else listed
        listed = listed if isinstance(listed, list) else [listed]
        report.spend(Work.VALUES, len(listed))
        self.items = [Document(i, report, self.where) for i in listed if isinstance(i, dict)]
        if len(self.items) < len(listed):
            report.leave_out(self.where, "some of its items are not in the file. " + _EXPORT)
        self._taken: set[Document] = set()

    @property
    def system(self) -> str:
        """The id of the Foundry system that it is from, if the file says."""
        exported = table_at(self.raw, "flags", "exportSource").get("system")
        return as_text(table_at(self.raw, "_stats").get("systemId")) or as_text(exported)

    def take(self, item_type: str, most: int | None = None) -> list[Document]:
        items = [item for item in self.items if item.type == item_type and item.name][:most]
        self._taken.update(items)
        return items

    def drop_hidden_items(self) -> None:
        """Drop the hidden items, except factions, since only a faction can be secret here."""
        hidden = {item for item in self.items if item.is_marked_hidden and item.type != "faction"}
        self._drop(hidden, "is left out because players cannot see it")

    def drop_untaken_items(self) -> None:
        self._drop(set(self.items) - self._taken, "has no box here")

    def _drop(self, items: set[Document], why: str) -> None:
        for item in filter(items.__contains__, self.items):
            self.report.leave_out(self.where, f'"{item.name}" is of type {item.type}, and {why}.')
        self.items = [item for item in self.items if item not in items]


def actors_in(text: str, file: str, report: Report) -> list[Actor]:
    """The actors in a file: one actor, a list of them, or a database with one on each line."""
    raws = list(latest_documents(parsed_json(text, file, _EXPORT), report))
    for raw in raws:
        if isinstance(raw, dict) and _is_from_roll20(raw):
            raise Problem(
                f"{file} is a Roll20 export, which is not read.",
                "Put the characters in a CSV roster, with a column headed Name.",
            )
    if not raws or not all(isinstance(raw, dict) and "type" in raw for raw in raws):
        raise Problem(f"{file} is not a Foundry VTT actor.", _EXPORT)
    return [Actor(raw, report, file) for raw in raws]


def latest_documents(documents: list[Any], report: Report) -> Iterator[Any]:
    """Each document's latest version. A database appends a line for each change."""
    by_id: dict[object, Any] = {}
    for document in documents:
        listed = document if isinstance(document, list) else [document]
        report.spend(Work.VALUES, len(listed))
        for raw in listed:
            is_line = raw is document and isinstance(raw, dict)
            by_id[(is_line and as_text(raw.get("_id"))) or object()] = raw
    for raw in by_id.values():
        if not (isinstance(raw, dict) and any(key.startswith("$$") for key in raw)):
            yield raw  # The others are deleted actors and the database's own indexes.


def _is_from_roll20(raw: dict[str, Any]) -> bool:
    has_attributes = "attribs" in raw or "attribs" in table_at(raw, "character")
    return has_attributes or ("schema_version" in raw and not {"system", "data"} & raw.keys())
