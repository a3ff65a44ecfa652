"""Making laid-out pages small, so that a whole book of them fits in memory.

WeasyPrint keeps a style of its own for every box, and that is three quarters of a page's weight.
Once a page is laid out its styles are only read, so the equal ones can be the same object.
"""

import gc
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any


@contextmanager
def slimming() -> Iterator[Callable[[Any], None]]:
    """Yields a function that shrinks a part. A shrunk part is good only for binding."""

    def slim(part: Any) -> None:
        _share_styles(part)
        # Freeze the surviving objects, or every later collection would scan the whole book.
        gc.collect()
        gc.freeze()

    try:
        yield slim
    finally:
        gc.unfreeze()


def _share_styles(part: Any) -> None:
    styles, part._html = _Styles(), None
    waiting = [page._page_box for page in part.pages]
    while waiting:
        box = getattr(placed := waiting.pop(), "_box", placed)
        box.style = styles.shared(box.style)
        waiting += box.all_children()
        # A drawing keeps the whole layout context alive, and needs none of these parts of it.
        if context := getattr(getattr(box, "replacement", None), "_context", None):
            vars(context).update(style_for=None, target_collector=None, page_maker=None)


class _Styles:
    def __init__(self) -> None:
        self._alike: dict[tuple[Any, ...], list[Any]] = {}
        self._seen: dict[int, tuple[Any, Any]] = {}
        """Each style and its shared copy, by `id()`.

        Holding the style stops its id being reused.
        """

    def shared(self, style: Any) -> Any:
        """The shared copy of a style.

        Parent and rules must match too, since a style derives missing values from them.
        """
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
