"""The row under the line being typed."""

from recorder.app.preview import Forbidden, Pool, Usage, preview
from recorder.text.blocks import Span
from rules.core.state import AnyState


def preview_items(line: str, state: AnyState) -> list[Span]:
    """The most useful first."""
    match preview(line, state):
        case Pool(makeup, stakes, chances):
            odds = [f"{chance:.0%} {word}" for word, chance in chances]
            return [Span(makeup, "strong"), *map(Span, stakes), *(Span(o, "quiet") for o in odds)]
        case Forbidden(message):
            return [Span(message, "mixed")]
        case Usage(text):
            return [Span(text, "quiet")]
    return []
