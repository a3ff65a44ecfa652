"""Checking that this machine can print."""

from recorder.app.outcome import Outcome
from recorder.app.request import Request
from recorder.language.command import file_command


@file_command("doctor")
def doctor(request: Request) -> Outcome:
    """Say which printer makes PDFs here, try it, and say what to install if none can."""
    from recorder.app.checkup import check_up

    found = check_up()
    return Outcome([found], check_failed=not found.ok)
