"""Showing the GM the page's links, and a QR code for the room."""

from collections.abc import Iterator

from recorder.terminal.console import Stream
from recorder.text.blocks import Span, Verbatim
from recorder.web.addresses import Links

_BLOCKS = " ▄▀█"
_QUIET_ZONE = 2


def say_links(out: Stream, links: Links) -> None:
    elsewhere = [link for link in (links.public, *links.in_the_room) if link]
    if not elsewhere:
        out.say("The players' page is at ", Span(links.here, "strong"))
        out.say(Span("Only this machine can open it; --lan lets phones in.", "quiet"))
        return
    link, *others = elsewhere
    say_code(out, link)
    out.say("The players' page is at ", Span(link, "strong"))
    for other in others:
        out.say(Span(f"or, on another network, {other}", "quiet"))
    out.say(Span(f"or, on this machine, {links.here}", "quiet"))


def say_code(out: Stream, link: str) -> None:
    out.show(Verbatim(f"{row}\n") for row in _qr_code(out, link))


def _qr_code(out: Stream, link: str) -> Iterator[str]:
    """A QR code's rows. Light modules are drawn, for a dark terminal; colour suits any terminal."""
    import segno

    code = segno.make_qr(link, error="l")
    light = [[not dark for dark in row] for row in code.matrix_iter(border=_QUIET_ZONE)]
    if out.formatter.shown(_BLOCKS) == _BLOCKS:
        pairs = zip(light[::2], [*light[1::2], [True] * len(light)], strict=True)
        rows = ["".join(_BLOCKS[2 * a + b] for a, b in zip(*pair, strict=True)) for pair in pairs]
    elif out.colour:
        rows = ["".join("\x1b[107m  " if on else "\x1b[40m  " for on in row) for row in light]
    else:
        rows = ["".join("##" if on else "  " for on in row) for row in light]
    yield from (f"\x1b[97;40m{row}\x1b[0m" if out.colour else row for row in rows)
