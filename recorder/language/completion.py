"""What may come next in a line. The parser reads the words so far, and its open slots answer."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from functools import reduce
from operator import add

from msgspec.structs import replace

from recorder.files.locating import NoCampaign
from recorder.language.attempts import Circumstances, attempt, for_play
from recorder.language.catalog import Table
from recorder.language.kinds import ADDED_WORDS
from recorder.language.matching import is_open
from recorder.language.parameters import Slot
from recorder.language.parser import Parser
from recorder.language.scan import AnyScan
from recorder.language.signature import FORCE, SECRET, STORY
from recorder.language.suggestions import Cursor, Suggestion, characters, fitting, plain
from recorder.language.tagged import Tagged
from recorder.language.tokens import Line
from recorder.language.verbs import Candidate, named_by_verbs
from recorder.language.words import Word
from rules.core.state import AnyState
from rules.errors import Problem
from rules.wording import only_if

UNFINISHED = Circumstances(is_unfinished=True)
_CORRECTING = Circumstances(old={}, is_unfinished=True)
_LATEST_VERB = 8


def complete(
    parser: Parser, words: Sequence[Word], typed: str, state: AnyState | None
) -> list[Suggestion]:
    """What could stand after `words`, and start as `typed`. The likeliest is first."""
    with suppress(Problem):
        found = _Completion(parser, typed, state).after(words)
        return fitting(typed, found) or found  # Some match only a part, as in `--clock=do`.
    return []


class _Completion:
    def __init__(self, parser: Parser, typed: str, state: AnyState | None) -> None:
        self.parser, self.typed, self.state = parser, typed, state
        self.table: Table = parser.catalog.of(state.game if state else None)

    def state_of(self) -> AnyState:
        if self.state is None:
            raise NoCampaign
        return self.state

    def after(self, words: Sequence[Word], *, play_only: bool = False) -> list[Suggestion]:
        if not words:
            return self._first_words(play_only)
        if (first := words[0].text.lower()) == "help":
            commands = self._first_words(play_only) if len(words) == 1 else self._second(words[1:])
            return [one for one in commands if not one.name]
        found = self._second(words)
        if len(words) == 1 and first not in self.table.rows and self.table.family(first):
            return found + self._split_subjects(first)
        best = self.parser.best(words, self.state_of, UNFINISHED)
        scan = best.scan
        if scan.words.is_secret and not scan.tokens:  # So far the line is only a mark of secrecy.
            return self._first_words(play_only=True)
        if scan.signature.inner_line and best.is_understood and not play_only:
            return self._in_inner_line(scan, scan.signature.inner_line)
        is_usable = best.is_understood or (scan.verb and self.typed.startswith("-"))
        if is_usable and (scan.is_play or not play_only):
            found += self._in_command(scan)
        is_play = best.is_understood and scan.is_play
        is_settled = is_play and (scan.is_long_form or scan.awaited)
        # `kira ha` is read as Hack, so Tab does not ask whether it is `harm`.
        if (
            is_settled
            or self.state is None
            or (found and (self.typed or (is_play and scan.has_its_verb)))
        ):
            return found
        return found + self._verbs(words)

    def _first_words(self, play_only: bool) -> list[Suggestion]:
        """The player characters, the lines of play, the other commands, and everyone else."""
        table, state = self.table, self.state
        rows = sorted([*table.own_rows, *table.rows.values()], key=lambda row: not row.may_be_play)
        firsts = plain(row.name.split()[0] for row in rows if row.may_be_play or not play_only)
        everyone = list(characters(state)) if state else []
        cast = len(state.cast()) if state else 0
        found = fitting(self.typed, [*everyone[:cast], *firsts, *everyone[cast:]])
        return [one if one.name else replace(one, about=self._about(one.text)) for one in found]

    def _about(self, name: str) -> str:
        if name in self.table.rows:
            return self.table.load(name).summary
        return ", ".join(other.partition(" ")[2] for other in self.table.family(name))

    def _second(self, words: Sequence[Word]) -> list[Suggestion]:
        """The second words of the commands that start with this one."""
        family = self.table.family(words[0].text.lower()) if len(words) == 1 else []
        return self._as_verbs(name for name in family if " " in name)

    def _as_verbs(self, names: Iterable[str]) -> list[Suggestion]:
        fit = (name for name in names if _verb_of(name).startswith(self.typed.lower()))
        return [Suggestion(_verb_of(name), self._about(name)) for name in fit]

    def _split_subjects(self, first: str) -> list[Suggestion]:
        """Suggest the subject inside a split name, such as `kira` in `downtime kira vice`."""
        command = self.table.load(self.table.family(first)[0])
        subject = command.signature.subject
        return self._values([subject], None) if command.manner.is_split and subject else []

    def _verbs(self, words: Sequence[Word]) -> list[Suggestion]:
        """Suggest the verbs that would give every word so far a slot, as after `kira takes 2`."""
        table, typed = self.table, self.typed.lower()

        def fits(name: str) -> bool:
            line = Line([*words, Word(_verb_of(name))])
            tagged = for_play(Tagged(line, table.lexicon, self.state_of))
            named = (c for c in named_by_verbs(tagged, table) if c.name == name)
            tries = (attempt(table, tagged, one, UNFINISHED) for one in named)
            return any(t.is_understood and not t.loose_words and t.scan.filled for t in tries)

        rows = dict.fromkeys(row.name for row in (*table.own_rows, *table.rows.values()))
        names = (n for n in rows if table.rows[n].may_be_play and _verb_of(n).startswith(typed))
        return self._as_verbs(filter(fits, names)) if len(words) <= _LATEST_VERB else []

    def _in_inner_line(self, scan: AnyScan, slot: Slot) -> list[Suggestion]:
        inner: list[Word] = scan.value(slot.name) or []
        if scan.awaited or scan.missing()[1:] or (not inner and self.typed.startswith("-")):
            return self._in_command(scan)
        if self.state is None:
            return []
        is_an_addition = slot.kind is ADDED_WORDS
        found = [] if scan.name == "also" else self.after(inner, play_only=True)
        if (is_an_addition or scan.name == "amend") and not (found and inner):
            found += self._added(inner)
        return found

    def _added(self, words: Sequence[Word]) -> list[Suggestion]:
        """Suggest words for a correction. Its entry is not read, so every play command is tried."""
        tagged = Tagged(Line(words), self.table.lexicon, self.state_of)
        found: list[Suggestion] = []
        for name, _ in self.table.play_commands():
            tried = attempt(self.table, tagged, Candidate(name), _CORRECTING)
            if tried.is_understood and not tried.loose_words:
                if tried.scan.awaited:
                    return self._in_command(tried.scan)
                if self.typed or not found:
                    found += self._in_command(tried.scan)
        return found

    def _in_command(self, scan: AnyScan) -> list[Suggestion]:
        """Suggest the slots' values, required ones first. Until a letter is typed, only those."""
        if scan.awaited:
            return self._values([scan.awaited], scan)
        if self.typed.startswith("-"):
            return self._dashed(scan)
        if _is_in_a_story(scan) or (text := _open_text(scan)) == "prose":
            return []
        slots = [s for s in scan.signature.slots.values() if not s.is_hidden and is_open(scan, s)]
        missing, implying = scan.missing(), scan.command.manner.implied_by
        if scan.old is None and not any(map(scan.filled.get, implying)):
            missing += (slot for slot in slots if slot.name in implying and slot not in missing)
        if text:
            fields = (slot for slot in slots if slot.kind and slot.kind.ends_a_name)
            return self._values([*missing, *fields], scan)
        if scan.lacks(scan.signature.subject) and (names := self._values(missing[:1], scan)):
            return names
        needed = self._values(missing, scan)
        if (missing and not self.typed) or not scan.has_its_verb:
            return needed
        return needed + self._optional(scan, [slot for slot in slots if slot not in missing])

    def _optional(self, scan: AnyScan, slots: list[Slot]) -> list[Suggestion]:
        """Suggest the optional slots.

        Rare ones, such as a second subject or a clock with no cue, come last and only once a letter
        is typed.
        """
        subject = scan.signature.subject if scan.filled else None
        uncued = [slot for slot in slots if slot.needs_no_cue]
        rare = [slot for slot in uncued if slot.is_wary or slot is subject]
        texts = [s for s in scan.signature.texts if not (s.spellings or scan.filled.get(s.name))]
        is_text_next = scan.old is None and any(s.is_required or not self.typed for s in texts)
        return [
            *self._values((slot for slot in uncued if slot not in rare), scan),
            *(() if is_text_next else self._flags(scan, dashed=not scan.is_play)),
            *self._values(rare if self.typed else (), scan),
        ]

    def _flags(self, scan: AnyScan, *, dashed: bool) -> list[Suggestion]:
        """Suggest flags. Those that every line has are offered only once they are begun."""
        shared = {STORY, FORCE, SECRET} - ({SECRET} if self.typed else set())
        return fitting(
            self.typed,
            (
                Suggestion(slot.flag if dashed else slot.flag.lstrip("-"), slot.help)
                for slot in scan.signature.options
                if is_open(scan, slot)
                and not slot.is_hidden
                and (dashed or slot.name not in shared)
            ),
        )

    def _dashed(self, scan: AnyScan) -> list[Suggestion]:
        flag, equals, value = self.typed.partition("=")
        if not (equals and (slot := scan.signature.flags.get(flag.lstrip("-")))):
            return self._flags(scan, dashed=True)
        values = _Completion(self.parser, value, self.state)._values([slot], scan)
        return [replace(one, text=f"{flag}={one.text}") for one in values]

    def _values(self, slots: Iterable[Slot], scan: AnyScan | None) -> list[Suggestion]:
        """Suggest the slots' values that fit what is typed."""
        values = dict(_values_so_far(scan)) if scan else {}
        cursor = Cursor(self.typed, self.state, values)
        found: list[Suggestion] = []
        for slot in slots:
            if slot.kind is None:
                continue
            with suppress(Problem):  # There is no campaign, or an earlier word names nothing.
                found += slot.kind.suggest(cursor)
            if scan and scan.command.manner.several and slot.kind.everyone and self.typed:
                found += plain(only_if(slot is scan.signature.subject and scan.lacks(slot), "all"))
        return fitting(self.typed, found)


