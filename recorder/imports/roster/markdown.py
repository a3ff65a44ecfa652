"""A roster in the tables of a Markdown page."""

import re
from collections.abc import Iterator
from itertools import pairwise

from recorder.imports.report import Work
from recorder.imports.roster.cells import Roster
from recorder.imports.roster.delimited import no_name_column, within_width
from recorder.imports.roster.grids import Row, place_grid, upright
from recorder.imports.roster.headings import Group, group_headed, group_titled

_RULE = re.compile(r"^(?=[^|\n]*+\|)(?=[^-\n]*+-)[-|: \t]++$", re.MULTILINE)
_HEADING = re.compile(r"(#{1,6})\s(.*)")
_UNDERLINE = re.compile(r"(?:(=)=*+|-++)\s*")
# A line that stands for a heading: all in bold, ending in a colon, a fold's summary or a callout.
_CAPTION = re.compile(r"[*_].*[*_]:?|.*:|.*<summary>.*|>\s*\[!.*")
_CAPTION_LEVEL = 7
_LONGEST_CAPTION = 200
# Comments, as HTML and Obsidian write them.
_COMMENT = re.compile(r"<!--.*?(?:-->|\Z)|%%.*?(?:%%|\Z)", re.DOTALL)
_BAR = re.compile(r"(?<!\\)\|")
_WIKI_LINK = re.compile(r"\[\[(?:[^\[\]|]*+\|)?([^\[\]]++)\]\]")
_LINK = re.compile(r"!?\[([^\[\]]*+)\]\([^()]*+\)")
_EMPHASIS = re.compile(r"(?<![\w\\*])(\*{1,3}|_{1,3}|`)(?=\S)([^*_`]++)(?<=\S)\1(?!\w)")
_ESCAPE = re.compile(r"\\([!-/:-@\[-`{-~])")


def is_markdown(text: str) -> bool:
    """Whether it has the rule that goes under a table's header, below a line with a bar."""
    rule = _RULE.search(text)
    return bool(rule and "|" in text[: rule.start()].rstrip().rpartition("\n")[2])


def place_markdown(roster: Roster, text: str, file: str) -> None:
    if _COMMENT.search(text):
        roster.report.leave_out(file, "its comments are left out.")
        text = _COMMENT.sub(lambda comment: "\n" * comment[0].count("\n"), text)
    roster.report.spend(Work.CELLS, text.count("|"))
    has_roster = False
    for group, rows in _tables(text, file):
        roster.report.spend(Work.ROWS)
        if grid := upright(roster, rows):
            has_roster = True
            place_grid(roster, file, grid, group)
        else:
            roster.report.leave_out(f"{file}, {rows[0].where}", "its table has no Name column.")
    if not has_roster:
        raise no_name_column(file)


def _tables(text: str, file: str) -> Iterator[tuple[Group, list[Row]]]:
    """Each run of lines with bars, and what the headings over it say of it."""
    sections = [(0, Group())]
    rows: list[Row] = []
    for number, (line, below) in enumerate(pairwise([*text.split("\n"), "", ""]), 1):
        if "|" in line and not _HEADING.match(line):
            rows.append(Row(f"line {number}", _cells(line, f"{file}, line {number}")))
            continue
        if rows:
            yield sections[-1][1], rows
            rows = []
        if heading := _heading(line, below):
            level, group = heading
            # A caption may be a part of the secret one above it, so only a heading ends that.
            if level < _CAPTION_LEVEL or not sections[-1][1].secret or group == Group():
                sections = [section for section in sections if section[0] < level]
            sections.append((level, group.within(sections[-1][1])))


def _heading(line: str, below: str) -> tuple[int, Group] | None:
    """Its level and what it says, if the line is a heading or a caption."""
    if marked := _HEADING.match(line):
        level, title = len(marked[1]), marked[2]
    elif not (title := line.strip()) or len(title) > _LONGEST_CAPTION:
        return None
    elif underline := _UNDERLINE.fullmatch(below):
        level = 1 if underline[1] else 2
    elif group_titled(title) or (_CAPTION.fullmatch(title) and group_headed(title) != Group()):
        level = _CAPTION_LEVEL
    else:
        return None
    # A page's own title is a name. Below it, any heading that mentions the GM hides.
    return level, group_headed(title) if level > 1 else group_titled(title) or Group()


def _cells(line: str, where: str) -> list[str]:
    line = line.lstrip("> \t").rstrip().removeprefix("|")
    if line.endswith("|") and not line.endswith("\\|"):
        line = line[:-1]
    return [cell and _plain(cell) for cell in within_width(_BAR.split(line), where)]


def _plain(cell: str) -> str:
    cell = _LINK.sub(r"\1", _WIKI_LINK.sub(r"\1", cell.replace("\\|", "|")))
    return _ESCAPE.sub(r"\1", _EMPHASIS.sub(r"\2", cell))
