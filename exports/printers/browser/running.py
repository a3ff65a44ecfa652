"""Running a browser once: with no window, no network, a profile of its own and a time limit."""

import os
import signal
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path

from exports.printers.support import CannotPrint

_SECONDS = 40.0
_SECONDS_PER_MEGABYTE = 10.0
_SECONDS_AFTER_ITS_EXIT = 10.0
"""Edge may hand the work to a new process, and end."""
_SECONDS_TO_CLOSE = 3.0
_SECONDS_BETWEEN_LOOKS = 0.05
_LONGEST_DETAIL = 200

_FLAGS = (
    *("--headless", "--disable-gpu", "--no-first-run", "--no-default-browser-check"),
    *("--no-pdf-header-footer", "--generate-pdf-document-outline"),
    # Block all host name lookups, and any proxy that could make them instead.
    *("--host-resolver-rules=MAP * ~NOTFOUND", "--no-proxy-server", "--disable-quic"),
    *("--disable-background-networking", "--disable-component-update", "--disable-sync"),
    *("--disable-extensions", "--disable-breakpad", "--password-store=basic"),
    *("--use-mock-keychain", "--do-not-de-elevate", "--edge-skip-compat-layer-relaunch"),
)


class TookTooLong(CannotPrint):
    """The browser timed out. No other browser is tried, since it would be no quicker."""


def printed_by(browser: Path, html: bytes) -> bytes:
    try:
        with tempfile.TemporaryDirectory(
            prefix="crewlog-", dir=_folder_open_to(browser), ignore_cleanup_errors=True
        ) as folder:
            return _run(browser, html, Path(folder))
    except OSError as error:
        raise CannotPrint(f"{browser} could not be run: {error.strerror}.") from None


def _folder_open_to(browser: Path) -> Path | None:
    """Ubuntu's Chromium is a snap, which cannot see the usual temporary folder."""
    if not browser.is_relative_to("/snap"):
        return None
    folder = Path.home() / "snap" / browser.name / "common"
    folder.mkdir(parents=True, exist_ok=True)
    return folder


def _run(browser: Path, html: bytes, folder: Path) -> bytes:
    page, pdf, log = folder / "page.html", folder / "page.pdf", folder / "log.txt"
    page.write_bytes(html)
    command = [str(browser), *_FLAGS, f"--user-data-dir={folder / 'profile'}"]
    if sys.platform != "win32" and os.geteuid() == 0:
        command.append("--no-sandbox")  # Chromium does not start as root otherwise.
    seconds = _SECONDS + _SECONDS_PER_MEGABYTE * len(html) / 2**20
    with log.open("wb") as errors:
        process = subprocess.Popen(
            [*command, f"--print-to-pdf={pdf}", page.as_uri()],
            stdin=subprocess.DEVNULL,
            stdout=errors,
            stderr=errors,
            # Keep the browser's crash reports and settings out of the user's own folder.
            env=os.environ | {"XDG_CONFIG_HOME": str(folder)},
            start_new_session=True,
        )
    try:
        if content := _wait_for(pdf, process, seconds):
            with suppress(subprocess.TimeoutExpired):
                process.wait(_SECONDS_TO_CLOSE)
            return content
        if process.poll() is None:
            raise TookTooLong(f"{browser} took over {seconds:.0f} seconds, and was stopped.")
    finally:
        _stop(process)
    last_words = log.read_text("utf-8", "replace").strip().rpartition("\n")[2][-_LONGEST_DETAIL:]
    raise CannotPrint(f"{browser} made no PDF ({last_words or f'status {process.returncode}'}).")


def _wait_for(pdf: Path, process: "subprocess.Popen[bytes]", seconds: float) -> bytes | None:
    """The file is watched and not the process, since some browsers never end after printing."""
    deadline = time.monotonic() + seconds
    while time.monotonic() < deadline:
        status = process.poll()
        with suppress(OSError):
            if (content := pdf.read_bytes()).rstrip().endswith(b"%%EOF"):
                return content
        if status is not None:
            if status or sys.platform != "win32":
                break
            deadline = min(deadline, time.monotonic() + _SECONDS_AFTER_ITS_EXIT)
        time.sleep(_SECONDS_BETWEEN_LOOKS)
    return None


def _stop(process: "subprocess.Popen[bytes]") -> None:
    """End the browser, and the child processes that it has started."""
    with suppress(OSError):
        if sys.platform != "win32":
            os.killpg(process.pid, signal.SIGKILL)
        elif process.poll() is None:
            taskkill = Path(os.environ.get("SYSTEMROOT", "C:/Windows"), "System32", "taskkill.exe")
            subprocess.run([taskkill, "/F", "/T", "/PID", str(process.pid)], capture_output=True)
    process.kill()
    process.wait()