def _values_so_far(scan: AnyScan) -> Iterator[tuple[str, object]]:
    for name, pieces in scan.filled.items():
        if pieces and scan.signature.slots[name].repeats:
            yield name, reduce(add, (piece.value for piece in pieces))
        elif pieces:
            yield name, pieces[-1].value


def _is_in_a_story(scan: AnyScan) -> bool:
    last = scan.pieces[-1] if scan.pieces else None
    if last and last.slot and last.slot.name == STORY:
        return not _is_closed(scan) or any(token.kind == "colon" for token in scan.tokens)
    return bool(scan.tokens) and scan.tokens[-1].kind == "colon" and not scan.missing()


def _open_text(scan: AnyScan) -> str:
    """The shape of the text that the next word would go on with, if there is one."""
    last = scan.pieces[-1] if scan.pieces else None
    if not (last and last.role == "text" and last.slot and last.slot.kind):
        return ""
    shape = last.slot.kind.shape
    return "" if _is_closed(scan) and (shape == "name" or not scan.tokens[-1].pause) else shape


def _is_closed(scan: AnyScan) -> bool:
    return scan.tokens[-1].kind == "quoted" or scan.tokens[-1].pause == ","


def _verb_of(name: str) -> str:
    """The word that follows a subject's name: `vice` for `downtime vice`."""
    return name.rpartition(" ")[2]
