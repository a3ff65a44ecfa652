"""Completing a file's name."""

import os

from recorder.cli.completion.suggestions import Suggestion


def path_suggestions(typed: str) -> list[Suggestion]:
    folder, slash, start = typed.rpartition("/")
    folder += slash
    try:
        with os.scandir(os.path.expanduser(folder) or ".") as listing:  # noqa: PTH111
            return sorted(
                Suggestion(folder + entry.name + "/" * entry.is_dir())
                for entry in listing
                if entry.name.startswith(start) and (start or not entry.name.startswith("."))
            )
    except (OSError, ValueError):
        return []
