"""The `crewlog` program."""

import os
import sys
from collections.abc import Sequence

from recorder.cli.desk import Desk
from recorder.cli.words import Word, from_shell
from recorder.signals import unwind_on_termination
from rules.errors import NotUnderstood, Problem

INTERRUPTED = 130


def main() -> None:
    unwind_on_termination()
    try:
        status = run(sys.argv[1:])
        sys.stdout.flush()
    except BrokenPipeError:
        # The reader has had enough, as `head` does. Python must not try the pipe again at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        status = 0
    except OSError as error:
        # The campaign and the documents report their own. This is the output, or the folder.
        print(
            f"The system stopped crewlog: {error}. `log` shows what is recorded.", file=sys.stderr
        )
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        status = 1
    except KeyboardInterrupt:
        status = INTERRUPTED
    sys.exit(status)


def run(arguments: Sequence[str], desk: Desk | None = None) -> int:
    """Carry out one command line, and return its exit status."""
    with desk or Desk() as desk:
        if arguments and arguments[0] == "--complete":
            from recorder.cli.completion.shells import say_completions

            say_completions(desk, arguments[1:])
            return 0
        try:
            arguments = _take_campaign(desk, list(arguments))
            if arguments[:1] == ["--version"]:
                from importlib.metadata import version

                desk.out.say(f"crewlog {version('crewlog')}")
            else:
                desk.do_words(from_shell(arguments) or [Word("--help")])
        except Problem as problem:
            desk.complain(problem)
            return problem.exit_status
        return desk.status


def _take_campaign(desk: Desk, arguments: list[str]) -> list[str]:
    match arguments:
        case ["--campaign", path, *rest] if path:
            desk.named = path
        case [joined, *rest] if joined.startswith("--campaign=") and joined != "--campaign=":
            desk.named = joined.partition("=")[2]
        case _:
            rest = arguments
    if any(word.partition("=")[0] == "--campaign" for word in rest):
        raise NotUnderstood(
            "--campaign needs a file, and goes before the command.",
            "For example: crewlog --campaign haul.crewlog show",
        )
    return rest
