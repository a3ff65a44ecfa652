"""Finding the commands that some words stand for, by any of the ways to say them."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress

from recorder.language.catalog import Table
from recorder.language.directions import DIRECTIONS
from recorder.language.known import Fit
from recorder.language.lexicon import Tag
from recorder.language.parameters import Slot
from recorder.language.scan import Scan
from recorder.language.signature import AMOUNT, DICE
from recorder.language.tagged import Tagged
from recorder.language.tokens import Line, keys_of, stem
from recorder.language.vocabulary import INFLECTS, every_phrase, vocabulary
from recorder.language.words import from_line
from rules.core.base_sheets import STATUSES
from rules.core.state import AnyState
from rules.errors import Problem

_MOST_WORDS = 6
_OF_SECRECY = ("mark", "secret", "label", "gm_notes")
_SHORTEST_PART = 3

Found = dict[str, Slot | None]
"""Commands by name. Each has the slot that the words matched, or None if they name the command."""


def commands_called(table: Table, text: str, state: AnyState | None = None) -> Found:
    """The commands that the words stand for, by the surest way that finds any.

    The game's terms are searched only if there is a `state`.
    """
    topic = _Topic(table, text, state)
    ways: Sequence[Callable[[], Found]] = (
        *(topic.by_name, topic.by_verb, topic.by_cue, topic.by_term),
        *(topic.by_prefix, topic.by_a_part),
    )
    return next(filter(None, (way() for way in ways)), {}) if topic.keys else {}


def commands_named(table: Table, text: str) -> Found:
    """The commands whose names start with the first word of `text`."""
    topic = _Topic(table, text, None)
    return topic.by_name() if topic.keys else {}


def commands_about(table: Table, text: str) -> Found:
    """The commands whose summaries contain the words."""
    wanted = {stem(key) for key in keys_of(text[:200])} - vocabulary().classes["small"]
    summaries = ((name, keys_of(table.load(name).summary)) for name in table.rows if wanted)
    return {name: None for name, keys in summaries if wanted <= set(map(stem, keys))}


class _Topic:
    def __init__(self, table: Table, text: str, state: AnyState | None) -> None:
        typed = [word.strip("-?") for word in text.lower().split()[:_MOST_WORDS]]
        self.table, self.state = table, state
        self.typed = [word for word in typed if word]
        self.line = Line(from_line(" ".join(self.typed)))
        self.keys = tuple(token.key for token in self.line.tokens)
        articles = vocabulary().classes["articles"]
        self.start = int(len(self.keys) > 1 and self.keys[0] in articles)
        tags = table.lexicon.tags_at(self.line, self.start) if self.keys else []
        self.tags: list[Tag] = [tag for tag in tags if tag.end == tags[0].end]

    def _meaning(self, *roles: str) -> list[str]:
        return [tag.of for tag in self.tags if tag.role in roles]

    def by_name(self) -> Found:
        family = self.table.family(self.typed[0])
        wanted = " ".join(self.typed[:2])
        if narrowed := [name for name in family if name.startswith(wanted)]:
            return dict.fromkeys(narrowed)
        # In `job done` and `new clock`, the second word counts.
        is_a_phrase = bool(self.tags) and self.tags[0].end > 1 and bool(self.by_verb())
        return {} if is_a_phrase else dict.fromkeys(family)

    def by_verb(self) -> Found:
        by_key = self.table.by_key
        keys = self._meaning("name") or self._meaning("verbs")
        return {name: None for key in keys for name in by_key.get(key, ())}

    def _slots(self) -> Iterator[tuple[str, Slot]]:
        """Every visible slot with its command's name, starting with the game's own commands."""
        for name in dict.fromkeys([*(row.name for row in self.table.own_rows), *self.table.rows]):
            slots = self.table.load(name).signature.slots.values()
            yield from ((name, slot) for slot in slots if not slot.is_hidden)

    def by_cue(self) -> Found:
        if self._meaning(*_OF_SECRECY):
            note = self.table.load("note").signature.slots["secret"]
            return {"note": note, "hide": None, "reveal": None}
        cues = self._meaning("before", "after")
        cues += [AMOUNT] * bool(self._meaning(*DIRECTIONS))
        cues += [DICE] * bool(self._meaning("critical", "faces", "total"))
        typed = tuple(map(stem, self.keys[self.start :]))
        found: Found = {}
        for name, slot in self._slots():
            is_spelled = any(
                tuple(map(stem, keys_of(flag.lstrip("-")))) == typed for flag in slot.spellings
            )
            if is_spelled or slot.key in cues or f"{name}.{slot.key}" in cues:
                found.setdefault(name, slot)
        if self._meaning("field") or self._is_a_status():
            found["set"] = None
        return found

    def _is_a_status(self) -> bool:
        """Whether the topic is a word for a character's status, such as `absent` or `kill`."""
        terms, typed = vocabulary().terms, stem(self.keys[-1])
        words = (word for status in STATUSES for word in (status, *terms.get(status, ())))
        return len(self.keys) == self.start + 1 and any(stem(word) == typed for word in words)

    def by_term(self) -> Found:
        found: Found = {}
        if (state := self.state) is None:
            return found
        words = Tagged(self.line, self.table.lexicon, lambda: state)
        for name, slot in self._slots():
            if slot.needs_no_cue and slot.kind and slot.kind.known and slot.kind.shape == "term":
                with suppress(Problem):
                    known = slot.kind.known(Scan(words, name, (), self.table.load(name), None))
                    match = known.match(words.tokens, self.start)
                    if match and match.fit >= Fit.INNER_WORD:
                        found.setdefault(name, slot)
        return found

    def by_prefix(self) -> Found:
        first, second = self.typed[0], "".join(self.typed[1:2])
        names = [name for name in self.table.rows if name.startswith(first)]
        narrowed = [name for name in names if name.partition(" ")[2].startswith(second)]
        return dict.fromkeys(narrowed or names)

    def by_a_part(self) -> Found:
        """Find commands by one word of a longer phrase, such as `intel` in "gather intel"."""
        key, own = self.keys[self.start], self.table.own
        if len(key) < _SHORTEST_PART or key in vocabulary().classes["small"]:
            return {}
        engines = ("", own.dialect.game.engine) if own else ("",)
        phrases = every_phrase(*engines)
        having = [p for p in phrases if key in p.words or INFLECTS + stem(key) in p.words]
        verbs = (p.of for p in having if p.role == "verbs")
        found: Found = {name: None for of in verbs for name in self.table.by_key.get(of, ())}
        found |= {name: None for name in self.table.rows if key in keys_of(name)}
        cues = {p.of for p in having if p.role in ("before", "after")}
        for name, slot in self._slots():
            if slot.key in cues:
                found.setdefault(name, slot)
        return found
