"""How the GM asks for the page, and the links and QR code that they get back."""

from collections.abc import Iterator

from msgspec import Struct

from recorder.cli.terminal import Span, Terminal

_BLOCKS = " ▄▀█"
_QUIET_ZONE = 2


class Settings(Struct, frozen=True):
    port: int | None = None
    lan: bool = False
    new_link: bool = False


class Invitation(Struct, frozen=True):
    here: str
    in_the_room: tuple[str, ...] = ()
    """A link for each of the machine's addresses, the likeliest first."""


def say_invitation(out: Terminal, invitation: Invitation) -> None:
    if not invitation.in_the_room:
        out.say("The players' page is at ", Span(invitation.here, "strong"))
        out.say(Span("Only this machine can open it; --lan lets phones in.", "quiet"))
        return
    link, *others = invitation.in_the_room
    for row in _qr_code(out, link):
        out.write(f"{row}\n")
    out.say("The players' page is at ", Span(link, "strong"))
    for other in others:
        out.say(Span(f"or, on another network, {other}", "quiet"))
    out.say(Span(f"or, on this machine, {invitation.here}", "quiet"))


def _qr_code(out: Terminal, link: str) -> Iterator[str]:
    """Light modules are drawn, for a dark terminal. With colour, that holds on a light one too."""
    import segno

    code = segno.make_qr(link, error="l")
    light = [[not dark for dark in row] for row in code.matrix_iter(border=_QUIET_ZONE)]
    if out.shown(_BLOCKS) == _BLOCKS:
        pairs = zip(light[::2], [*light[1::2], [True] * len(light)], strict=True)
        rows = ["".join(_BLOCKS[2 * a + b] for a, b in zip(*pair, strict=True)) for pair in pairs]
    elif out.colour:
        rows = ["".join("\x1b[107m  " if on else "\x1b[40m  " for on in row) for row in light]
    else:
        rows = ["".join("##" if on else "  " for on in row) for row in light]
    yield from (f"\x1b[97;40m{row}\x1b[0m" if out.colour else row for row in rows)
