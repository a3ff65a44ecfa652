"""The corrections."""

from typing import Annotated

from recorder.campaign.corrections import Corrector
from recorder.campaign.parsed_line import LineParser, Respell
from recorder.cli.command import Note, argument, option, tool
from recorder.cli.desk import Desk
from recorder.cli.flags import Sorted
from recorder.cli.grammar import reader_of
from recorder.cli.line import entry_number
from recorder.cli.spelling import flag_words, line_of
from recorder.cli.words import Word, as_line, without_program
from recorder.store.entries import Entry
from rules.core.state import AnyState
from rules.errors import Refusal

Number = Annotated[str, argument("N", "An entry's number, from `log`.")]
MaybeNumber = Annotated[str | None, argument("[N]", "An entry's number, from `log`.")]
InnerLine = Annotated[list[str], argument("LINE...", "A line of play.")]
Cascade = Annotated[bool, option("--cascade", "Also strike the entries that depend on it.")]
DryRun = Annotated[bool, option("--dry-run", "Show what would change, and record nothing.")]
Secret = Annotated[bool, option("--secret", "As if the line had it.")]
Force = Annotated[bool, option("--force", "As if the line had it.")]


def corrector(desk: Desk, message: str, cascade: bool, dry_run: bool) -> Corrector:
    desk.campaign.present()
    if desk.campaign.log.newly_replaced:
        raise Refusal(
            "The campaign has just been replaced, so its entries may not be the ones you mean.",
            "Look at `log`, and type the line again if it is still right.",
        )
    return Corrector(desk.campaign, desk.line, message, cascade, dry_run)


def respelled(fixer: Corrector, added: Sorted) -> Respell:
    """A line that read a file cannot be spelled afresh, so the added flags follow its text."""

    def respell(entry: Entry, state: AnyState) -> str:
        if line := line_of(entry, fixer.campaign.log.codec.intent(entry), state):
            return line
        said = entry.said if entry.secret else entry.said.replace(" --secret", "")
        return f"{said} {as_line(flag_words(added.flags))}".rstrip()

    return respell


def _inner_line(desk: Desk, secret: bool, force: bool) -> LineParser:
    flags = [Word("--secret")] * secret + [Word("--force")] * force
    return reader_of(without_program(desk.inner_line) + flags)


@tool("undo", "undo 23", "undo 2 --cascade --dry-run")
def undo(
    desk: Desk,
    number: MaybeNumber = None,
    cascade: Cascade = False,
    dry_run: DryRun = False,
    message: Note = "",
) -> None:
    """Strike an entry, however old. Bare, the latest; repeat it to walk back."""
    target = None if number is None else entry_number(number)
    desk.answer(corrector(desk, message, cascade, dry_run).undo(target))


@tool("redo", "redo 23")
def redo(
    desk: Desk,
    number: MaybeNumber = None,
    cascade: Cascade = False,
    dry_run: DryRun = False,
    message: Note = "",
) -> None:
    """Restore a struck entry. Bare, the one struck last."""
    target = None if number is None else entry_number(number)
    desk.answer(corrector(desk, message, cascade, dry_run).redo(target))


@tool("amend 17 kira hack 2 6 --clock vault", "amend --dry-run 23 stress dex +3", line_from=1)
def amend(
    desk: Desk,
    number: Number,
    line: InnerLine,
    cascade: Cascade = False,
    dry_run: DryRun = False,
    message: Note = "",
    secret: Secret = False,
    force: Force = False,
) -> None:
    """Put another line in an entry's place. With no dice, it keeps the old ones."""
    read = _inner_line(desk, secret, force)
    desk.answer(corrector(desk, message, cascade, dry_run).amend(entry_number(number), read))


@tool("insert 16 stress dex +2", "insert 40 note They left the hatch open.", line_from=1)
def insert(
    desk: Desk,
    number: Number,
    line: InnerLine,
    dry_run: DryRun = False,
    cascade: Cascade = False,
    message: Note = "",
    secret: Secret = False,
    force: Force = False,
) -> None:
    """Put a forgotten line into the story, just after an entry."""
    read = _inner_line(desk, secret, force)
    desk.answer(corrector(desk, message, cascade, dry_run).insert(entry_number(number), read))


@tool("refit 31")
def refit(
    desk: Desk,
    number: Number,
    cascade: Cascade = False,
    dry_run: DryRun = False,
    message: Note = "",
) -> None:
    """Settle a finding by deciding the entry again, with the same dice."""
    desk.answer(corrector(desk, message, cascade, dry_run).refit(entry_number(number)))


@tool('accept 25 -m "We played it, so it stands"')
def accept(desk: Desk, number: Number, dry_run: DryRun = False, message: Note = "") -> None:
    """Settle a finding by letting the entry stand as it was played."""
    desk.answer(corrector(desk, message, False, dry_run).accept(entry_number(number)))
