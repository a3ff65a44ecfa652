"""What the commands that correct an entry have in common."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from recorder.app.commands_table import CATALOG
from recorder.app.outcome import Request
from recorder.campaign.corrections import Corrector
from recorder.campaign.parsed_line import Respell
from recorder.language.intents import line_of
from recorder.language.words import Word, as_line, in_quotes
from recorder.store.entries import Entry
from rules.core.state import AnyState
from rules.errors import Problem, Refusal


def corrector_for(
    request: Request, reason: str = "", *, cascade: bool = False, dry_run: bool = False
) -> Corrector:
    if loss := request.campaign.loss():
        raise loss
    if request.campaign.log.newly_replaced:
        raise Refusal(
            "The campaign has just been replaced, so its entries may not be the ones you mean.",
            "Look at `log`, and type the line again if it is still right.",
        )
    follows_a_refusal = request.handle.was_refused
    return Corrector(request.campaign, request.line, reason, cascade, dry_run, follows_a_refusal)


def respelled(corrector: Corrector, *, is_retold: bool = False) -> Respell:
    """A function that writes a corrected entry's line in its long form.

    A line that read a file has no long form, so its old text is kept and the changed flags are
    added to it.
    """

    def respell(entry: Entry, state: AnyState) -> str:
        intent = corrector.campaign.log.codec.intent(entry)
        if line := line_of(CATALOG.of(state.game), entry, intent, state):
            return line
        story = f" -m {in_quotes(entry.note)}" if is_retold else ""
        return entry.said.replace(" --secret", "") + story + " --secret" * entry.secret

    return respell


@contextmanager
def pointing_into(line: str, inner: Sequence[Word]) -> Iterator[None]:
    """Make a refusal of the inner words point at their position in the whole line."""
    try:
        yield
    except Problem as problem:
        start, end = problem.word
        offset = line.rfind(as_line(inner)[:end])
        problem.word = (start + offset, end + offset) if end and offset >= 0 else (0, 0)
        problem.line = line
        raise
