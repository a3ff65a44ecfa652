"""Adding to a line without typing it again."""

from typing import Annotated

from recorder.app.commands.options import Cascade, DryRun
from recorder.app.correcting import corrector_for
from recorder.app.outcome import Outcome, Request
from recorder.app.recording import outcome_of
from recorder.language.command import command
from recorder.language.kinds import ADDED_WORDS, ENTRY
from recorder.language.parameters import argument, option
from recorder.language.scan import AnyScan
from recorder.language.words import Word

_LATEST_CORRECTION = 8


@command("also assist dex 5", "also armor", "also clock vault", "also --on 31: The lock gives")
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
    from recorder.app.patching.amending import add_words

    corrector = corrector_for(request, cascade=cascade, dry_run=dry_run)
    return outcome_of(request.campaign, add_words(corrector, added, on))


@also.checks
def _check_is_a_correction(scan: AnyScan) -> None:
    """Refuse `oops` unless a word of correction follows it.

    "oops kira takes 2 stress too" is more likely a forgotten line than a change to the last one.
    """
    words, verb = scan.words, scan.verb
    if not (verb and words.end_of(verb.start, "apology")):
        return
    rest = range(verb.end, min(len(scan.tokens), verb.end + _LATEST_CORRECTION))
    if not any(words.end_of(at, "correction") and words.key(at) != "to" for at in rest):
        hint = "`also WORDS` changes the latest entry, and `undo` strikes it."
        scan.refuse(verb.end, "That could correct a line, or be a new one.", hint)
