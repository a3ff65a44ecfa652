"""A number through time: one small chart for each character, so that none needs a legend."""

from collections.abc import Sequence

from markupsafe import Markup

from exports.drawings import INK, outline, svg

_HEIGHT = 13.0
_EDGE = 5.0
_LABEL = 'font-size="2.6" font-family="IBM Plex Sans, sans-serif" fill="currentColor"'
_BARS = "▁▂▃▄▅▆▇█"


def chart(
    values: Sequence[int],
    top: int,
    marks: Sequence[Sequence[int]],
    label: str,
    width: float = 92,
    *,
    colour: str,
) -> Markup:
    """A line of steps from 0 to `top`. A mark is an index and the number to write under it."""
    step = (width - _EDGE - 0.5) / len(values)
    floor = _HEIGHT + 1.5

    def y(value: int) -> str:
        return f"{floor - _HEIGHT * value / max(top, 1):.2f}"

    line = f"M{_EDGE} {y(values[0])}"
    for index in range(1, len(values)):
        if values[index] != values[index - 1]:
            line += f"H{_EDGE + index * step:.2f}V{y(values[index])}"
    line += f"H{width - 0.5}"

    ticks, numbers, free_from = "", "", 0.0
    for index, number in marks:
        x = _EDGE + index * step
        if free_from <= x < width - 3:
            ticks += f"M{x:.2f} 1.5V{floor + 3}"
            numbers += f'<text x="{x + 0.7:.2f}" y="{floor + 3}">{number}</text>'
            free_from = x + 5
    numbers += f'<text x="{_EDGE - 1.2}" y="2.5" text-anchor="end">{top}</text>'
    body = (
        f'<path d="{line}V{floor}H{_EDGE}Z" fill="{colour}" fill-opacity="0.14"/>'
        + outline(f"M{_EDGE} 1.5H{width - 0.5}{ticks}", 0.12, ' stroke-opacity="0.45"')
        + outline(f"M{_EDGE} {floor}H{width - 0.5}", 0.2)
        + f'<path d="{line}" fill="none" stroke="{colour}" stroke-width="0.55"/>'
        + f"<g {_LABEL}>{numbers}</g>"
    )
    alt = f"{label}: from {values[0]} to {values[-1]}, and {max(values)} at the most"
    return svg("chart", (width, floor + 3.6), alt, body, color=INK)


def sparkline(values: Sequence[int], top: int, length: int = 20) -> str:
    """The same in letters. Each stands for the highest value of its stretch."""
    length = min(length, len(values))
    cuts = [len(values) * n // length for n in range(length + 1)]
    peaks = (max(values[cuts[n] : cuts[n + 1]]) for n in range(length))
    return "".join(_BARS[-(-peak * (len(_BARS) - 1) // max(top, peak, 1))] for peak in peaks)
