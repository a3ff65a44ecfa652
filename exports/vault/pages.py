"""The text of each page. All of it comes from one edition, so the players' has no secret."""

from collections.abc import Iterable, Iterator, Mapping
from datetime import date
from hashlib import sha256
from itertools import groupby
from pathlib import PurePosixPath
from typing import NamedTuple

from exports.edition import Edition
from exports.games import table_profiles
from exports.notebook.cards import HEADINGS, Card, Notebook
from exports.notebook.passages import Passage, everyones_appearances, passages
from exports.recap.facts import marked
from exports.recap.model import Recap
from exports.recap.newcomers import is_prep
from exports.recap.voice import Style
from exports.recaps import recaps
from exports.templating.folder import TemplateFolder
from exports.vault.linking import Linker, PageNames, front_matter, link, plain
from exports.views import View
from rules.core.portraits import portraits_in
from rules.wording import capital, only_if, shortened

_INDEX, _SESSIONS, PORTRAITS = "index", "Sessions", "Portraits"
FOLDERS = ("", _SESSIONS, PORTRAITS, *HEADINGS.values())
_LONGEST_QUOTE = 240
_MOST_QUOTED = 5
"""The most lines that a page quotes from each session."""


class Page(NamedTuple):
    path: str
    subject: str
    """What the page is about: a sheet's id, a session such as "s3", or the index."""
    front_matter: str
    body: str


def pages_of(
    edition: Edition, held: Mapping[str, str], own: TemplateFolder | None = None
) -> list[Page]:
    """Every page of the vault. `held` has the names of edited pages: see `PageNames`."""
    return list(_Pages(edition, held, own).pages())


class _Pages:
    def __init__(
        self, edition: Edition, held: Mapping[str, str], own: TemplateFolder | None
    ) -> None:
        self.edition = edition
        self.notebook = Notebook(edition.state, gm=edition.gm)
        self.recaps = list(recaps(edition, style=Style(own)))
        self.portraits = portraits_in(edition.timeline)
        names = PageNames(held)
        self.sessions = {
            told.number: names.new(f"Session {told.number}", f"s{told.number}")
            for told in self.recaps
        }
        # Two pages may want one name, so the crew and the threads choose last.
        cards = sorted(
            self.notebook.cards.values(), key=lambda card: card.kind in ("crew", "thread")
        )
        self.linker = Linker(
            self.notebook.mentions, {c.key: names.new(c.name, c.key) for c in cards}
        )
        self.index = names.new(f"{edition.state.name} (index)", _INDEX)
        timeline = passages(
            edition.timeline, edition.sessions, edition.names, edition.secrets.line_ids
        )
        self.appearances = everyones_appearances(timeline, self.notebook.mentions)
        in_text = self.notebook.mentions.in_text
        self.threads = {key: in_text(thread.name) for key, thread in edition.state.threads.items()}
        self.came_up: dict[int, list[Card]] = {}
        self.threads_about: dict[str, list[Card]] = {}
        for who, card in self.notebook.cards.items():
            for session in {
                one.session for one in self.appearances.get(who, ()) if _is_play(one, edition)
            }:
                self.came_up.setdefault(session, []).append(card)
            for named in self.threads.get(who, ()):
                self.threads_about.setdefault(named, []).append(card)
        self.profiles = {profile["key"]: profile for profile in table_profiles(edition)}

    def pages(self) -> Iterator[Page]:
        about: dict[str, object] = {"title": self.edition.state.name, "type": "campaign"}
        yield self._page(self.index, _INDEX, about, self._index())
        for told in self.recaps:
            title = f"Session {told.number}: {told.title}".removesuffix(": ")
            about = {"title": marked(title, secret=told.secret_title), "type": "session"}
            about |= {"session": told.number, "played": told.day and date.fromisoformat(told.day)}
            about["aliases"] = only_if(told.title and not told.secret_title, told.title)
            path = f"{_SESSIONS}/{self.sessions[told.number]}"
            yield self._page(path, f"s{told.number}", about, self._session(told))
        for who, card in self.notebook.cards.items():
            path = f"{HEADINGS[card.kind]}/{self.linker.pages[who]}"
            about = _properties(card) | {"aliases": self._aliases(card)}
            yield self._page(path, who, about, self._card(card))

    def _aliases(self, card: Card) -> list[str]:
        """The names that a page goes by, besides that of its file."""
        sheet, page = self.edition.state.sheet(card.key), self.linker.pages[card.key]
        names = (
            () if card.kind == "thread" else (card.name, *sheet.nicknames(), *sheet.former_names)
        )
        return [name for name in dict.fromkeys(names) if name != page]

    def _page(
        self, path: str, subject: str, about: dict[str, object], blocks: Iterable[str]
    ) -> Page:
        shared = {"campaign": self.edition.state.name, "gm": self.edition.gm or None}
        text = "\n\n".join(filter(None, [f"# {plain(str(about['title']))}", *blocks]))
        return Page(f"{path}.md", subject, front_matter(about | shared), f"{text}\n")

    def _index(self) -> Iterator[str]:
        yield "The GM’s copy, with secrets." if self.edition.gm else ""
        titled = (f"{link(self.sessions[r.number])} {plain(r.title)}".strip() for r in self.recaps)
        yield from _section(_SESSIONS, titled)
        for kind, heading in HEADINGS.items():
            yield from _section(heading, map(self._listed, self.notebook.of_kind(kind)))

    def _listed(self, card: Card) -> str:
        about = ", ".join(filter(None, [card.role, *card.flags, "secret" if card.secret else ""]))
        return link(self.linker.pages[card.key]) + (f" · {plain(about)}" if about else "")

    def _session(self, told: Recap) -> Iterator[str]:
        text = self.linker.text
        near = (self.sessions.get(told.number - 1), self.index, self.sessions.get(told.number + 1))
        yield " · ".join(link(page) for page in near if page)
        yield told.headline and f"**{text(told.headline)}**"
        yield told.summary and f"> {text(marked(told.summary, secret=told.secret_summary))}"
        yield text(told.note)
        for scene in told.scenes:
            if scene.heading and (scene.paragraphs or scene.number):
                yield f"## {plain(marked(scene.heading, secret=scene.secret))}"
            yield from map(text, scene.paragraphs)
        yield from _section("Next time", (text(end.text) for end in told.next_time if end.is_story))
        came_up = map(self._listed, self.came_up.get(told.number, ()))
        yield from _section("Who and what came up", came_up)

    def _card(self, card: Card) -> Iterator[str]:
        def text(words: str) -> str:
            return self.linker.text(words, but=card.key)

        profile = self.profiles.get(card.key, {})
        flags = [*card.flags, "secret"] if card.secret else card.flags
        yield text(capital(", ".join(filter(None, [profile.get("role"), card.role, *flags]))))
        if image := self.portraits.get(card.key):
            yield f"![[{PurePosixPath(portrait_path(image)).name}|240]]"
        if card.kind == "thread":
            yield from _section(
                "About", (link(self.linker.pages[who]) for who in sorted(self.threads[card.key]))
            )
        facts = {**card.facts, **dict(_sheet_facts(profile)), **card.numbers}
        yield "\n".join(f"- **{plain(capital(label))}:** {text(t)}" for label, t in facts.items())
        yield from _section("Clocks", (plain(_clock(clock)) for clock in card.clocks))
        for heading, notes in (("Notes", card.notes), ("GM notes", card.gm_notes)):
            if notes:
                yield f"## {heading}"
                yield from map(text, notes.splitlines())
        threads = self.threads_about.get(card.key, ())
        yield from _section("Threads", map(self._listed, threads))
        yield from _section("Appears in", self._appearances(card))

    def _appearances(self, card: Card) -> Iterator[str]:
        """A player character is in every scene, so only their sessions are listed."""
        played = (one for one in self.appearances.get(card.key, ()) if one.in_play or one.beat.note)
        for session, group in groupby(played, lambda passage: passage.session):
            heading = link(self.sessions[session]) if session in self.sessions else "Since then"
            quoted = [] if card.key in self.profiles else list(group)
            yield "\n  - ".join([heading, *map(_quote, quoted[:_MOST_QUOTED])])


