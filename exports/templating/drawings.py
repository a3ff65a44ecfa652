"""Dice, clocks, tracks and ratings as inline SVG, each with a text alternative.

Sizes are in millimetres. Everything is drawn in `currentColor`, so a screen's CSS can recolour
and resize it: the classes are `dice`, `clock`, `track` and `dots`.
"""

from collections.abc import Iterable, Sequence
from math import ceil, cos, sin, tau

from markupsafe import Markup, escape

from exports.text.typed_text import for_display

INK = "#1b1d21"
ACCENT = "#b03a16"

_DIE, _DICE_IN_A_ROW = 5.0, 4
_PIPS = {1: "e", 2: "cg", 3: "ceg", 4: "acgi", 5: "acegi", 6: "acdfgi"}
"""The positions of a face's pips, on a grid of a b c / d e f / g h i."""
_MOST_SPOKES = 24

Mark = tuple[float, float, float, bool]
"""The centre and the side of a spot that can be ticked, and whether it is."""


def svg(
    kind: str, size: tuple[float, float], alt: str, body: str, scale: float = 1, **attributes: str
) -> Markup:
    width, height = (f"{side:.2f}" for side in size)
    more = "".join(f' {k.replace("_", "-")}="{escape(v)}"' for k, v in attributes.items())
    return Markup(
        f'<svg class="{kind}" role="img"'
        f' width="{size[0] * scale:.2f}mm" height="{size[1] * scale:.2f}mm"'
        f' viewBox="0 0 {width} {height}"{more}>'
        f"<title>{escape(for_display(alt))}</title>{body}</svg>"
    )


def outline(path: str, width: float = 0.25, more: str = "") -> str:
    style = f'fill="none" stroke="currentColor" stroke-width="{width}"'
    return f'<path d="{path}" {style}{more}/>' if path else ""


def solid(path: str, more: str = "") -> str:
    return f'<path d="{path}" fill="currentColor"{more}/>' if path else ""


