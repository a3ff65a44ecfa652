"""Whether this machine can make PDFs, and what to install if it cannot."""

import io
import sys
from contextlib import redirect_stderr, redirect_stdout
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
_SYSTEMS = {"darwin": ("macOS",), "win32": ("Windows",)}
_LINUX = ("Debian, Ubuntu", "Fedora", "Arch")


class NoPango(Problem):
    def __init__(self) -> None:
        ways = "; ".join(f"{s}: {PANGO[s]}" for s in _SYSTEMS.get(sys.platform, _LINUX))
        super().__init__(
            "PDFs need the Pango library, which could not be loaded.",
            f"Install it. {ways}. A recap as .html or .md needs nothing more.",
        )


def require_pdf_support() -> None:
    """Call this before importing `exports.pdf`."""
    try:
        # WeasyPrint prints advice of its own when the library is missing.
        with redirect_stdout(io.StringIO()), redirect_stderr(io.StringIO()):
            import_module("weasyprint")
    except (OSError, ImportError):
        raise NoPango from None
