"""Looking for words in the sheets and in the timeline."""

import re
from collections.abc import Iterable, Iterator

from msgspec import Struct
from msgspec.structs import replace

from exports.notebook.cards import Notebook
from exports.notebook.passages import Passage
from rules.core.base import Id
from rules.names import searchable

_FILLERS = frozenset(("a", "an", "the", "that", "this", "from", "in", "of", "with", "at", "about"))
_SESSION = re.compile(r"\bsession ([0-9]{1,6})\b")
_WORD = re.compile(r"[^\s.,;:!?\"'()*-]+(?:'s\b)?")
_FOUND_INSIDE_A_WORD = 5
_FOUND_ACROSS_A_GAP = 7
"""Shortest word lengths at which `master` finds "dockmaster", and `dockmaster` "dock master"."""


class SheetHit(Struct, frozen=True):
    key: Id
    name: str
    kind: str
    secret: bool
    texts: dict[str, str]
    """The boxes that have any of the words, by their labels."""


class Query:
    """A search. Every word must match, in any order, case and accents, and may be a prefix."""

    def __init__(self, typed: str) -> None:
        text = searchable(typed)
        session = _SESSION.search(text)
        self.session = int(session[1]) if session else None
        words = [word.removesuffix("'s") for word in _WORD.findall(_SESSION.sub(" ", text))]
        words = [word for word in words if word not in _FILLERS] or words
        # A plural finds its singular.
        self.words = [word.removesuffix("s") if len(word) > 4 else word for word in words]
        if not (self.words or session):
            self.words = text.split()

    def is_in(self, text: str) -> bool:
        """Whether the text has every word. Pass the text through `searchable` first."""
        return all(_has(text, word) for word in self.words)

    def touches(self, text: str) -> bool:
        return any(_has(searchable(text), word) for word in self.words)


def in_sheets(query: Query, notebook: Notebook) -> Iterator[SheetHit]:
    state, names = notebook.state, notebook.state.names()
    for who, card in notebook.cards.items() if query.words else ():
        sheet = state.sheet(who)
        texts = {"former name": ", ".join(sheet.former_names)}
        for label, value in state.readings(sheet, names).items():
            if not isinstance(value, int) and value not in ("yes", "no", "present", sheet.name):
                texts[label] = "; ".join(value) if isinstance(value, tuple) else value
        texts["known as"] = card.facts.get("Known as", "")
        if query.is_in(searchable("\n".join([sheet.name, *texts.values()]))):
            matching = {label: text for label, text in texts.items() if query.touches(text)}
            yield SheetHit(who, card.name, card.kind, card.secret, matching)
    for key, clock in state.clocks.items() if query.words else ():
        if query.is_in(searchable("\n".join([clock.name, *clock.former_names]))):
            progress = {"ticks": f"{clock.ticks} of {clock.size}"}
            yield SheetHit(key, clock.name, "clock", clock.visibility == "secret", progress)


def in_timeline(query: Query, timeline: Iterable[Passage], notebook: Notebook) -> Iterator[Passage]:
    """The matching lines. A former name finds the present one, and the reverse."""
    mentions = notebook.mentions
    renamed = [
        (who, mentions.clues(who), searchable(" ".join([sheet.name, *sheet.former_names])))
        for who, sheet in notebook.state.named_sheets().items()
        if sheet.former_names and query.touches(" ".join([sheet.name, *sheet.former_names]))
    ]
    for passage in timeline:
        if not (passage.text or passage.written) or query.session not in (None, passage.session):
            continue
        text = searchable(passage.text)
        for who, clues, all_names in renamed:
            if any(clue in text for clue in clues) and who in mentions.in_text(passage.text):
                text += f"\n{all_names}"
        if passage.text and query.is_in(text):
            yield passage
        elif passage.written and query.is_in(f"{text}\n{searchable(passage.written)}"):
            boxes = [box for box in passage.written.split(" · ") if query.touches(box)]
            yield replace(passage, text=" · ".join(filter(None, (passage.text, *boxes))))


def _has(text: str, word: str) -> bool:
    at = text.find(word)
    if at < 0:
        return len(word) >= _FOUND_ACROSS_A_GAP and word in text.replace(" ", "").replace("-", "")
    if len(word) >= _FOUND_INSIDE_A_WORD or not word.isascii():
        return True
    while at > 0 and text[at - 1].isalnum():
        at = text.find(word, at + 1)
    return at >= 0
