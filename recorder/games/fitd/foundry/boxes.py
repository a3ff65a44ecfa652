"""What the readers of a character and of a ship share."""

from collections.abc import Iterator

from recorder.imports.foundry.actors import Actor
from recorder.imports.foundry.documents import Document
from rules.core.fields import Edit


def copied(document: Document, paths: dict[str, str]) -> Iterator[Edit]:
    """`paths` has each of our fields, with the path of its value in Foundry."""
    return (Edit(field, text) for field, path in paths.items() if (text := document.text(path)))


def notes(actor: Actor) -> Iterator[Edit]:
    if text := actor.text("description", is_html=True):
        yield Edit("notes", text)


def named(actor: Actor, field: str, item_type: str) -> Iterator[Edit]:
    """One box for the names of every item of a type, such as two vices."""
    if items := actor.take(item_type):
        yield Edit(field, ", ".join(item.short_name for item in items))


def abilities(actor: Actor, item_type: str) -> Iterator[Edit]:
    for item in actor.take(item_type):
        text = item.text("description", is_html=True)
        yield Edit("abilities", f"{item.short_name}: {text}" if text else item.short_name, "+=")
