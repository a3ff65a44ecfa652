"""Turning a character's cells into edits, whatever kind of file they came from."""

import re
import unicodedata
from collections.abc import Iterator
from typing import Any

from recorder.imports.placing import Placer
from recorder.imports.report import Work, clipped
from recorder.imports.roster.headings import (
    Fields,
    Group,
    group_headed,
    has_a_mark,
    hides_when,
    is_for_the_gm,
    may_hide,
    words_of,
)
from rules.amounts import is_number
from rules.core.base import CREW
from rules.core.fields import Contents, Edit, Field, Number, is_yes
from rules.errors import Refusal

Cells = list[tuple[str, Any]]
"""A character's cells, as pairs of a heading and a value."""

_NOTHING = ("", "-", "–", "—", "n/a", "#n/a", "na", "null")
_TICKS = {"✓": True, "✔": True, "✅": True, "☑": True, "[x]": True, "☐": False, "[ ]": False}
_SECRET_WORDS = {"secret": True, "hidden": True, "private": True, "gm": True, "gm only": True}
_SECRET_WORDS |= {"public": False, "visible": False, "all": False, "players": False}
_LONGEST_NUMBER = 40
_OR_RENAME = 'Write yes or no. If the column holds secret text, head it "GM notes".'


class Roster:
    def __init__(self, placer: Placer) -> None:
        self.report = placer.report
        self.fields = Fields(placer.state.new_character(), placer.state)
        self._placer = placer
        self._crew: list[tuple[str, Cells]] = []

    def place(self, file: str, name: str, cells: Cells, group: Group) -> None:
        self.report.spend(Work.CELLS, len(cells))
        name = self.report.public_text(file, "a name", name)
        where = f"{file}, {name}" if name else file
        if not group.holds_characters:
            self.report.leave_out(where, "it is not listed as a character.")
            return
        if has_a_mark(name):
            hint = 'Take it out of the name, and write yes in a column headed "Secret".'
            raise Refusal(f"{clipped(where, 300)}: that name may be marked as a secret.", hint)
        secret, npc = group.secret, group.npc
        rest: Cells = []
        for heading, value in cells:
            text = as_text(value)
            if not text:
                # Under "Visible", an empty cell is a box that was not ticked.
                secret |= hides_when(heading) is False and "visibility" not in heading.lower()
            elif (hides := _secrecy(where, heading, text, self.fields)) is not None:
                secret |= hides
                npc |= hides and group_headed(f"{heading} {text}").npc
            elif (field := self.fields.headed(heading)) and field.name == "npc":
                npc |= _yes_or_no(where, heading, text)
            else:
                rest.append((heading, value))
        if name.lower() != CREW:
            edits = self._edits(file, where, self.fields, rest, taken={"name"})
            self._placer.add(where, name, edits, npc=npc, secret=secret)
        elif secret:
            self.report.leave_out(where, "it is marked secret, and the crew's sheet is public.")
        else:
            self._crew.append((file, rest))

    def finish(self) -> None:
        """The crew's rows go last, since one may name a character."""
        state = self._placer.state
        for file, cells in self._crew:
            where = f"{file}, {CREW}"
            edits = self._edits(file, where, Fields(state.crew, state), cells, taken=set())
            self._placer.change(where, CREW, edits, later=True)

    def _edits(
        self, file: str, where: str, fields: Fields, cells: Cells, taken: set[str]
    ) -> Iterator[Edit]:
        for heading, value in cells:
            field, shown = fields.headed(heading), clipped(heading, 80)
            if field is None:
                self.report.leave_out(file, _why_no_field(shown))
            elif field.name in taken:
                self.report.leave_out(file, f'"{shown}" is given twice, and the first is taken.')
            elif edits := list(self._field_edits(where, field, value)):
                taken.add(field.name)
                yield from edits

    def _field_edits(self, where: str, field: Field, value: Any) -> Iterator[Edit]:
        is_list = isinstance(value, list) and isinstance(field, Contents)
        for item in value if is_list else [value]:
            text = self.report.public_text(where, field.name, as_text(item))
            if isinstance(field, Number):
                text = "" if text.lower() in _NOTHING else _plain_number(text)
            elif isinstance(field, Contents) and not is_list:
                text = text.replace("\n", ";")
            if text:
                yield Edit(field.name, text, "+=" if is_list else "=")


