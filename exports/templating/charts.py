"""A number through time: one small chart for each character, so that none needs a legend."""

from collections.abc import Sequence
from math import cos, sin, tau

from markupsafe import Markup

from exports.templating.drawings import INK, circle, outline, solid, svg

_EDGE = 5.0
_LABEL = 'font-size="2.6" font-family="IBM Plex Sans, sans-serif" fill="currentColor"'
_BARS = "▁▂▃▄▅▆▇█"


def chart(
    values: Sequence[int],
    top: int,
    marks: Sequence[Sequence[int]],
    label: str,
    width: float = 92,
    height: float = 13,
    *,
    colour: str,
) -> Markup:
    """A line of steps from 0 to `top`. A mark is an index and the number to write under it."""
    step = (width - _EDGE - 0.5) / len(values)
    floor = height + 1.5

    def y(value: int) -> str:
        return f"{floor - height * value / max(top, 1):.2f}"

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
    """A chart in block characters. Each shows the highest value of its stretch."""
    length = min(length, len(values))
    cuts = [len(values) * n // length for n in range(length + 1)]
    peaks = (max(values[cuts[n] : cuts[n + 1]]) for n in range(length))
    return "".join(_BARS[-(-peak * (len(_BARS) - 1) // max(top, peak, 1))] for peak in peaks)


def bar(counts: dict[str, int], most: int, label: str, width: float = 92, *, colour: str) -> Markup:
    """Parts of a whole, from white to solid, on a scale where `most` fills the width."""
    body, x = "", 0.2
    for index, number in enumerate(counts.values()):
        length = (width - 0.4) * number / max(most, 1)
        shade = f'fill="{colour}" fill-opacity="{(index / max(1, len(counts) - 1)) ** 1.4:.2f}"'
        edge = 'stroke="currentColor" stroke-width="0.2"'
        if number:
            body += f'<path d="M{x:.2f} .2h{length:.2f}v3.6H{x:.2f}Z" {shade} {edge}/>'
        x += length
    alt = ", ".join(f"{number} {name}" for name, number in counts.items())
    return svg("bar", (width, 4), f"{label}: {alt}", body, color=INK)


def orbits(sessions: Sequence[Sequence[int]], side: float = 150, *, colour: str) -> Markup:
    """The cover's picture: a ring for each session, with a star for each roll, sized 0 to 3."""
    middle, rings, stars = side / 2, "", dict.fromkeys(range(4), "")
    gap = (middle - 14) / max(len(sessions), 1)
    scale = min(1.0, gap / 5, 40 / max([1, *map(len, sessions)]))
    for number, rolls in enumerate(sessions or [()], 1):
        radius = 10 + gap * number
        rings += circle(middle, middle, radius)
        for index, rank in enumerate(rolls):
            angle = tau * (index / len(rolls) + number * 0.382)
            x, y = middle + radius * sin(angle), middle - radius * cos(angle)
            stars[rank] += circle(x, y, (0.8, 1.1, 1.9, 3.2)[rank] * scale)
    body = outline(rings, 0.15) + solid(circle(middle, middle, 5))
    if stars[0]:
        body += f'<path d="{stars[0]}" fill="#fff" stroke="currentColor" stroke-width="0.2"/>'
    body += solid(stars[1])
    if best := stars[2] + stars[3]:
        body += f'<path d="{best}" fill="{colour}"/>'
    return svg("orbits", (side, side), "The campaign's rolls, as stars on rings", body, color=INK)
