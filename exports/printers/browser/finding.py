"""The browsers on this machine that can print without a window."""

import os
import shutil
import sys
from collections.abc import Iterator
from pathlib import Path

from exports.printers.support import CannotPrint

BROWSER_VARIABLE = "CREWLOG_BROWSER"

_SYSTEM: str = sys.platform
_COMMANDS = (
    *("chromium", "chromium-browser", "google-chrome", "google-chrome-stable"),
    *("microsoft-edge", "microsoft-edge-stable", "msedge", "chrome"),
)
_WINDOWS_FOLDERS = ("PROGRAMFILES(X86)", "PROGRAMFILES", "PROGRAMW6432", "LOCALAPPDATA")
_WINDOWS_PROGRAMS = (
    "Microsoft/Edge/Application/msedge.exe",
    "Google/Chrome/Application/chrome.exe",
    "Chromium/Application/chrome.exe",
)
_MAC_PROGRAMS = ("Google Chrome", "Microsoft Edge", "Chromium")


def installed_browsers() -> list[Path]:
    """The browsers to try, in order. Raises CannotPrint if there is none."""
    if named := os.environ.get(BROWSER_VARIABLE):
        if program := shutil.which(named):
            return [Path(program)]
        raise CannotPrint(f"{BROWSER_VARIABLE} names {named}, which is not a program here.")
    found = {os.path.realpath(path): path for path in _candidates() if os.access(path, os.X_OK)}
    if not found:
        raise CannotPrint("No Edge, Chrome or Chromium was found.")
    return list(found.values())


def _candidates() -> Iterator[Path]:
    if _SYSTEM == "win32":
        folders = list(filter(None, map(os.environ.get, _WINDOWS_FOLDERS)))
        yield from (Path(folder, program) for program in _WINDOWS_PROGRAMS for folder in folders)
    elif _SYSTEM == "darwin":
        for name in _MAC_PROGRAMS:
            for folder in ("/Applications", os.path.expanduser("~/Applications")):  # noqa: PTH111
                yield Path(folder, f"{name}.app", "Contents", "MacOS", name)
    # Windows also looks in the current folder, which may have come from someone else.
    on_the_path = map(Path, filter(None, map(shutil.which, _COMMANDS)))
    yield from (path for path in on_the_path if path.is_absolute())
