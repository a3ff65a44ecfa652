"""Calls to the Windows console API. Import this module only on Windows."""

import ctypes
import sys
from ctypes import wintypes
from functools import cache
from typing import Any, TextIO

_UTF8 = 65001
_PROCESSED_OUTPUT, _VIRTUAL_TERMINAL_PROCESSING = 0x1, 0x4


def is_console(file: TextIO) -> bool:
    """Whether the file is a real console. `isatty` is also true of NUL."""
    return _mode(file) is not None


def turn_on_escape_codes(file: TextIO) -> bool:
    """Ask the console to obey escape codes instead of printing them. Returns whether it will."""
    wanted = (_mode(file) or 0) | _PROCESSED_OUTPUT | _VIRTUAL_TERMINAL_PROCESSING
    return bool(_kernel().SetConsoleMode(_handle(file), wanted))


def has_an_old_code_page() -> bool:
    """Whether there is a console whose code page is not UTF-8."""
    return _kernel().GetConsoleOutputCP() not in (0, _UTF8)


def _mode(file: TextIO) -> int | None:
    mode = wintypes.DWORD()
    return mode.value if _kernel().GetConsoleMode(_handle(file), ctypes.pointer(mode)) else None


def _handle(file: TextIO) -> wintypes.HANDLE:
    if sys.platform != "win32":
        raise NotImplementedError
    import msvcrt

    return wintypes.HANDLE(msvcrt.get_osfhandle(file.fileno()))


@cache
def _kernel() -> Any:
    if sys.platform != "win32":
        raise NotImplementedError
    return ctypes.WinDLL("kernel32")
