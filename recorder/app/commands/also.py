"""Adding to a line without typing it again."""

import re
from typing import Annotated

from recorder.app.additions import add_words
from recorder.app.commands.options import Cascade, DryRun
from recorder.app.correcting import corrector_for
from recorder.app.outcome import Outcome
from recorder.app.request import Request
from recorder.language.command import command
from recorder.language.kinds import ADDED_WORDS, ENTRY
from recorder.language.parameters import argument, option
from recorder.language.words import Word

_ENTRY_AND_COLON = re.compile(r"#?([0-9]{1,9}):")
_HIGHEST_TOTAL = 12
"""Up to this, the number in `also 9: TEXT` is a result called out."""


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
    numbered = _ENTRY_AND_COLON.fullmatch(added[0].typed or added[0].text)
    is_entry = numbered and _HIGHEST_TOTAL < int(numbered[1]) <= request.campaign.present()[0]
    if on is None and numbered and is_entry:
        on, added = int(numbered[1]), [Word(":"), *added[1:]]
    return add_words(corrector_for(request, cascade=cascade, dry_run=dry_run), added, on)
