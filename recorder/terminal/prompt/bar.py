"""Laying out the rows around the line, for whatever room the terminal has."""

from collections.abc import Iterable, Sequence

from recorder.games.engines import engine_of
from recorder.games.offers import Offer
from recorder.text.blocks import Span
from recorder.text.formatter import Formatter
from recorder.text.sheet_rows import track
from recorder.text.widths import clipped, width_of
from rules.core.state import AnyState, Clock

Row = list[Span]
MOST_OPTIONS = 9
_BETWEEN = " · "
_SHORT_NAME = 12
_ROOMY = 12


class Layout:
    """Lays out the rows. All text passes through the formatter's `shown`, which makes it safe."""

    def __init__(self, formatter: Formatter, columns: int, lines: int) -> None:
        self._shown = formatter.shown
        self.width = max(10, columns - 1)
        self.most_rows = max(1, min(4, lines // 6))
        self.read_back_rows = 2 if lines >= _ROOMY else 1
        self.most_offer_rows = max(1, lines // 2 - 1)

    def status(self, state: AnyState) -> list[Row]:
        """The rows of the bar.

        To fit, clocks lose their boxes and then the ends of their names, before any is left out.
        """
        gauges = [[span] for span in engine_of(state).prompting().gauges(state)]
        clocks = state.clocks.values()
        top = self._flow(gauges)
        for detail, most in ((2, 2), (1, 2), (1, self.most_rows), (0, self.most_rows)):
            dials = [[self._dial(clock, detail)] for clock in clocks]
            for rows in (top + self._flow(dials), self._flow(gauges + dials)):
                if len(rows) <= min(most, self.most_rows):
                    return rows
        return self._cut(rows, self.most_rows)

    def offer(self, offer: Offer) -> list[Row]:
        options = [
            [Span(f"{number} ", "strong"), Span(option.label)]
            for number, option in enumerate(offer.options[:MOST_OPTIONS], offer.first_key)
        ]
        rows = self._flow([[Span(f"{offer.title}:", "notice")], *options], "  ")
        questions = [self._fitted([Span(question)]) for question in offer.questions]
        has_room = len(questions) + len(rows) <= self.most_offer_rows
        return self._cut([*questions, *rows] if has_room else rows, self.most_offer_rows)

    def read_back(self, parts: Sequence[Span]) -> list[Row]:
        """The read-back, always in the same number of rows so that the bar does not jump."""
        most, rule = self.read_back_rows, [Span(self._shown("─" * self.width), "quiet")]
        rows = self._cut(self._flow([part] for part in parts), most)
        return [*rows, *[[Span(" ")], rule][len(rows) - most :]] if len(rows) < most else rows

    def line(self, items: Sequence[Span]) -> Row:
        """As many of the items as fit on one row."""
        return next(iter(self._flow([item] for item in items)), [])

    def _dial(self, clock: Clock, detail: int) -> Span:
        name = clock.name if detail else clipped(clock.name, _SHORT_NAME)
        ticks = track(clock.ticks, clock.size) if detail == 2 else f"{clock.ticks}/{clock.size}"
        name = f"({name})" if clock.visibility == "secret" else name
        return Span(f"{name} {ticks}", "bad" if clock.full else "")

    def _cut(self, rows: list[Row], most: int) -> list[Row]:
        if len(rows) <= most:
            return rows
        last, more = rows[most - 1], Span(self._shown(" …"), "quiet")
        while _width([*last, more]) > self.width:
            end = last.pop()
            last += [Span(end.text[:-1], end.style)] if end.text[1:] else []
        return [*rows[: most - 1], [*last, more]]

    def _flow(self, items: Iterable[Row], between: str = _BETWEEN) -> list[Row]:
        gap = Span(self._shown(between), "quiet")
        rows: list[Row] = []
        for item in map(self._fitted, items):
            if rows and _width([*rows[-1], gap, *item]) <= self.width:
                rows[-1] += [gap, *item]
            else:
                rows.append(item)
        return rows

    def _fitted(self, item: Row) -> Row:
        *head, last = (Span(self._shown(span.text), span.style) for span in item)
        text = clipped(last.text, self.width - _width(head), self._shown("…"))
        return [*head, Span(text, last.style)]


def _width(row: Row) -> int:
    return sum(width_of(span.text) for span in row)
