"""What the commands that correct an entry have in common."""

from recorder.app.commands_table import CATALOG
from recorder.app.request import Request
from recorder.campaign.corrections import Corrector
from recorder.campaign.parsed_line import Respell
from recorder.language.spelling import flag_words, line_of
from recorder.language.words import SortedWords, as_line
from recorder.store.entries import Entry
from rules.core.state import AnyState
from rules.errors import Refusal


def corrector_for(
    request: Request, reason: str = "", *, cascade: bool = False, dry_run: bool = False
) -> Corrector:
    request.campaign.present()
    if request.campaign.log.newly_replaced:
        raise Refusal(
            "The campaign has just been replaced, so its entries may not be the ones you mean.",
            "Look at `log`, and type the line again if it is still right.",
        )
    return Corrector(request.campaign, request.line, reason, cascade, dry_run)


def respelled(corrector: Corrector, added: SortedWords) -> Respell:
    """A line that read a file cannot be spelled afresh, so the added flags follow its text."""

    def respell(entry: Entry, state: AnyState) -> str:
        if line := line_of(CATALOG, entry, corrector.campaign.log.codec.intent(entry), state):
            return line
        said = entry.said if entry.secret else entry.said.replace(" --secret", "")
        return f"{said} {as_line(flag_words(added.flags))}".rstrip()

    return respell