def portrait_path(image: bytes) -> str:
    """A portrait's file is named by its checksum, which is how crewlog knows its own."""
    return f"{PORTRAITS}/crewlog-{sha256(image).hexdigest()[:16]}.jpg"


def _is_play(passage: Passage, edition: Edition) -> bool:
    is_only_prep = not passage.beat.note and is_prep(passage.beat, edition.state)
    return passage.in_play and not is_only_prep


def _section(heading: str, items: Iterable[str]) -> Iterator[str]:
    if listed := "\n".join(f"- {item}" for item in items):
        yield from (f"## {heading}", listed)


def _quote(passage: Passage) -> str:
    text = marked(shortened(passage.text, _LONGEST_QUOTE), secret=passage.secret)
    return f"**{plain(passage.scene)}:** {plain(text)}" if passage.scene else plain(text)


def _properties(card: Card) -> dict[str, object]:
    facts = {name: card.facts.get(name.title()) for name in ("where", "faction")}
    status = "open" if card.kind == "thread" and not card.flags else ", ".join(card.flags)
    return {
        "title": card.name,
        "type": card.kind,
        "role": card.role,
        **facts,
        "status": status,
        "secret": card.secret or None,
    }


def _sheet_facts(profile: View) -> Iterator[tuple[str, str]]:
    """What the book has on the page of a player character or the crew."""
    yield from ((fact["label"], fact["text"]) for fact in profile.get("facts", ()))
    for group in profile.get("ratings", ()):
        rows = (f"{row['name']} {row.get('value', row.get('filled'))}" for row in group["rows"])
        yield group["title"], ", ".join(rows)
    for listing in profile.get("lists", ()):
        if listing["title"] not in ("Notes", "GM notes"):
            yield listing["title"], "; ".join(map(str, listing["lines"]))


def _clock(clock: View) -> str:
    progress = f"{clock['ticks']} of {clock['size']}" if clock["size"] else "progress unknown"
    return marked(f"{clock['name']}: {progress}", secret=clock["secret"])
