"""The commands that correct the log: undo, redo, amend, insert, refit and accept."""

from collections.abc import Sequence
from typing import Annotated

from recorder.app.commands.options import Cascade, DryRun
from recorder.app.commands_table import parser_of
from recorder.app.correcting import corrector_for, pointing_into
from recorder.app.entry_spans import ENTRIES
from recorder.app.outcome import Outcome, Request
from recorder.app.recording import outcome_of
from recorder.language.command import command
from recorder.language.kinds import ENTRY, LINE_OF_PLAY, Message
from recorder.language.parameters import argument, switch
from recorder.language.scan import AnyScan
from recorder.language.words import Word, as_line, without_program
from rules.wording import only_if

_NUMBER = argument(ENTRY, "An entry's number, from `log`.")

Number = Annotated[int, _NUMBER]
MaybeNumber = Annotated[int | None, _NUMBER]
Several = Annotated[tuple[int | range, ...], argument(ENTRIES, "Several: 36 38, or 36-40.")]
InnerLine = Annotated[Sequence[Word], argument(LINE_OF_PLAY, "A line of play.")]
Secret = Annotated[bool, switch("--secret", "As if the line had it.")]
Force = Annotated[bool, switch("--force", "As if the line had it.")]


def _named(number: int | None, more: tuple[int | range, ...]) -> tuple[int | range, ...]:
    return more if number is None else (number, *more)


def _with_flags(line: Sequence[Word], secret: bool, force: bool) -> list[Word]:
    flags = (*only_if(secret, Word("--secret")), *only_if(force, Word("--force")))
    return [*without_program(list(line)), *flags]


@command("undo", "undo 23", "undo 36-40", "undo 2 --cascade --dry-run", seat="player")
def undo(
    request: Request,
    number: MaybeNumber = None,
    more: Several = (),
    cascade: Cascade = False,
    dry_run: DryRun = False,
    message: Message = "",
) -> Outcome:
    """Strike entries, however old. Bare, the latest; repeat it to walk back.

    `merge --undo` takes back a whole merge.
    """
    corrector = corrector_for(request, message, cascade=cascade, dry_run=dry_run)
    return outcome_of(request.campaign, corrector.undo(*_named(number, more)))


@undo.checks
def _check_is_an_entry(scan: AnyScan) -> None:
    """Refuse a line such as `oops 4`, whose number could be an entry or a corrected die."""
    verb, numbers = scan.verb, scan.filled.get("number") or scan.filled.get("more")
    if verb and numbers and scan.words.end_of(verb.start, "apology") == verb.end:
        at, rest = numbers[0].start, scan.line.cut(numbers[0].start, len(scan.tokens))
        scan.either(
            at, "That could be an entry to strike, or a change.", f"also {rest}", f"undo {rest}"
        )


@command("redo", "redo 23", "redo 36-40")
def redo(
    request: Request,
    number: MaybeNumber = None,
    more: Several = (),
    cascade: Cascade = False,
    dry_run: DryRun = False,
    message: Message = "",
) -> Outcome:
    """Restore struck entries. Bare, all that the last `undo` struck."""
    corrector = corrector_for(request, message, cascade=cascade, dry_run=dry_run)
    return outcome_of(request.campaign, corrector.redo(*_named(number, more)))


@command(
    "amend 17 dex",
    "amend 17 6 2",
    "amend 17 kira hack 2 6 --clock vault",
    "amend --dry-run 23 stress dex +3",
)
def amend(
    request: Request,
    number: MaybeNumber = None,
    line: InnerLine = (),
    cascade: Cascade = False,
    dry_run: DryRun = False,
    message: Message = "",
    secret: Secret = False,
    force: Force = False,
) -> Outcome:
    """Change what the words name in an entry, and keep the rest of it. With no N, your latest.

    `no push` takes something off. A whole line takes the entry's place, and keeps only its dice.
    """
    from recorder.app.patching.amending import amend_with

    corrector = corrector_for(request, message, cascade=cascade, dry_run=dry_run)
    words = _with_flags(line, secret, force)
    with request.campaign.writing():
        if number is None:
            number = corrector.latest_line_id(lambda n: f"amend {n} {as_line(words)}")
        receipt = amend_with(corrector, number, words)
    return outcome_of(request.campaign, receipt)


@amend.checks
def _check_has_words(scan: AnyScan) -> None:
    """Require a line of play, and an entry's number unless the verb is `amend` itself.

    A synonym such as `fix` may only be the start of a sentence.
    """
    if not (scan.filled.get("number") or scan.is_long_form):
        scan.refuse(scan.verb.end if scan.verb else 0, "The entry is missing.")
    if not scan.filled.get("line"):
        scan.refuse(len(scan.tokens), "The line of play is missing.")


@command("insert 16 stress dex +2", "insert 40 note They left the hatch open.")
def insert(
    request: Request,
    number: Number,
    line: InnerLine,
    dry_run: DryRun = False,
    cascade: Cascade = False,
    message: Message = "",
    secret: Secret = False,
    force: Force = False,
) -> Outcome:
    """Put a forgotten line into the story, just after an entry."""
    corrector = corrector_for(request, message, cascade=cascade, dry_run=dry_run)
    words = _with_flags(line, secret, force)
    with pointing_into(request.line, words):
        return outcome_of(request.campaign, corrector.insert(number, parser_of(words)))


@command("refit 31")
def refit(
    request: Request,
    number: Number,
    cascade: Cascade = False,
    dry_run: DryRun = False,
    message: Message = "",
) -> Outcome:
    """Settle a finding by deciding the entry again, with the same dice."""
    corrector = corrector_for(request, message, cascade=cascade, dry_run=dry_run)
    return outcome_of(request.campaign, corrector.refit(number))


@command('accept 25 -m "We played it, so it stands"')
def accept(
    request: Request, number: Number, dry_run: DryRun = False, message: Message = ""
) -> Outcome:
    """Settle a finding by letting the entry stand as it was played."""
    corrector = corrector_for(request, message, dry_run=dry_run)
    return outcome_of(request.campaign, corrector.accept(number))