def as_text(value: Any) -> str:
    if isinstance(value, dict | list):
        return ", ".join(map(as_text, value.values() if isinstance(value, dict) else value))
    return {True: "yes", False: "no"}[value] if isinstance(value, bool) else str(value).strip()


def _why_no_field(heading: str) -> str:
    if is_for_the_gm(heading):
        return f'"{heading}" is for the GM only, so it is left out.'
    return f'there is no field called "{heading}".' if heading else "a column has no heading."


def _secrecy(where: str, heading: str, text: str, fields: Fields) -> bool | None:
    """Whether the cell makes the character secret. None if the cell is not about secrecy."""
    hiding_answer, field = hides_when(heading), fields.headed(heading)
    if hiding_answer is None:
        is_a_box = field is None and may_hide(heading) is not None
        if is_a_box and (answer := _answer(text)) is not None:
            return answer == may_hide(heading)
        if not has_a_mark(text) or is_for_the_gm(heading):
            return None
        if field is None or field.name in ("status", "npc"):
            return True
        what = f'{clipped(heading, 80)} has "{clipped(text, 80)}", which may mark a secret'
        hint = 'Write yes in a column headed "Secret", or move that text under "GM notes".'
        raise Refusal(f"{clipped(where, 300)}: {what}.", hint)
    if text.lower() in _SECRET_WORDS:
        return _SECRET_WORDS[text.lower()]
    is_prose = hiding_answer and _answer(text) is None
    if is_prose and set(words_of(heading)) <= {"gm", "mc", "dm", "only", "secrets", "spoilers"}:
        return None  # The cell is a GM's note, and will be left out.
    return _yes_or_no(where, heading, text) == hiding_answer


def _answer(text: str) -> bool | None:
    if text.lower() in _NOTHING:
        return False
    return _TICKS.get(text.lower().rstrip("\ufe0f"), is_yes(re.sub(r"[.,]0+$", "", text[:20])))


def _yes_or_no(where: str, heading: str, text: str) -> bool:
    """Read a yes or no, or refuse the file, so that an unclear secret never comes in as public."""
    answer = _answer(text)
    if answer is None:
        hint = _OR_RENAME if is_for_the_gm(heading) else "Write yes or no."
        what = f'{clipped(heading, 80)} cannot be "{clipped(text, 80)}"'
        raise Refusal(f"{clipped(where, 300)}: {what}.", hint)
    return answer


def _plain_number(shown: str) -> str:
    """Normalise a whole number as a spreadsheet shows it: 2.0, '-1, (1), 1,200, 1.2E+03.

    A track may also be written as `show` has it: 2/7.
    """
    if len(shown) > _LONGEST_NUMBER:
        return clipped(shown, _LONGEST_NUMBER)
    text = unicodedata.normalize("NFKC", shown).removeprefix("'")
    text = re.sub(r"^\((.+)\)$", r"-\1", text)
    if (track := re.fullmatch(r"([0-9]{1,2}) ?/ ?([0-9]{1,2})", text)) and int(track[1]) <= int(
        track[2]
    ):
        return track[1]
    if re.fullmatch(r"[+-]?[0-9](\.[0-9]+)?[eE]\+?[0-9]{1,2}", text):
        text = f"{float(text):.2f}"
    text = re.sub(r"[.,]0{1,2}$", "", text)
    # "2.000" could be two or two thousand, so it is left to be listed.
    if re.fullmatch(r"[+-]?[0-9]{1,3}([,. '][0-9]{3})+", text) and not re.search(
        r"^\d+[.,]000$", text
    ):
        return re.sub(r"[,. ']", "", text)
    return text if is_number(text) else shown
