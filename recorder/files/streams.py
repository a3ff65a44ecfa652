"""The standard streams: what is at their other end, and in which encoding."""

import errno
import io
import os
import stat
import sys
from contextlib import suppress
from typing import TextIO


def use_utf8() -> None:
    """Use UTF-8 and LF for pipes and files.

    On Windows, Python would use CR LF and a code page that lacks most letters.
    """
    encoding = None if _is_encoding_chosen() else "utf-8"
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper) and not is_terminal(stream):
            stream.reconfigure(encoding=encoding, errors=stream.errors, newline="\n")


def is_terminal(file: TextIO) -> bool:
    if sys.platform == "win32" and file.isatty() and _has_descriptor(file):
        from recorder.files.windows_console import is_console

        return is_console(file)
    return file.isatty()


def takes_escape_codes(terminal: TextIO) -> bool:
    if sys.platform == "win32" and _has_descriptor(terminal):
        from recorder.files.windows_console import turn_on_escape_codes

        return turn_on_escape_codes(terminal)
    return True


def may_be_misread(file: TextIO) -> bool:
    """Whether UTF-8 may be garbled.

    PowerShell and `more` read a pipe in the console's code page.
    """
    if sys.platform == "win32" and _has_descriptor(file) and not _is_encoding_chosen():
        from recorder.files.windows_console import has_an_old_code_page

        return has_an_old_code_page() and stat.S_ISFIFO(os.fstat(file.fileno()).st_mode)
    return False


def is_closed_pipe(error: OSError) -> bool:
    """Whether the error came from a closed pipe. Windows reports that as an invalid argument."""
    is_invalid = error.errno == errno.EINVAL and error.filename is None
    return isinstance(error, BrokenPipeError) or (sys.platform == "win32" and is_invalid)


def _has_descriptor(file: TextIO) -> bool:
    with suppress(OSError, ValueError):  # The stream is in memory, or closed.
        return file.fileno() >= 0
    return False


def _is_encoding_chosen() -> bool:
    return bool(os.environ.get("PYTHONIOENCODING", "").partition(":")[0])
