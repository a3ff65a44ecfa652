"""Adding to a line without typing it again."""

from typing import Annotated

from recorder.app.additions import add_to, fitted_to, just_corrected, latest_that_fits
from recorder.app.commands.options import Cascade, DryRun
from recorder.app.correcting import corrector_for
from recorder.app.outcome import Outcome
from recorder.app.recording import outcome_of
from recorder.app.request import Request
from recorder.language.command import command
from recorder.language.kinds import ADDED_WORDS, ENTRY
from recorder.language.parameters import argument, option
from recorder.language.words import Word, as_line


@command("also assist dex 5", "also armor", "also clock vault", 'also --on 31 -m "The lock gives"')
def also(
    request: Request,
    added: Annotated[
        list[Word], argument(ADDED_WORDS, "Flags, dice, or words that replace others.")
    ],
    on: Annotated[
        int | None, option("--on", ENTRY, "This entry, not the latest that fits.")
    ] = None,
    cascade: Cascade = False,
    dry_run: DryRun = False,
) -> Outcome:
    """Add to the latest entry that the words fit, keeping the rest of it.

    Dice that come with a bonus join the old ones. Dice alone replace them.
    """
    corrector = corrector_for(request, cascade=cascade, dry_run=dry_run)
    with request.campaign.writing():
        if on is None:
            entry, fitted = latest_that_fits(corrector, added)
            passed_over = just_corrected(corrector, entry, added)
        else:
            entry, passed_over = corrector.standing(on), None
            fitted = fitted_to(corrector, entry, added)
        receipt = add_to(corrector, entry, fitted)
    outcome = outcome_of(request.campaign, receipt)
    if passed_over and not dry_run:
        outcome.warnings.append(
            f"That went to #{entry.place}, the latest line that it fits. For #{passed_over},"
            f" type `undo`, then `also --on {passed_over} {as_line(added)}`."
        )
    return outcome
