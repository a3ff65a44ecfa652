"""A character's contacts."""

from typing import Any, ClassVar, Literal

from msgspec import Struct

from rules import limits, names
from rules.core.base import Id, Intent, Names
from rules.core.base_sheets import Sheet
from rules.core.fields import Contents, Draft, Edit, Path, SheetEvent
from rules.core.ruling import AnyRuling
from rules.core.secret_values import secrets_at
from rules.core.state import by_name, lookup
from rules.errors import Refusal
from rules.wording import count

Standing = Literal["available", "away", "lost"]
MOST_SESSIONS = 1000


class Contact(Struct, forbid_unknown_fields=True):
    name: str
    status: Standing = "available"
    sessions_away: int = 0
    """How many sessions after this one they also miss."""
    favours_owed: int = 0

    def standing(self) -> str:
        told: str = self.status
        if self.status == "away" and self.sessions_away:
            told = f"away for {count(self.sessions_away, 'more session')}"
        return f"{told}, owed {count(self.favours_owed, 'favour')}" if self.favours_owed else told

    def pass_session(self) -> None:
        if self.status == "away" and not self.sessions_away:
            self.status = "available"
        self.sessions_away = max(0, self.sessions_away - 1)


class ContactMade(SheetEvent, frozen=True, tag="contact.made/1"):
    is_an_edit = True
    path: ClassVar[Path] = ("contacts",)

    contact: Id
    name: str

    def write_on(self, sheet: Any) -> None:
        sheet.contacts[self.contact] = Contact(self.name)

    def tell(self, names: Names) -> str:
        return f"{names[self.who]} knows {self.name}"

    def makes(self) -> tuple[Id, str]:
        return self.contact, self.name


class ContactDropped(SheetEvent, frozen=True, tag="contact.dropped/1"):
    contact: Id

    def write_on(self, sheet: Any) -> None:
        sheet.contacts.pop(self.contact, None)


class ContactChanged(SheetEvent, frozen=True, tag="contact.changed/1"):
    only_counts = True
    follows = "effect"

    contact: Id
    status: Standing | None = None
    sessions: int = 0
    favours: int = 0

    def write_on(self, sheet: Any) -> None:
        contact: Contact = lookup(sheet.contacts, self.contact, "contact")
        contact.favours_owed = max(0, contact.favours_owed + self.favours)
        if self.status:
            contact.status, contact.sessions_away = self.status, self.sessions

    def tell(self, names: Names) -> str:
        owed = "is owed a favour" if self.favours > 0 else "has a favour repaid"
        return f"{names[self.contact]} " + (f"is {self.status}" if self.status else owed)


def _made(ruling: AnyRuling, who: Id, sheet: Any, typed: str) -> ContactMade:
    name = names.new_name(typed, (contact.name for contact in sheet.contacts.values()), "contact")
    return ContactMade(who, ruling.new_id("k"), name)


class Contacts(Contents, frozen=True):
    def read(self, sheet: Sheet) -> tuple[str, ...]:
        return tuple(contact.name for contact in getattr(sheet, self.name).values())

    def edit(self, draft: Draft, edit: Edit) -> None:
        known = draft.sheet.contacts
        if edit.sign == "-=":
            draft.emit(ContactDropped(draft.who, names.find(edit.text, by_name(known), "contact")))
            return
        wanted = [edit.text]
        if edit.sign == "=":
            wanted = [
                name.strip() for name in edit.text.replace(";", ",").split(",") if name.strip()
            ]
            kept = [*wanted, *secrets_at(draft.sheet, self.path) * (draft.ruling.revision > 3)]
            for contact in [contact for contact in known if known[contact].name not in kept]:
                draft.emit(ContactDropped(draft.who, contact))
            wanted = [name for name in wanted if name not in self.read(draft.sheet)]
        for name in wanted:
            draft.emit(_made(draft.ruling, draft.who, draft.sheet, name))


class AddContact(Intent, frozen=True, tag="contact/1"):
    who: Id
    name: str

    def decide(self, ruling: AnyRuling) -> None:
        ruling.emit(_made(ruling, self.who, ruling.state.character(self.who), self.name))


class ChangeContact(Intent, frozen=True, tag="contact.change/1"):
    who: Id
    contact: Id
    status: Standing | None = None
    sessions: int = 0
    favours: int = 0

    def decide(self, ruling: AnyRuling) -> None:
        contacts = ruling.state.character(self.who).contacts
        contact: Contact = lookup(contacts, self.contact, "contact")
        limits.within("The number of sessions", self.sessions, 0, MOST_SESSIONS)
        if contact.favours_owed + self.favours < 0:
            raise Refusal(f"{contact.name} is owed no favour.", "`show` lists who is.")
        ruling.emit(
            ContactChanged(self.who, self.contact, self.status, self.sessions, self.favours)
        )


KINDS = (ContactMade, ContactDropped, ContactChanged, AddContact, ChangeContact)