class Pen:
    """Draws tracks, clocks and dice.

    With `fillable`, marks are left out and their positions are noted, so that form fields can go
    there.
    """

    def __init__(self, accent: str = ACCENT, *, fillable: bool = False) -> None:
        self.accent = accent
        self.fillable = fillable

    def track(
        self, filled: int, size: int, label: str, side: float = 3.2, per_row: int = 12
    ) -> Markup:
        """A row of boxes. What does not fit in them follows as a number."""
        return self._marks("track", filled, size, label, side, per_row)

    def dots(self, filled: int, size: int, label: str, side: float = 2.9) -> Markup:
        return self._marks("dots", filled, size, label, side, 10)

    def clock(self, ticks: int, size: int, label: str, side: float = 16) -> Markup:
        """A size of 0 is a clock whose segments are not known: a broken ring."""
        middle = side / 2
        radius = middle - 0.3

        def at(segment: float, reach: float = 1) -> tuple[float, float]:
            angle = tau * segment / size
            return middle + reach * radius * sin(angle), middle - reach * radius * cos(angle)

        ring = circle(middle, middle, radius)
        if not size:
            body = outline(ring, 0.35, ' stroke-dasharray="1 1"')
            return svg("clock", (side, side), f"{label}: progress unknown", body, color=INK)
        fillable = self.fillable and size <= _MOST_SPOKES
        spokes = [f"M{middle} {middle}L{_xy(at(n))}" for n in range(size)]
        spokes = spokes if 1 < size <= _MOST_SPOKES else []
        body = ""
        if ticks and not fillable:
            arc = f"A{radius:.2f} {radius:.2f} 0 {int(ticks * 2 > size)} 1 {_xy(at(ticks))}"
            wedge = ring if ticks >= size else f"M{middle} {middle}L{_xy(at(0))}{arc}Z"
            body = f'<path class="ticks" d="{wedge}" fill="{self.accent}"/>'
        # Spokes between filled segments are white, so that they can be counted in grey too.
        inner = slice(0, 0) if fillable else slice(int(ticks < size), ticks)
        if spokes[inner]:
            gaps = "".join(spokes[inner])
            body += f'<path class="gaps" d="{gaps}" stroke="#fff" stroke-width="0.4"/>'
        del spokes[inner]
        body += outline("".join(spokes), 0.2) + outline(ring, 0.45)
        spot = min(radius * 0.45, radius * 3 / size)
        marks = [(*at(n + 0.5, 0.65), spot, n < ticks) for n in range(size) if fillable]
        alt = f"{label}: {ticks} of {size}"
        return svg("clock", (side, side), alt, body, 1, color=INK, **_form(label, marks))

    def dice(
        self, faces: Sequence[int], kept: Sequence[int] = (), plain: bool = False, scale: float = 1
    ) -> Markup:
        """`kept` are the indexes of the dice that count, drawn solid. `plain` dice are not d6."""
        dark = light = dark_pips = light_pips = numbers = ""
        for index, face in enumerate(faces):
            row, column = divmod(index, _DICE_IN_A_ROW)
            x, y = (_DIE / 2 + 0.2 + place * (_DIE + 1) for place in (column, row))
            pips = "" if plain else _pips(x, y, face)
            if not pips:
                numbers += (
                    f'<text x="{x}" y="{y + 1}" font-size="2.9" font-family="IBM Plex Sans,'
                    f' sans-serif" text-anchor="middle" fill="currentColor" stroke="none">'
                    f"{face}</text>"
                )
            if index in kept and pips:
                dark, light_pips = dark + _die(x, y), light_pips + pips
            else:
                light, dark_pips = light + _die(x, y), dark_pips + pips
        # A recap has hundreds of these, so each path says only how it differs from the whole.
        paths = {
            'fill="none" stroke-width=".3"': light,
            'fill="currentColor" stroke-width=".3"': dark,
            "": dark_pips,
            'class="gaps" stroke="#fff"': light_pips,
        }
        body = "".join(f'<path d="{d}" {style}/>' for style, d in paths.items() if d) + numbers
        counts = min(len(faces), _DICE_IN_A_ROW), ceil(len(faces) / _DICE_IN_A_ROW)
        width, height = (count * (_DIE + 1) - 0.6 for count in counts)
        alt = ", ".join(f"{face} kept" if n in kept else str(face) for n, face in enumerate(faces))
        pen = {"color": INK, "stroke": "currentColor", "stroke_linecap": "round"}
        return (
            svg("dice", (width, height), f"Dice: {alt}", body, scale, **pen) if faces else Markup()
        )

    def _marks(
        self, kind: str, filled: int, size: int, label: str, side: float, per_row: int
    ) -> Markup:
        field = f' data-field="{escape(label)}, more"' if self.fillable else ""
        more = f' <b class="excess"{field}>+{filled - size}</b>'
        excess = Markup(more if filled > size else "")
        if size <= 0:
            return excess
        pitch, edge = side + 0.75, side / 2 + 0.15

        def across(column: int) -> float:
            """A long row is in fives, to be counted at a glance."""
            return column * pitch + (column // 5 * 0.9 if min(size, per_row) > 12 else 0)

        inset = 1 if kind == "dots" else 0.7
        marks = [
            (edge + across(n % per_row), edge + n // per_row * pitch, side * inset, n < filled)
            for n in range(size)
        ]
        shape = circle if kind == "dots" else _box
        body = outline("".join(shape(x, y, side / 2) for x, y, _, _ in marks))
        if not self.fillable:
            body += solid("".join(shape(x, y, mark / 2) for x, y, mark, on in marks if on))
        width = across(min(size, per_row) - 1) + pitch - 0.45
        height = ceil(size / per_row) * pitch - 0.45
        alt = f"{label}: {filled} of {size}"
        form = _form(label, marks if self.fillable else ())
        return svg(kind, (width, height), alt, body, 1, color=INK, **form) + excess


def _form(label: str, marks: Iterable[Mark]) -> dict[str, str]:
    places = ";".join(f"{x:.2f} {y:.2f} {side:.2f} {on:d}" for x, y, side, on in marks)
    return {"data_name": label, "data_marks": places} if places else {}


def _xy(point: tuple[float, float]) -> str:
    return f"{point[0]:.2f} {point[1]:.2f}"


def _box(x: float, y: float, half: float) -> str:
    """A square with one corner cut off, like a filing card."""
    side, cut = 2 * half, min(half / 2.5, 0.9)
    start = _xy((x - half, y - half))
    return f"M{start}h{side - cut:.2f}l{cut:.2f} {cut:.2f}v{side - cut:.2f}h{-side:.2f}Z"


def circle(x: float, y: float, radius: float) -> str:
    r = round(radius, 2)
    return f"M{_xy((x - r, y))}a{r} {r} 0 0 1 {2 * r} 0a{r} {r} 0 0 1 {-2 * r} 0Z"


def _die(x: float, y: float) -> str:
    start = _xy((x - _DIE / 2 + 0.6, y - _DIE / 2))
    return f"M{start}h3.8l.6 .6v3.8l-.6 .6h-3.8l-.6 -.6v-3.8Z"


def _pips(x: float, y: float, face: int) -> str:
    """A face's pips, as round-ended strokes of no length, which draw much faster than circles."""
    places = (divmod(ord(letter) - ord("a"), 3) for letter in _PIPS.get(face, ""))
    return "".join(f"M{_xy((x + (c - 1) * 1.3, y + (r - 1) * 1.35))}h.01" for r, c in places)
