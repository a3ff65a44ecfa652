"""Answering `crewlog --complete SHELL LINE`, which a shell's script asks on each Tab."""

import re
import shlex
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from recorder.app.commands_table import PARSER
from recorder.app.handle import CampaignHandle
from recorder.language.completion import complete
from recorder.language.suggestions import Suggestion, fitting, paths, plain
from recorder.language.words import from_shell
from recorder.store.failures import IGNORED_NOTICES
from recorder.terminal.console import Console
from recorder.text.blocks import Verbatim
from recorder.text.escaping import harmless
from rules.errors import Problem

_CURSOR = "\0"


def say_completions(console: Console, path: str | Path | None, arguments: Sequence[str]) -> None:
    """Print the completions. Errors are ignored, since the command will report them when run."""
    shell, line, replaced = [*arguments, "", "", ""][:3]
    words, in_quotes = _split(line)
    *before, typed = words[1:] or [""]
    with suppress(Problem):
        found = _suggestions(path, before, typed)
        for one in found:
            if shell == "bash":
                row = _for_bash(one, typed, replaced, in_quotes, alone=len(found) == 1)
            else:
                row = f"{one.text}\t{harmless(one.about)}\n"
            console.out.show([Verbatim(row)])


def _give_up(notice: str) -> None:
    """Raise instead of waiting, so that Tab does not hang on a locked campaign."""
    raise Problem(notice)


def _suggestions(path: str | Path | None, before: list[str], typed: str) -> list[Suggestion]:
    match before:
        case [] if typed.startswith("-"):
            return fitting(typed, plain(("--campaign", "--help", "--version")))
        case ["--campaign"]:
            return fitting(typed, paths(typed))
        case ["--campaign", named, *rest]:
            path, before = named, rest
        case [joined, *rest] if joined.startswith("--campaign="):
            path, before = joined.partition("=")[2], rest
    state = None
    notices = IGNORED_NOTICES._replace(waiting=_give_up)
    with suppress(Problem), CampaignHandle(path, notices) as campaign:
        state = campaign.file.state
    return complete(PARSER, from_shell(before), typed, state)


def _split(line: str) -> tuple[list[str], bool]:
    """The words, the last being the one at the cursor; and whether a quote is open there."""
    for closing in ("", '"', "'"):
        with suppress(ValueError):
            *words, last = shlex.split(line + _CURSOR + closing)
            return [*words, last.removesuffix(_CURSOR)], bool(closing)
    return [], False


def _for_bash(one: Suggestion, typed: str, replaced: str, in_quotes: bool, *, alone: bool) -> str:
    """A completion for Bash, which inserts it unescaped and replaces only the last part of a word.

    That part is whatever follows the last = or colon.
    """
    kept = len(typed) - len(replaced if in_quotes else re.sub(r"\\(.)", r"\1", replaced))
    text = one.text[max(0, kept) :]
    if in_quotes:
        # No one escape is right within both kinds of quote.
        return "" if re.search(r"[$`\\!\"']", text) else f"{text}\n"
    escaped = re.sub(r"([^\w@%+=:,./~-])", r"\\\1", text)
    return f"{escaped} \n" if alone and not one.goes_on else f"{escaped}\n"
