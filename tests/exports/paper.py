"""Printing through the command line, and reading back what is on the pages."""

import io
import os
import re
from functools import cached_property
from itertools import combinations
from unittest.mock import patch

from pypdf import PdfReader

from exports.printers.browser.finding import installed_browsers
from exports.printers.support import CannotPrint, require_pango
from tests.needs import lacking
from tests.table import Table

MM = 96 / 25.4


def require(what, check):
    try:
        check()
    except CannotPrint:
        lacking(what)


def table_of(folder, game, lines):
    table = Table(folder / f"{game}.crewlog", game)
    table.play(*lines)
    return table


def written(table, *words, ending):
    """The text of a recap that is not a PDF."""
    path = table.path.with_name(f"out{ending}")
    status, _, errors = table.shell(*words, "-o", path, "--force")
    assert (status, errors) == (0, "")
    return path.read_text("utf-8")


def squeezed(text):
    """Without spaces or case, which line breaks and small capitals change."""
    return re.sub(r"\s+", "", text).casefold()


class Pdf:
    """What any reader of the file can see."""

    def __init__(self, content):
        self.content = content
        self.pdf = PdfReader(io.BytesIO(content))
        self.pages = len(self.pdf.pages)

    @cached_property
    def texts(self):
        """Of each page, as selecting it in a viewer would give."""
        return [page.extract_text() for page in self.pdf.pages]

    def lacks(self, *wanted):
        text = squeezed("".join(self.texts))
        return [item for item in wanted if squeezed(item) not in text]

    @cached_property
    def bookmarks(self):
        def titles(outline):
            for item in outline:
                yield from titles(item) if isinstance(item, list) else [item.title]

        return list(titles(self.pdf.outline))

    @cached_property
    def alternatives(self):
        def of(node):
            node = node.get_object()
            if isinstance(node, dict):
                if node.get("/S") == "/Figure":
                    yield node.get("/Alt")
                for child in node.get("/K", ()):
                    yield from of(child)

        return list(of(self.pdf.root_object["/StructTreeRoot"]))

    @cached_property
    def fields(self):
        return {name: field["/V"] for name, field in self.pdf.get_fields().items()}


class PrintedByBrowser(Pdf):
    def __init__(self, table, *words):
        require("Chromium", installed_browsers)
        path = table.path.with_name("out.pdf")
        path.unlink(missing_ok=True)
        with patch.dict(os.environ, CREWLOG_PRINTER="browser"):
            status, self.answer, self.errors = table.shell(*words, "-o", path, "--force")
        assert status == 0 and path.exists(), self.errors
        super().__init__(path.read_bytes())


class Printed(Pdf):
    """By WeasyPrint, whose layout can be looked into."""

    def __init__(self, table, *words):
        require("Pango", require_pango)
        from exports.printers.weasy.printer import Printer

        path = table.path.with_name("out.pdf")
        with patch.object(Printer, "bind", autospec=True, side_effect=Printer.bind) as bind:
            status, self.answer, self.errors = table.shell(*words, "-o", path, "--force")
        assert status == 0, self.errors
        self.layout = [page for part in bind.call_args.args[1] for page in part.pages]
        self.drawn_by = bind.call_args.args[0].drawn_by
        super().__init__(path.read_bytes())

    def fullness(self, page):
        """How far down a page its text reaches, as a share of the room between its margins."""
        box = self.layout[page]._page_box
        return (max(mark[4] for mark in _marks(box.children[0])) - box.content_box_y()) / box.height

    def faults(self):
        """Whatever is within 10 mm of an edge, under 7 pt, or on top of something else."""
        found = []
        for page in self.layout:
            marks = list(_marks(page._page_box))
            for label, left, top, right, bottom, points in marks:
                edge = min(left, top, page.width - right, page.height - bottom) / MM
                if edge < 9.9:
                    found.append(f"{label} is {edge:.1f} mm from the edge")
                if points < 6.99:
                    found.append(f"{label} is {points:.1f} pt")
            for a, b in combinations(marks, 2):
                if min(a[3], b[3]) - max(a[1], b[1]) > 1 and min(a[4], b[4]) - max(a[2], b[2]) > 1:
                    found.append(f"{a[0]} overlaps {b[0]}")
        return found


def printed_by_any(table, *words):
    try:
        require_pango()
    except CannotPrint:
        return PrintedByBrowser(table, *words)
    return Printed(table, *words)


def _marks(box):
    from weasyprint.formatting_structure import boxes

    box = getattr(box, "_box", box)
    if isinstance(box, boxes.TextBox) and box.text.strip():
        size, left, base = box.style["font_size"], box.position_x, box.position_y + box.baseline
        yield repr(box.text), left, base - 0.7 * size, left + box.width, base, size * 0.75
    elif isinstance(box, boxes.ReplacedBox):
        left, top = box.content_box_x(), box.content_box_y()
        yield (
            f"a drawing ({box.element.get('class')})",
            left,
            top,
            left + box.width,
            top + box.height,
            7,
        )
    for child in box.all_children():
        yield from _marks(child)
