"""Putting the files that a page asks for inside it, as `data:` addresses."""

import re
from base64 import b64encode
from urllib.parse import urljoin

from exports.printers.assets import read_asset
from exports.templating.folder import TemplateFolder
from exports.templating.rendering import CSS_COMMENT

_MOST_BYTES = 60_000_000
_MOST_FILES = 500
_ADDRESS = r"""(?:"([^"\n]{0,500})"|'([^'\n]{0,500})'|([^"'()\s;]{1,500}))"""
_REFERENCE = re.compile(
    rf"(@import)\s{{0,20}}(?:url\(\s{{0,20}})?{_ADDRESS}[^;]{{0,200}};"
    rf"|url\(\s{{0,20}}{_ADDRESS}\s{{0,20}}\)",
    re.IGNORECASE,
)


class Inliner:
    """Inlines a page's files. One that it misses never loads: the policy allows only `data:`."""

    def __init__(self, own: TemplateFolder | None) -> None:
        self.warnings: dict[str, None] = {}
        self._own = own
        self._bytes = self._files = 0
        self._importing: list[str] = []

    def address(self, written: str, base: str) -> str:
        if written.startswith(("data:", "#")):
            return written
        content, kind = self._read(written, base)
        return f"data:{kind};base64,{b64encode(content).decode()}"

    def css(self, text: str, base: str) -> str:
        def inlined(found: re.Match[str]) -> str:
            written = next(filter(None, found.groups()[1:]), "")
            if not written or written.startswith(("data:", "#")):
                return found[0]
            if found[1]:
                return self.imported(written, base)
            return f"url({self.address(written, base)})"

        return _REFERENCE.sub(inlined, CSS_COMMENT.sub("", text))

    def imported(self, written: str, base: str) -> str:
        """The text of a further style sheet. One that imports itself is read once."""
        text = self._read(written, base)[0].decode("utf-8-sig", "replace")
        if not text or (url := urljoin(base, written)) in self._importing:
            return ""
        self._importing.append(url)
        text = self.css(text, url)
        self._importing.pop()
        return text

    def _read(self, written: str, base: str) -> tuple[bytes, str]:
        self._files += 1
        try:
            if self._bytes > _MOST_BYTES or self._files > _MOST_FILES:
                raise ValueError("the templates ask for too many files")
            content, kind = read_asset(urljoin(base, written), self._own)
        except ValueError as error:
            if self._files <= _MOST_FILES + 1:
                self.warnings[f"{written} is left out: {str(error).rstrip('.')}."] = None
            return b"", ""
        self._bytes += len(content)
        return content, kind
