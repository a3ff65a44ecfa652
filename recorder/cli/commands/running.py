"""Playing a file of lines, all or nothing."""

from collections.abc import Callable, Iterable
from contextlib import ExitStack
from typing import Annotated

from recorder.cli.command import argument, option, tool
from recorder.cli.commands.starting import save_new
from recorder.cli.desk import Desk
from recorder.files.text import TextFile, read_bytes
from recorder.imports.notes import lines_of, lines_of_play
from rules import limits
from rules.errors import Problem
from rules.wording import count

_LONGEST_QUOTE = 120
# A bullet, an indent or decomposed accents can make a line longer in the file than in play.
_LONGEST_LINE = 4 * limits.LINE_LENGTH


class _DryRunDone(Exception):
    """Raised to leave the transaction without committing it."""


@tool("run evening.txt", "run evening.txt --dry-run", alone=True)
def run(
    desk: Desk,
    file: Annotated[str, argument("FILE", "One line of play to a line; - is standard input.")],
    dry_run: Annotated[bool, option("--dry-run", "Show what it would do.")] = False,
) -> None:
    """Play a text file of lines: all of them, or none if one is refused."""
    notes = TextFile(read_bytes(file), file)
    _run_lines(desk, notes.lines(_LONGEST_LINE), notes.name, dry_run=dry_run)
    if notes.doubt:
        desk.warn(notes.doubt)


def run_text(desk: Desk, text: str, name: str, *, dry_run: bool = False) -> None:
    _run_lines(desk, lines_of(text), name, dry_run=dry_run)


def _run_lines(desk: Desk, lines: Iterable[str], name: str, *, dry_run: bool) -> None:
    deferred: dict[object, Callable[[], None]] = {}
    outer = desk.within
    desk.within, desk.deferred = "run", deferred
    recorded = status = 0
    is_new = False
    try:
        with desk.out.holding():
            try:
                with ExitStack() as transaction:
                    for index, (number, line) in enumerate(lines_of_play(lines, name)):
                        if index == 0 and not (is_new := _starts_a_campaign(line)):
                            transaction.enter_context(desk.campaign.writing())
                        recorded += _play(desk, line, f"{name}, line {number}")
                        status = max(status, desk.status)
                    if dry_run:
                        raise _DryRunDone
                if is_new:
                    save_new(desk)
            except _DryRunDone:
                deferred.clear()
    finally:
        desk.within, desk.deferred = outer, None
    entries = count(recorded, "entry", "entries")
    desk.out.say(f"Dry run: {entries} would be recorded." if dry_run else f"Recorded {entries}.")
    desk.status = status
    desk.recorded = bool(recorded) and not dry_run
    for work in deferred.values():
        work()


def _starts_a_campaign(line: str) -> bool:
    return line.lower().removeprefix("crewlog").split()[:1] == ["new"]


def _play(desk: Desk, line: str, where: str) -> bool:
    try:
        receipt = desk.do(line)
    except Problem as problem:
        shown = line if len(line) <= _LONGEST_QUOTE else f"{line[:_LONGEST_QUOTE]}…"
        problem.where = f"{where}: {shown}"
        raise
    return receipt is not None and not receipt.dry_run
