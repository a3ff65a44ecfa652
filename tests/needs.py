"""What a test may need that not every machine has. Each `needs_` name is a pytest mark."""

import os
import shutil
import sys
import tempfile
from contextlib import redirect_stderr, redirect_stdout
from functools import cache
from importlib import import_module
from io import StringIO
from pathlib import Path

import pytest

ON_WINDOWS = sys.platform == "win32"


def lacking(what):
    """CI on Linux installs every system package, so there a test fails rather than skips."""
    is_complete = os.environ.get("CI") == "true" and sys.platform == "linux"
    (pytest.fail if is_complete else pytest.skip)(f"{what} is not installed")


def check_needs(test):
    """A need is looked for only when a test that has it is about to run."""
    for mark in test.iter_markers("needs"):
        if not mark.kwargs["is_met"]():
            lacking(mark.kwargs["what"])


def require(need):
    """Skip from inside a helper, so that each test that uses it need not be marked."""
    if need.args[0]:
        pytest.skip(need.kwargs["reason"])


def without_roots_powers():
    """What to put before a command, since root may write anywhere unless it gives that up."""
    is_root = sys.platform == "linux" and os.geteuid() == 0
    return ["setpriv", "--bounding-set=-dac_override"] if is_root else []


def needs_program(name):
    return pytest.mark.needs(what=name, is_met=lambda: shutil.which(name))


def needs_posix(what):
    """`what` finishes the sentence "Windows has no ..."."""
    return pytest.mark.skipif(ON_WINDOWS, reason=f"Windows has no {what}")


@cache
def _pango_loads():
    try:
        with redirect_stdout(StringIO()), redirect_stderr(StringIO()):
            import_module("weasyprint")
    except (OSError, ImportError):
        return False
    return True


def _can_make_symlinks():
    """Windows lets only some users make one. Wine 8 reports success, and makes nothing."""
    with tempfile.TemporaryDirectory() as folder:
        link = Path(folder, "link")
        try:
            link.symlink_to(folder)
        except OSError:
            return False
        return link.is_symlink()


needs_pango = pytest.mark.needs(what="Pango", is_met=_pango_loads)
needs_symlinks = pytest.mark.skipif(
    ON_WINDOWS and not _can_make_symlinks(), reason="Symbolic links cannot be made here"
)
needs_devices = needs_posix("/dev/zero")
needs_fifos = needs_posix("named pipes among its files")
needs_fork = needs_posix("fork")
needs_permissions = needs_posix("permission bits or groups")
needs_pty = needs_posix("pseudo-terminal that pexpect can drive")
needs_resource_limits = needs_posix("setrlimit")
needs_signals = needs_posix("signals that one process can send and another catch")
