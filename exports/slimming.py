"""Making laid-out pages small, so that a whole book of them fits in memory.

WeasyPrint keeps a style of its own for every box, and that is three quarters of a page's weight.
Once a page is laid out its styles are only read, so the equal ones can be the same object.
"""

import gc
from typing import Any


def slim(part: Any) -> None:
    """After this the part can be bound, but not laid out again."""
    styles = _Styles()
    waiting = [page._page_box for page in part.pages]
    while waiting:
        box = getattr(placed := waiting.pop(), "_box", placed)
        box.style = styles.shared(box.style)
        waiting += box.all_children()
        # A drawing holds on to the whole layout's table of styles, and needs none of it.
        if context := getattr(getattr(box, "replacement", None), "_context", None):
            context.style_for = None
    gc.collect()


class _Styles:
    def __init__(self) -> None:
        self._alike: dict[tuple[Any, ...], list[Any]] = {}
        self._seen: dict[int, tuple[Any, Any]] = {}
        """By id. The style is kept beside its stand-in, so that its id is not used again."""

    def shared(self, style: Any) -> Any:
        """A style works out what it lacks from its parent and its rules: those must match."""
        if style is None:
            return None
        if id(style) not in self._seen:
            parent = style.parent_style = self.shared(style.parent_style)
            rules = getattr(style, "cascaded", {})
            key = (type(style), id(parent), len(style), *((k, id(v[0])) for k, v in rules.items()))
            alike = self._alike.setdefault(key, [])
            same = next((other for other in alike if other == style), None)
            if same is None:
                alike.append(same := style)
            self._seen[id(style)] = style, same
        return self._seen[id(style)][1]
