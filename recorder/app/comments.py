"""A trailing `# comment`, in lines that are read from a file or a pipe."""

from collections.abc import Sequence
from contextlib import suppress

from recorder.app.commands_table import CATALOG, PARSER
from recorder.app.handle import CampaignHandle
from recorder.language.marks import marks_in
from recorder.language.signature import SECRET
from recorder.language.tagged import Tagged
from recorder.language.tokens import Line
from recorder.language.words import Word, as_line, from_line, without_program
from rules.errors import Problem

_SECRECY = ("secret", "mark", "gm_notes")
_RECORDS_A_FILE = ("import", "run")
"""These commands take no --secret.

One with a comment about secrecy is given the flag anyway, so that it is refused and publishes
nothing.
"""


def without_comment(line: str, handle: CampaignHandle) -> str:
    """Strip a trailing comment. If the comment mentions secrecy, add --secret to the line."""
    if "#" not in line:
        return line
    try:
        words = from_line(line)
    except Problem:
        return line  # The line will be refused when it is carried out.
    start = next((at for at in range(1, len(words)) if _starts_a_comment(words[at], handle)), 0)
    if not start or words[0].typed == "#":
        return line
    is_secret = _speaks_of_secrecy(words[start:], handle) and _can_be_hidden(words[:start], handle)
    return as_line(words[:start]) + " --secret" * is_secret


def _starts_a_comment(word: Word, handle: CampaignHandle) -> bool:
    """Whether a word starts a comment. `#12` is a number and `#secret` a mark, so neither does."""
    if word.typed[:1] != "#" or word.typed[1:2].isdigit():
        return False
    return not any(marks_in(_tagged([word], handle), lambda *_: 0))


def _speaks_of_secrecy(comment: Sequence[Word], handle: CampaignHandle) -> bool:
    unquoted = [Word(part) for word in comment for part in word.text.split()]
    words = _tagged(unquoted, handle)
    tags = (tag for at in range(len(words.tokens)) for tag in words.tags(at))
    return any(tag.role in _SECRECY for tag in tags) or any(marks_in(words, lambda *_: 0))


def _can_be_hidden(words: Sequence[Word], handle: CampaignHandle) -> bool:
    """Whether to add --secret. A line such as `show` records nothing, and does not take it."""
    with suppress(Problem):
        scan = PARSER.best(without_program(words), lambda: handle.file.state).scan
        signature = scan.signature
        return (
            SECRET in signature.slots or bool(signature.inner_line) or scan.name in _RECORDS_A_FILE
        )
    return True


def _tagged(words: Sequence[Word], handle: CampaignHandle) -> Tagged:
    return Tagged(Line(words), CATALOG.of(None).lexicon, lambda: handle.file.state)
