"""The Python API. What docs/api.md describes is stable; the rest of the packages is not."""

import io
import json
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self

from recorder.cli.commands.running import run_text
from recorder.cli.desk import Desk
from recorder.cli.words import Word, from_shell
from recorder.store.notices import IGNORED_NOTICES
from rules.errors import NotUnderstood, Problem

__all__ = ["Answer", "Campaign", "NotUnderstood", "Problem"]


@dataclass(frozen=True)
class Answer:
    entry: int | None
    """The number of the entry that the line made, if it made one."""
    text: str
    warnings: str


class Campaign:
    """An open campaign file. Use it from one thread; other processes may write to the file too."""

    def __init__(self, path: str | Path) -> None:
        self._out, self._err = io.StringIO(), io.StringIO()
        self._desk = Desk(path, out=self._out, err=self._err)
        self._desk.within = "Campaign.play"
        self._file_warnings: list[str] = []
        """They wait for the next Answer, since the call that meets them may return none."""
        self._desk.notices = IGNORED_NOTICES._replace(changed=self._file_warnings.append)

    @classmethod
    def create(cls, path: str | Path, name: str, game: str) -> Self:
        campaign = cls(path)
        campaign._desk.do_words(
            [Word("new"), Word(name, quoted=True), *from_shell(["--game", game])]
        )
        campaign._desk.campaign.present()
        return campaign

    @classmethod
    def open(cls, path: str | Path) -> Self:
        campaign = cls(path)
        campaign._desk.campaign.present()
        return campaign

    def play(self, line: str) -> Answer:
        """Carry out one line. What it records is on disk when this returns."""
        self._forget()
        receipt = self._desk.do(line)
        while self._file_warnings:
            self._desk.warn(self._file_warnings.pop(0))
        entry = receipt.entry.number if receipt and not receipt.dry_run else None
        return Answer(entry, self._out.getvalue(), self._err.getvalue())

    def run(self, lines: str) -> str:
        """Carry out all of the lines, or none. Returns the answers."""
        self._forget()
        run_text(self._desk, lines, "the text")
        return self._out.getvalue()

    def show(self, at: int | None = None) -> dict[str, Any]:
        state: dict[str, Any] = self._json("show" if at is None else f"show --at {at:d}")
        return state

    def log(self, *, everything: bool = False) -> list[dict[str, Any]]:
        entries: list[dict[str, Any]] = self._json("log --all" if everything else "log")
        return entries

    def audit(self) -> dict[str, Any]:
        report: dict[str, Any] = self._json("audit")
        return report

    def close(self) -> None:
        self._desk.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def _json(self, line: str) -> Any:
        self._forget()
        self._desk.do(f"{line} --json")
        return json.loads(self._out.getvalue())

    def _forget(self) -> None:
        for stream in (self._out, self._err):
            stream.seek(0)
            stream.truncate()
