"""A page's running foot, for browsers, which cannot take it from the text as WeasyPrint does."""

import re
from html import unescape

_FOOT = re.compile(r'\sdata-foot="([^"]*)"')
_LONGEST = 400


def foot_in(html: str) -> str:
    found = _FOOT.search(html)
    return " ".join(unescape(found[1]).split())[:_LONGEST] if found else ""


def foot_css(foot: str, page_name: str = "") -> str:
    """Put it before the other styles. A browser drops their `string(foot)`, and this stands."""
    escaped = "".join(
        char if char.isalnum() or char == " " else f"\\{ord(char):06x} " for char in foot
    )
    return f'@page {page_name}{{@bottom-left{{content:"{escaped}"}}}}'
