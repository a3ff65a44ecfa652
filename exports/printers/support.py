"""Whether this machine can load WeasyPrint, and what to install if it cannot."""

import io
import os
import sys
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from importlib import import_module

from rules.errors import Problem

PANGO = {
    "Debian, Ubuntu": "sudo apt install libpango-1.0-0 libpangoft2-1.0-0 libharfbuzz-subset0",
    "Fedora": "sudo dnf install pango",
    "Arch": "sudo pacman -S pango",
    "macOS": "brew install pango",
    "Windows": "install MSYS2, then in its shell: pacman -S mingw-w64-ucrt-x86_64-pango"
    ", and set WEASYPRINT_DLL_DIRECTORIES to C:\\msys64\\ucrt64\\bin",
}
FONTS = {
    "Debian, Ubuntu": "sudo apt install fonts-noto-core fonts-noto-cjk",
    "Fedora": "sudo dnf install google-noto-sans-cjk-fonts 'google-noto-sans-*-fonts'",
    "Arch": "sudo pacman -S noto-fonts noto-fonts-cjk",
    "macOS": "brew install --cask font-noto-sans-cjk (or the font that a warning names)",
    "Windows": "Settings, System, Optional features: add the script's supplemental fonts",
}
_SYSTEM: str = sys.platform
_SYSTEMS = {"darwin": ("macOS",), "win32": ("Windows",)}
_LINUX = ("Debian, Ubuntu", "Fedora", "Arch")

_MAC_LIBRARY_PATH = "DYLD_FALLBACK_LIBRARY_PATH"
_MAC_LIBRARIES = ("/opt/homebrew/lib", "/usr/local/lib", "/opt/local/lib", "/usr/lib")
"""The library folders of Homebrew (Apple Silicon, then Intel), MacPorts and the system."""
_LONGEST_DETAIL = 300


class CannotPrint(Problem):
    """One printer is missing or has failed, and the next may be tried."""


class NoPango(CannotPrint):
    def __init__(self, error: Exception) -> None:
        super().__init__("WeasyPrint could not load the Pango library.")
        self.loader_said = " ".join(str(error).partition("Additionally")[0].split())[
            :_LONGEST_DETAIL
        ]


def for_this_system(commands: Mapping[str, str]) -> dict[str, str]:
    return {system: commands[system] for system in _SYSTEMS.get(_SYSTEM, _LINUX)}


def require_pango() -> None:
    """Call this before importing `exports.printers.weasy`."""
    try:
        # WeasyPrint prints advice of its own when the library is missing.
        with (
            redirect_stdout(io.StringIO()),
            redirect_stderr(io.StringIO()),
            _library_search(),
        ):
            import_module("weasyprint")
    # An outdated library raises AttributeError.
    except (OSError, ImportError, AttributeError) as error:
        raise NoPango(error) from None


@contextmanager
def _library_search() -> Iterator[None]:
    """On a Mac, a Python that is not Homebrew's own does not look in Homebrew's folder."""
    path = os.environ.get(_MAC_LIBRARY_PATH)
    if _SYSTEM == "darwin":
        os.environ[_MAC_LIBRARY_PATH] = ":".join(filter(None, (path, *_MAC_LIBRARIES)))
    try:
        yield
    finally:
        os.environ.pop(_MAC_LIBRARY_PATH, None)
        if path is not None:
            os.environ[_MAC_LIBRARY_PATH] = path
