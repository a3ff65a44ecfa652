"""The corrections."""

from typing import Annotated

from recorder.app.commands.options import Cascade, DryRun
from recorder.app.commands_table import GRAMMAR
from recorder.app.correcting import corrector_for
from recorder.app.outcome import Outcome
from recorder.app.recording import outcome_of
from recorder.app.request import Request
from recorder.campaign.parsed_line import LineParser
from recorder.language.command import command
from recorder.language.dice_words import is_count
from recorder.language.kinds import ENTRY, LINE_OF_PLAY, Message
from recorder.language.parameters import argument, switch
from recorder.language.understanding import parser_of
from recorder.language.words import Word, as_line, without_program
from rules.errors import NotUnderstood, Refusal
from rules.wording import only_if

_NUMBER = argument(ENTRY, "An entry's number, from `log`.")

Number = Annotated[int, _NUMBER]
MaybeNumber = Annotated[int | None, _NUMBER]
InnerLine = Annotated[list[Word], argument(LINE_OF_PLAY, "A line of play.")]
Secret = Annotated[bool, switch("--secret", "As if the line had it.")]
Force = Annotated[bool, switch("--force", "As if the line had it.")]


def _flags(secret: bool, force: bool) -> list[Word]:
    return [*only_if(secret, Word("--secret")), *only_if(force, Word("--force"))]


def _parser_of(line: list[Word], secret: bool, force: bool) -> LineParser:
    return parser_of(GRAMMAR, [*without_program(line), *_flags(secret, force)])


@command("undo", "undo 23", "undo 2 --cascade --dry-run")
def undo(
    request: Request,
    number: MaybeNumber = None,
    cascade: Cascade = False,
    dry_run: DryRun = False,
    message: Message = "",
) -> Outcome:
    """Strike an entry, however old. Bare, the latest; repeat it to walk back."""
    corrector = corrector_for(request, message, cascade=cascade, dry_run=dry_run)
    return outcome_of(request.campaign, corrector.undo(number))


@command("redo", "redo 23")
def redo(
    request: Request,
    number: MaybeNumber = None,
    cascade: Cascade = False,
    dry_run: DryRun = False,
    message: Message = "",
) -> Outcome:
    """Restore a struck entry. Bare, the one struck last."""
    corrector = corrector_for(request, message, cascade=cascade, dry_run=dry_run)
    return outcome_of(request.campaign, corrector.redo(number))


@command("amend 17 kira hack 2 6 --clock vault", "amend 17 6 2", "amend --dry-run 23 stress dex +3")
def amend(
    request: Request,
    number: Number,
    line: InnerLine,
    cascade: Cascade = False,
    dry_run: DryRun = False,
    message: Message = "",
    secret: Secret = False,
    force: Force = False,
) -> Outcome:
    """Put another line in an entry's place. With no dice, it keeps the old ones.

    Words that are no line, such as dice or a story alone, are added as `also` adds them.
    """
    corrector = corrector_for(request, message, cascade=cascade, dry_run=dry_run)
    try:
        receipt = corrector.amend(number, _parser_of(line, secret, force))
    except (NotUnderstood, Refusal) as problem:
        from recorder.app.additions import add_words_if_they_fit

        if outcome := add_words_if_they_fit(corrector, [*line, *_flags(secret, force)], number):
            return outcome
        raise problem from None
    outcome = outcome_of(request.campaign, receipt)
    if all(map(is_count, line)) and not dry_run:  # The first of them has named a Guard 1.
        instead = [f"undo {receipt.entry.number}", f"also --on {number} {as_line(line)}"]
        outcome.warn_of_slip(f'"{line[0].text}" was taken for a name. For new dice,', instead)
    return outcome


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
    return outcome_of(request.campaign, corrector.insert(number, _parser_of(line, secret, force)))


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
