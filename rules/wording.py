"""Small helpers for sentences."""

from collections.abc import Iterable


def count(number: int, one: str, many: str = "") -> str:
    return f"{number} {one if abs(number) == 1 else many or one + 's'}"


def series(items: Iterable[object], joiner: str = "and") -> str:
    """As in "a, b and c"."""
    words = [str(item) for item in items]
    if len(words) < 2:
        return "".join(words)
    return f"{', '.join(words[:-1])} {joiner} {words[-1]}"


def quoted(text: str) -> str:
    """The text as one word of a line that can be typed back in."""
    if text and not any(char.isspace() or char in "\"'<>|&;()$`#*?!\\" for char in text):
        return text
    return f"'{text}'" if '"' in text else f'"{text}"'
