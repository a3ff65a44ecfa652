"""How many columns text takes on a screen."""

from exports.text.direction import balanced

_FIRST_COMBINING = "\u0300"
_OWN_MARKS = frozenset("→■□●○−–—…›↵─│✓“”‘’")


def width_of(text: str) -> int:
    # Most answers have only Latin letters and our own marks, and wcwidth is slow to import.
    if text.isascii() or all(char < _FIRST_COMBINING or char in _OWN_MARKS for char in text):
        return len(text)
    from wcwidth import wcswidth

    width: int = wcswidth(text)
    return width if width >= 0 else len(text)  # wcswidth gives -1 for a control character.


def padded(text: str, width: int) -> str:
    return text + " " * (width - width_of(text))


def clipped(text: str, width: int, mark: str = "…") -> str:
    if width_of(text) <= width:
        return text
    text = text[: 2 * width]
    while text and width_of(text + mark) > width:
        text = text[:-1]
    return balanced(text.rstrip())[0] + mark
