"""The lines that Up and Ctrl-R bring back. If they cannot be saved, they last until exit."""

from collections.abc import Iterable
from pathlib import Path

from prompt_toolkit.history import History

from recorder.files.private import PrivateFile

MOST_LINES = 1000


class Recall(History):
    def __init__(self, campaign: Path) -> None:
        super().__init__()
        self._file = PrivateFile(campaign, "history")
        kept = self._file.read()
        self.lines = kept[-MOST_LINES:]
        if len(kept) > 2 * MOST_LINES:
            self._file.replace(self.lines)

    def remember(self, line: str) -> None:
        if line.strip() and self.lines[-1:] != [line]:
            self.append_string(line)

    def load_history_strings(self) -> Iterable[str]:
        return reversed(self.lines)

    def store_string(self, string: str) -> None:
        self.lines.append(string)
        self._file.append(string)
