"""The notebook as text: cards, their lists, where things came up, and `previously`."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import groupby
from typing import TYPE_CHECKING, Any

import msgspec

from recorder.answers.report import JsonReport, Report
from recorder.text.blocks import BLANK_LINE, Blocks, Span, paragraph
from recorder.text.sheet_rows import row, rows, title, track
from rules.names import key_of
from rules.wording import capital, count, only_if, series, shortened

if TYPE_CHECKING:
    from exports.notebook.cards import Card, Kind
    from exports.notebook.finding import SheetHit
    from exports.notebook.passages import Passage
    from exports.notebook.previously import Reminder

_KINDS = {"npc": "NPC", "character": "player character"}
_HOW_TO_ADD = {
    "npc": "There are no NPCs yet. `npc NAME` adds one.",
    "place": "There are no places yet. `place NAME` adds one.",
    "faction": "There are no factions yet. `faction new NAME` adds one.",
    "thread": "No thread is open. `thread TEXT` opens one.",
}
_LONGEST_QUOTE = 200
_LINES_OF_A_CARD, _LINES_FOUND = 10, 30


class CardList(JsonReport, frozen=True):
    kind: "Kind"
    cards: Sequence["Card"]
    uncarded: Mapping[str, Sequence[str]]
    """The friends, rivals and contacts who have no card, each with the sheets that list them."""

    def text(self, width: int | None) -> Blocks:
        if not self.cards:
            yield paragraph(_HOW_TO_ADD[self.kind])
        owners: dict[str, list[Card]] = {}
        for card in sorted(self.cards, key=lambda card: card.facts.get("Faction", "").casefold()):
            owners.setdefault(card.facts.get("Faction", ""), []).append(card)
        for owner, cards in owners.items():
            if owner:
                yield paragraph(Span(f"{owner}:", "notice"))
            for card in cards:
                yield from _listed(card, indent=2 if owner else 0)
        if self.uncarded:
            names = series(f"{name} ({series(ties)})" for name, ties in self.uncarded.items())
            yield paragraph(Span(f"On a sheet, with no card yet: {names}.", "quiet"), hang=2)

    def json(self) -> Any:
        return [_card_json(card) for card in msgspec.to_builtins(self.cards)]


class Found(JsonReport, frozen=True):
    words: str
    sheets: Sequence["SheetHit"]
    lines: Sequence["Passage"]
    everything: bool

    def text(self, width: int | None) -> Blocks:
        if not (self.sheets or self.lines):
            yield paragraph(f'Nothing has "{self.words}". Try fewer words, or only their starts.')
        for hit in self.sheets:
            yield title(hit.name, _KINDS.get(hit.kind, hit.kind), *only_if(hit.secret, "secret"))
            for label, text in hit.texts.items():
                yield from row(label, shortened(text, 2 * _LONGEST_QUOTE))
        if self.sheets and self.lines:
            yield BLANK_LINE
        most = len(self.lines) if self.everything else _LINES_FOUND
        yield from _lines(self.lines, most)

    def json(self) -> Any:
        sheets = (
            {"name": hit.name, "kind": hit.kind, "secret": hit.secret, "fields": hit.texts}
            for hit in self.sheets
        )
        lines = (
            {
                "entry": line.beat.line_id,
                "session": line.session,
                "scene": line.scene,
                "secret": line.secret,
                "text": line.text,
            }
            for line in self.lines
        )
        return [*sheets, *lines]


class Previously(Report, frozen=True):
    told: "Reminder"
    secrets: Sequence[str] | None = None
    """The secrets, for the GM alone. None unless they were asked for."""

    def text(self, width: int | None) -> Blocks:
        told = self.told
        session = f"session {told.session}: {told.title}".removesuffix(": ")
        yield paragraph(
            Span(f"Previously, on {told.campaign}", "strong"), Span(f" ({session})", "quiet")
        )
        yield paragraph(told.story or "Nothing of that session was written down.", indent=2)
        if told.loose_ends:
            yield paragraph(
                Span("As things stand: ", "notice"), " ".join(told.loose_ends), indent=2
            )
        if self.secrets is not None:
            yield BLANK_LINE
            yield paragraph(Span("For you alone", "mixed"))
            for text in self.secrets or ["Nothing is secret."]:
                yield paragraph(text, indent=2, hang=2)


def card_text(card: "Card") -> Blocks:
    yield title(card.name, _KINDS.get(card.kind, card.kind), card.role, *_flags(card))
    yield from _rows(card.facts)
    yield from row("in play", (f"{label} {text}" for label, text in card.numbers.items()))
    yield from rows("clocks", _clocks(card))
    yield from row("notes", card.notes)
    yield from row("GM notes", card.gm_notes)
    yield from rows("secret", card.secret_values)


def additions_text(card: "Card") -> Blocks:
    """What the card of a player character or the crew adds to their game's own sheet."""
    yield from _rows({"role": card.role} | {k: v for k, v in card.facts.items() if k != "Look"})
    yield from rows("clocks", _clocks(card))
    yield from row("GM notes", card.gm_notes)
    yield from rows("secret", card.secret_values)


