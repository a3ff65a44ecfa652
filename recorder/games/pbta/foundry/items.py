"""An actor's playbook and equipment."""

import json
from collections.abc import Iterator

from recorder.imports.foundry.actors import Actor
from recorder.imports.foundry.documents import Document, as_text
from rules.core.fields import Edit
from rules.names import comparable
from rules.pbta.game import Playbook
from rules.wording import only_if

_LONGEST_DESCRIPTION = 300
_LONGEST_TAGS = 2000


def playbook_of(actor: Actor) -> str:
    """The playbook is an item, a table, or in older exports one of the details."""
    items = actor.take("playbook", most=1)
    for item in items:
        item.read.update(item.values)  # It is the whole book, and says nothing of this actor.
    stored = [actor.text(path) for path in ("playbook.name", "details.playbook")]
    return next(filter(None, (*(item.name for item in items), *stored)), "")


def gear(actor: Actor, book: Playbook) -> Iterator[Edit]:
    """Each item with its count, tags and text, except those that the playbook has brought."""
    brought = set(map(comparable, book.items))
    for item in actor.take("equipment"):
        if comparable(item.name) in brought:
            continue
        quantity = item.number("quantity")
        details = [*only_if(quantity not in (None, 1), f"×{quantity}"), *tags_of(item)]
        name = f"{item.name} ({', '.join(details)})" if details else item.name
        text = " ".join(item.text("description", is_html=True).split())
        if len(text) > _LONGEST_DESCRIPTION:
            actor.report.leave_out(item.where, "its description is too long for a list of gear.")
            text = ""
        yield Edit("gear", f"{name}: {text}" if text else name, "+=")


def tags_of(document: Document) -> list[str]:
    """Tags are JSON inside a text. Any other shape stays unread."""
    stored = document.peek("tags")
    try:
        tags = [as_text(tag["value"]) for tag in json.loads(stored[:_LONGEST_TAGS])]
    except (ValueError, TypeError, KeyError, RecursionError):
        return []
    document.pass_over("tags")
    shown = (document.report.public_text(document.where, "a tag", tag) for tag in tags)
    return list(filter(None, shown))
