"""What the GM needs before a session, each list with its most pressing item first."""

from collections.abc import Container, Iterable, Iterator

from msgspec import Struct

from exports.edition import Edition
from exports.games import teller_of
from exports.notebook.cards import Notebook
from exports.notebook.passages import Passage, everyones_appearances, passages
from exports.notebook.previously import Reminder
from exports.secrecy.secrets import is_gm_note
from rules.core.base import Id
from rules.core.clocks import ClockClosed, ClockMade, ClockOwned, ClockTicked
from rules.core.fields import FieldSet
from rules.core.prose import TextAdded
from rules.core.sessions import Noted, SessionSummarised
from rules.core.threads import ThreadClosed, ThreadOpened
from rules.wording import capital, ended, only_if

_MOST_BOXES = 12
_EVERYTHING = "prep -o -"


class Item(Struct, frozen=True):
    lead: str = ""
    text: str = ""
    secret: bool = False
    clock: tuple[int, int] | None = None
    """The clock's ticks and size, if it is small enough to draw in a row."""


class Section(Struct, frozen=True):
    title: str
    items: list[Item]
    rest: str = ""
    """The command that lists the items that the page has no room for."""


class Prep:
    def __init__(self, edition: Edition) -> None:
        assert edition.gm
        self._edition, self._state = edition, edition.state
        self._notebook = Notebook(edition.state, gm=True)
        self._story = list(passages(edition.timeline, edition.sessions, edition.names))
        self._order = {passage.beat.line_id: index for index, passage in enumerate(self._story)}
        self._noted = {
            who: index
            for index, passage in enumerate(self._story)
            for event in filter(is_gm_note, passage.beat.events)
            for who in event.ids()
        }
        self._appearances = everyones_appearances(self._story, self._notebook.mentions)

    def sections(self, previously: Reminder | None) -> list[Section]:
        """The sections that have any items. `previously` comes from the players' edition."""
        edition, teller = self._edition, teller_of(self._edition.rules.key)
        debts = [Item(text=text) for text in teller.debts(self._state, edition.names)]
        dues = [Item(text=ended(due.text)) for due in edition.rules.urgent_dues(self._state)]
        last_time = [Item(text=previously.story)] if previously and previously.story else []
        sections = [
            Section("Last time", last_time, "previously"),
            Section("Open threads", list(self._threads()), "threads"),
            Section("Clocks", list(self._clocks()), "clocks"),
            Section("Debts and dues", debts + dues, "next"),
            Section("Secrets", self._secrets(since=1), _EVERYTHING),
            Section("Your notes", self._gm_notes(), _EVERYTHING),
            Section("Last seen", self._last_seen(), "npcs"),
            Section("Factions", list(self._factions()), "factions"),
        ]
        return [section for section in sections if section.items]

    def secrets(self, since: int) -> Iterator[str]:
        """What the players do not know: hidden things, and secret lines from `since` onwards."""
        cards = self._notebook.cards
        seen = {who for who in cards if self._story[self._latest(who)].session >= since}
        items = (
            *(item for item in (*self._threads(), *self._clocks()) if item.secret),
            *self._secrets(since),
            *self._gm_notes(among=seen),
        )
        return (ended(": ".join(filter(None, (item.lead, item.text)))) for item in items)

    def _threads(self) -> Iterator[Item]:
        for card in reversed(self._notebook.of_kind("thread")):
            if "closed" not in card.flags:
                yield Item(
                    text=_sentences(card.name, card.notes, card.gm_notes), secret=card.secret
                )

    def _clocks(self) -> Iterator[Item]:
        state, cards = self._state, self._notebook.cards
        owners, clocks = state.clock_owners(), state.clocks.items()
        for key, clock in sorted(clocks, key=lambda pair: -pair[1].ticks / pair[1].size):
            fullness = "full" if clock.full else "nearly full" if clock.is_near_full else ""
            owner = cards[owners[key]].name if key in owners else ""
            about = (f"{clock.ticks} of {clock.size}", fullness, owner)
            text, secret = ", ".join(filter(None, about)), clock.visibility != "public"
            yield Item(
                clock.name,
                text,
                secret,
                (clock.ticks, clock.size) if clock.size <= _MOST_BOXES else None,
            )

    def _secrets(self, since: int) -> list[Item]:
        """Hidden things and secret lines together, by when each last came up."""
        dated: list[tuple[int, Item]] = []
        for card in self._notebook.cards.values():
            if card.secret and card.kind != "thread":
                wants = only_if("Wants" in card.facts, f"Wants: {card.facts.get('Wants')}")
                about = _sentences(card.role, *wants, card.notes, card.gm_notes)
                item = Item(card.name, about or f"A secret {card.kind.replace('npc', 'NPC')}.")
                dated.append((self._latest(card.key), item))
        for index, passage in enumerate(self._story):
            if passage.secret and passage.session >= since and _has_words_of_its_own(passage):
                lead = f"{capital(passage.when)} (entry {passage.beat.line_id})"
                dated.append((index, Item(lead, ended(passage.text or passage.written))))
        return _latest_first(dated)

    def _gm_notes(self, among: Container[Id] | None = None) -> list[Item]:
        return _latest_first(
            (self._noted.get(who, 0), Item(card.name, ended(card.gm_notes)))
            for who, card in self._notebook.cards.items()
            if card.gm_notes and not card.secret and card.kind != "thread"
            if among is None or who in among
        )

    def _last_seen(self) -> list[Item]:
        dated = []
        for card in self._notebook.of_kind("npc"):
            played = [one for one in self._appearances.get(card.key, ()) if _is_a_sighting(one)]
            latest = max(reversed(played), key=lambda p: (p.session, bool(p.scene)), default=None)
            where = only_if("Where" in card.facts, f"at {card.facts.get('Where')}")
            about = [card.role, *card.flags, *where, latest.when if latest else "not met yet"]
            item = Item(card.name, " · ".join(filter(None, about)), card.secret)
            dated.append((self._order[latest.beat.line_id] if latest else 0, item))
        return _latest_first(dated)

    def _factions(self) -> Iterator[Item]:
        factions = self._state.factions
        for who in sorted(factions, key=lambda who: factions[who].status):
            card = self._notebook.cards[who]
            wants = only_if("Wants" in card.facts, f"wants: {card.facts.get('Wants')}")
            yield Item(card.name, " · ".join([card.role, *wants]), card.secret)

    def _latest(self, who: Id) -> int:
        seen = (
            self._order[passage.beat.line_id] for passage in self._appearances.get(who, [])[-1:]
        )
        return max([self._noted.get(who, 0), *seen])


def _latest_first(dated: Iterable[tuple[int, Item]]) -> list[Item]:
    return [item for _, item in sorted(dated, key=lambda pair: -pair[0])]


def _is_a_sighting(passage: Passage) -> bool:
    """Whether someone named here was met in play, not just named in a summary, thread or clock."""
    headline = passage.beat.events[0]
    is_of_a_clock = isinstance(headline, ClockMade | ClockTicked | ClockClosed | ClockOwned)
    is_aside = isinstance(headline, SessionSummarised | ThreadOpened | ThreadClosed)
    return passage.in_play and not (is_aside or (is_of_a_clock and not passage.beat.note))


def _sentences(*texts: str) -> str:
    return " ".join(ended(text) for text in texts if text)


def _has_words_of_its_own(passage: Passage) -> bool:
    """Whether the line has a story or a note. A bare secret roll or tick needs no reminder."""
    is_prose = (
        isinstance(e, Noted) or (isinstance(e, FieldSet | TextAdded) and e.path == ("notes",))
        for e in passage.beat.events
    )
    return bool(passage.beat.note or ((passage.text or passage.written) and any(is_prose)))