def appearances_text(card: "Card", appearances: Sequence["Passage"], *, everything: bool) -> Blocks:
    """List the lines in which a card's subject came up.

    A player character or the crew is in nearly every scene, so by default only their sessions and
    their latest line are given.
    """
    if not appearances:
        return
    yield BLANK_LINE
    played = [passage for passage in appearances if passage.in_play]
    latest = [passage for passage in played if passage.scene or passage.beat.note] or played
    if card.kind in ("character", "crew") and played and not everything:
        sessions = _spans(dict.fromkeys(passage.session for passage in played))
        yield paragraph(Span(f"Appeared in {sessions}. The latest:", "strong"), hang=2)
        yield from _lines(latest[-1:], 1)
    else:
        yield paragraph(Span("Appeared:", "strong"))
        yield from _lines(appearances, len(appearances) if everything else _LINES_OF_A_CARD)


def _flags(card: "Card") -> list[str]:
    return [*only_if(card.secret, "secret"), *card.flags]


def _rows(facts: dict[str, str]) -> Blocks:
    for label, text in facts.items():
        yield from row(label.lower(), text)


def _clocks(card: "Card") -> Iterable[str]:
    for clock in card.clocks:
        seen = "  (not public)" if clock["secret"] else ""
        yield f"{clock['name']} {track(clock['ticks'], clock['size'])}{seen}"


def _listed(card: "Card", indent: int) -> Blocks:
    said = {"Where": "at {}", "Wants": "wants: {}", "Known as": "{}", "Here": "here: {}"}
    facts = (form.format(card.facts[label]) for label, form in said.items() if label in card.facts)
    about = [card.role, *facts, *_flags(card)]
    if card.kind == "thread":
        about += [card.notes, card.gm_notes and f"GM notes: {card.gm_notes}"]
    rest = "".join(f" · {shortened(text, _LONGEST_QUOTE)}" for text in about if text)
    name = Span(card.name, "" if card.kind == "thread" else "strong")
    yield paragraph("- " if card.kind == "thread" else "", name, rest, indent=indent, hang=2)
    yield from (paragraph(clock, indent=indent + 2, hang=2) for clock in _clocks(card))


def _lines(passages: Sequence["Passage"], most: int) -> Blocks:
    """List the passages. If there are more than `most`, keep the first few and the latest."""
    left_out, first = max(0, len(passages) - most), most // 3
    for part in (passages[:first], passages[first + left_out :]) if left_out else (passages,):
        for when, group in groupby(part, lambda passage: passage.when):
            yield paragraph(Span(capital(when), "notice"), indent=2, hang=2)
            for one in group:
                text, secret = (
                    shortened(one.text, _LONGEST_QUOTE),
                    " (secret)" if one.secret else "",
                )
                number = Span(f"#{one.beat.line_id} ", "quiet")
                yield paragraph(number, text, Span(secret, "quiet"), indent=4, hang=2)
        if left_out:
            more = f"… and {count(left_out, 'more line')}, which --all lists"
            yield paragraph(Span(more, "quiet"), indent=2)
            left_out = 0


def _spans(sessions: Iterable[int]) -> str:
    """Name the sessions, with consecutive ones written as a range."""
    numbers = sorted(sessions)
    runs = [[n for _, n in run] for _, run in groupby(enumerate(numbers), lambda p: p[1] - p[0])]
    spans = (f"{run[0]}–{run[-1]}" if run[1:] else str(run[0]) for run in runs)
    return f"{'sessions' if numbers[1:] else 'session'} {series(spans)}"


def _card_json(card: dict[str, Any]) -> dict[str, Any]:
    facts = {key_of(label): text for label, text in card["facts"].items()}
    return card | {"key": key_of(card["name"]), "facts": facts}
