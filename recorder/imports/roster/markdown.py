"""A roster in the tables of a Markdown page."""

import re
from collections.abc import Iterator
from itertools import groupby, pairwise

from markdown_it import MarkdownIt
from markdown_it.rules_block.table import escapedSplit

from recorder.imports.report import Work
from recorder.imports.roster.cells import Roster
from recorder.imports.roster.delimited import no_name_column, within_width
from recorder.imports.roster.grids import Row, place_grid, upright
from recorder.imports.roster.headings import Group, group_headed, group_titled

_RULE = re.compile(r"^(?=[^|\n]*+\|)(?=[^-\n]*+-)[-|: \t]++$", re.MULTILINE)
# A line that stands for a heading: all in bold, ending in a colon, a fold's summary or a callout.
_CAPTION = re.compile(r"[*_].*[*_]:?|.*:|.*<summary>.*|>\s*\[!.*")
_CAPTION_LEVEL = 7
_LONGEST_CAPTION = 200
# Comments, as HTML and Obsidian write them.
_COMMENT = re.compile(r"<!--.*?(?:-->|\Z)|%%.*?(?:%%|\Z)", re.DOTALL)
_WIKI_LINK = re.compile(r"\[\[(?:[^\[\]|]*+\|)?([^\[\]]++)\]\]")
_HAS_MARKUP = re.compile(r"[*_`\[\\]")
_LONGEST_MARKED_UP = 5000
_WORK_OF_A_CELL = 3
# A table that was pasted with an indent or in a code fence is still a table. Tags are left as they
# are, since hidden text is looked for in every kind of file.
_MARKDOWN = MarkdownIt("commonmark").enable("table")
_MARKDOWN.disable(["code", "fence", "html_block", "reference", "inline"])
_INLINE = MarkdownIt("commonmark").disable(["entity", "autolink"])


def is_markdown(text: str) -> bool:
    """Whether the text has a Markdown table: a rule of dashes below a line with a bar."""
    rule = _RULE.search(text)
    return bool(rule and "|" in text[: rule.start()].rstrip().rpartition("\n")[2])


def place_markdown(roster: Roster, text: str, file: str) -> None:
    if _COMMENT.search(text):
        roster.report.leave_out(file, "its comments are left out.")
        text = _COMMENT.sub(lambda comment: "\n" * comment[0].count("\n"), text)
    roster.report.spend(Work.CELLS, _WORK_OF_A_CELL * text.count("|"))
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
    """Each table's rows, with the group that the headings above it give."""
    lines, sections = text.split("\n"), [(0, Group())]

    def open_section(level: int, group: Group) -> None:
        # A caption may belong to a secret section above it, so only a heading ends that section.
        if level < _CAPTION_LEVEL or not sections[-1][1].secret or group == Group():
            sections[:] = [section for section in sections if section[0] < level]
        sections.append((level, group.within(sections[-1][1])))

    for token, inner in pairwise(_MARKDOWN.parse(text)):
        first, end = token.map or (0, 0)
        if token.type == "heading_open":
            # The page's title may be any name. A lower heading that mentions the GM hides its
            # section.
            level, title = int(token.tag[1]), inner.content
            open_section(
                level, group_headed(title) if level > 1 else group_titled(title) or Group()
            )
        elif token.type in ("paragraph_open", "table_open"):
            # A caption may follow a table, and a row may follow a caption, with no blank line.
            numbered = enumerate(lines[first:end], first + 1)
            for has_bars, run in groupby(numbered, lambda line: "|" in line[1]):
                if has_bars:
                    yield sections[-1][1], [_row(line, number, file) for number, line in run]
                for caption in filter(None, (_caption(line) for _, line in run)):
                    open_section(_CAPTION_LEVEL, caption)


def _caption(line: str) -> Group | None:
    title = line.strip()
    is_titled = len(title) <= _LONGEST_CAPTION and (
        group_titled(title) or (_CAPTION.fullmatch(title) and group_headed(title) != Group())
    )
    return group_headed(title) if is_titled else None


def _row(line: str, number: int, file: str) -> Row:
    """Split a row from the raw line, since the parser drops any cells beyond the header's."""
    cells = escapedSplit(line.lstrip("> \t").rstrip().removeprefix("|"))
    cells = within_width(cells if cells[-1] else cells[:-1], f"{file}, line {number}")
    return Row(f"line {number}", list(map(_plain, cells)))


def _plain(cell: str) -> str:
    if len(cell) > _LONGEST_MARKED_UP or not _HAS_MARKUP.search(cell):
        return cell
    (line,) = _INLINE.parseInline(_WIKI_LINK.sub(r"\1", cell))
    return "".join(token.content for token in line.children or ())
