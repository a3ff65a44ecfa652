"""The `crewlog` program."""

import os
import sys
from collections.abc import Sequence
from pathlib import Path

from recorder.app.handle import CampaignHandle
from recorder.language.words import Word, from_shell
from recorder.terminal.console import Console
from recorder.terminal.lines import play_line
from recorder.terminal.signals import unwind_on_termination
from rules.dice import Roller
from rules.errors import NotUnderstood, Problem

INTERRUPTED = 130


def main() -> None:
    unwind_on_termination()
    if sys.platform == "win32":
        from recorder.files.streams import use_utf8

        use_utf8()
    try:
        status = run(sys.argv[1:])
        sys.stdout.flush()
    except OSError as error:
        from recorder.files.streams import is_closed_pipe

        # The campaign and the documents report their own errors, so this one is the output's.
        # A closed pipe is no fault: its reader has had enough, as `head` does.
        status = 0 if is_closed_pipe(error) else 1
        if status:
            complaint = f"The system stopped crewlog: {error}. `log` shows what is recorded."
            print(complaint, file=sys.stderr)
        # Python must not try the output again at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except KeyboardInterrupt:
        status = INTERRUPTED
    sys.exit(status)


def run(
    arguments: Sequence[str],
    console: Console | None = None,
    path: str | Path | None = None,
    roller: Roller | None = None,
) -> int:
    """Carry out one command line, and return its exit status. --campaign overrides `path`."""
    console = console or Console()
    if arguments and arguments[0] == "--complete":
        from recorder.terminal.shell_completion import say_completions

        say_completions(console, path, arguments[1:])
        return 0
    try:
        named, rest = _campaign_option(list(arguments))
        if rest[:1] == ["--version"]:
            from importlib.metadata import version

            console.out.say(f"crewlog {version('crewlog')}")
            return 0
        with CampaignHandle(named or path, console.notices, roller) as campaign:
            return _carry_out(console, campaign, from_shell(rest) or [Word("--help")])
    except Problem as problem:
        console.complain(problem)
        return problem.exit_status


def _carry_out(console: Console, campaign: CampaignHandle, words: list[Word]) -> int:
    outcome = play_line(console, campaign, words, "shell")
    if outcome.problem:
        console.complain(outcome.problem, changed_campaign=outcome.changed_campaign)
    elif outcome.opens:
        from recorder.terminal.opening import keep_open

        with campaign.blaming_damage():
            return keep_open(console, campaign, outcome.opens)
    return outcome.exit_status


def _campaign_option(arguments: list[str]) -> tuple[str | None, list[str]]:
    """The file that --campaign names, and the other arguments."""
    named = None
    match arguments:
        case ["--campaign", path, *rest] if path:
            named = path
        case [joined, *rest] if joined.startswith("--campaign=") and joined != "--campaign=":
            named = joined.partition("=")[2]
        case _:
            rest = arguments
    if any(word.partition("=")[0] == "--campaign" for word in rest):
        raise NotUnderstood(
            "--campaign needs a file, and goes before the command.",
            "For example: crewlog --campaign haul.crewlog show",
        )
    return named, rest
