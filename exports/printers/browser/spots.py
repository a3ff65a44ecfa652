"""Where a browser has put the elements that become form fields.

A browser's PDF says where each link is. So each of those elements is covered with a link, and is
given a second one, an em square, that shows its type's size and whether its text is centred.
"""

import re
from collections.abc import Iterator, Sequence
from xml.etree.ElementTree import Element, SubElement

from pypdf import PdfReader

from exports.forms.fields import SPOT_SCHEME, Rectangle, Spot, is_marked

CSS = (
    ":where([data-field],[data-ring]){position:relative}"
    ".spot{position:absolute;inset:0}.spot.em{inset:auto;width:1em;height:1em}"
)

_LINK = re.compile(rf"{SPOT_SCHEME}(box|em)/([0-9]{{1,9}})")
_POINTS_OF_PADDING = 4


class Spotter:
    def __init__(self, parts: Sequence[Element]) -> None:
        self._marked = [
            (index, element)
            for index, part in enumerate(parts)
            for element in part.iter()
            if is_marked(element)
        ]
        for number, (_, element) in enumerate(self._marked):
            _add_links(element, number)

    def spots_in(self, pdf: PdfReader) -> Iterator[Spot]:
        links = sorted(_links_in(pdf), key=lambda link: link[1])
        ems = {number: area for kind, number, _, area in links if kind == "em"}
        for kind, number, page, area in links:
            if kind == "box" and number < len(self._marked):
                index, element = self._marked[number]
                left, _, right, _ = ems.get(number, area)
                centred = left - area[0] > _POINTS_OF_PADDING
                yield Spot(element, index, page, area, right - left, centred)


def _add_links(element: Element, number: int) -> None:
    box, em = ({"href": f"{SPOT_SCHEME}{kind}/{number}"} for kind in ("box", "em"))
    if element.tag == "svg":
        whole = {"width": "100%", "height": "100%", "fill": "none"}
        SubElement(SubElement(element, "a", box), "rect", whole)
        return
    first = Element("a", em | {"class": "spot em", "aria-hidden": "true"})
    first.tail, element.text = element.text, None
    element.insert(0, first)
    SubElement(element, "a", box | {"class": "spot", "aria-hidden": "true"})


def _links_in(pdf: PdfReader) -> Iterator[tuple[str, int, int, Rectangle]]:
    for number, page in enumerate(pdf.pages):
        for link in (annotation.get_object() for annotation in page.annotations or ()):
            if "/A" in link and (found := _LINK.fullmatch(link["/A"].get("/URI", ""))):
                left, bottom, right, top = map(float, link["/Rect"])
                yield found[1], int(found[2]), number, (left, bottom, right, top)
