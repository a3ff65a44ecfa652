"""Playing a file of lines, all or nothing."""

import re
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from typing import Annotated

from recorder.cli.command import argument, option, tool
from recorder.cli.commands.starting import save_new
from recorder.cli.desk import Desk
from recorder.textfiles import label_of, read_text
from rules.errors import Problem
from rules.wording import count

# A list's bullets and numbers, as a word processor or a notes app leaves them.
_BULLET = re.compile(r"\s*(?:[•◦▪▫‣⁃·●○■\uf0b7]\s*|(?:[-*+–—]|[0-9]{1,4}[.)])\s+)(?:\[[ xX]\]\s+)?")
_LONGEST_QUOTE = 120


class _DryRunDone(Exception):
    """Raised to leave the transaction without committing it."""


@tool("run evening.txt", "run evening.txt --dry-run", alone=True)
def run(
    desk: Desk,
    file: Annotated[str, argument("FILE", "One line of play to a line; - is standard input.")],
    dry_run: Annotated[bool, option("--dry-run", "Show what it would do.")] = False,
) -> None:
    """Play a text file of lines: all of them, or none if one is refused."""
    run_text(desk, read_text(file), label_of(file), dry_run=dry_run)


def run_text(desk: Desk, text: str, name: str, *, dry_run: bool = False) -> None:
    deferred: dict[object, Callable[[], None]] = {}
    outer = desk.within
    desk.within, desk.deferred = "run", deferred
    recorded = status = 0
    is_new = False
    try:
        with desk.out.holding():
            try:
                with ExitStack() as transaction:
                    for index, (number, line) in enumerate(_lines(text)):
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


def _lines(text: str) -> Iterator[tuple[int, str]]:
    for number, line in enumerate(text.split("\n"), 1):
        bullet = _BULLET.match(line)
        line = (line[bullet.end() :] if bullet else line).strip().lstrip("\ufeff\u200b")
        if line and not line.startswith("#"):
            yield number, line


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
