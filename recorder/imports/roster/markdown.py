"""A roster in the tables of a Markdown page."""

import re
from collections.abc import Iterator

from recorder.imports.report import Work
from recorder.imports.roster.cells import Roster
from recorder.imports.roster.delimited import no_name_column, within_width
from recorder.imports.roster.grids import Row, place_grid, upright
from recorder.imports.roster.headings import Group, group_titled, is_for_the_gm

_RULE = re.compile(r"^(?=[^|\n]*+\|)(?=[^-\n]*+-)[-|: \t]++$", re.MULTILINE)
_HEADING = re.compile(r"(#{1,6})\s(.*)")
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
    for number, line in enumerate([*text.split("\n"), ""], 1):
        heading = _HEADING.match(line)
        if "|" in line and not heading:
            rows.append(Row(f"line {number}", _cells(line, f"{file}, line {number}")))
            continue
        if rows:
            yield sections[-1][1], rows
            rows = []
        if heading:
            level, title = len(heading[1]), heading[2]
            sections = [section for section in sections if section[0] < level]
            # A page's own title is a name. Below it, any heading that mentions the GM hides.
            group = group_titled(title) or Group(secret=level > 1 and is_for_the_gm(title))
            sections.append((level, group.within(sections[-1][1])))


def _cells(line: str, where: str) -> list[str]:
    line = line.lstrip("> \t").rstrip().removeprefix("|")
    if line.endswith("|") and not line.endswith("\\|"):
        line = line[:-1]
    return [cell and _plain(cell) for cell in within_width(_BAR.split(line), where)]


def _plain(cell: str) -> str:
    cell = _LINK.sub(r"\1", _WIKI_LINK.sub(r"\1", cell.replace("\\|", "|")))
    return _ESCAPE.sub(r"\1", _EMPHASIS.sub(r"\2", cell))
