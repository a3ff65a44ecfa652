"""The Python API. Only what docs/developers/api.md describes is stable."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self

from recorder.answers import outcomes
from recorder.answers.report import AsJson
from recorder.app.execute import Lines, Sent, execute
from recorder.app.handle import CampaignHandle
from recorder.app.outcome import Actor, Outcome
from recorder.language.words import Word, from_shell
from recorder.store.failures import IGNORED_NOTICES
from recorder.text.formatter import Formatter
from rules.errors import NotUnderstood, Problem

__all__ = ["Answer", "Campaign", "NotUnderstood", "Problem"]

_PROGRAM = Actor("api")
_PLAIN = Formatter()


@dataclass(frozen=True)
class Answer:
    entry: int | None
    """The number of the entry that the line made, if it made one."""
    text: str
    warnings: str


class Campaign:
    """An open campaign file. Use it from one thread; other processes may write to the file too."""

    def __init__(self, path: str | Path) -> None:
        self._warnings: list[str] = []
        """Warnings kept for the next Answer, since the call that raised them may not return one."""
        notices = IGNORED_NOTICES._replace(changed=self._warnings.append)
        self._handle = CampaignHandle(path, notices)

    @classmethod
    def create(cls, path: str | Path, name: str, game: str) -> Self:
        campaign = cls(path)
        campaign._execute([Word("new"), Word(name, quoted=True), *from_shell(["--game", game])])
        campaign._handle.file.present()
        return campaign

    @classmethod
    def open(cls, path: str | Path) -> Self:
        campaign = cls(path)
        campaign._handle.file.present()
        return campaign

    def play(self, line: str) -> Answer:
        """Carry out one line. What it records is on disk when this returns."""
        outcome = self._execute(line)
        warnings = _PLAIN.text_of(outcomes.warnings([*outcome.warnings, *self._warnings]))
        self._warnings.clear()
        entry = outcome.entry.number if outcome.entry else None
        return Answer(entry, self._text_of(outcome), warnings)

    def run(self, lines: str) -> str:
        """Carry out all of the lines, or none. Returns the answers, and then any warnings."""
        outcome = self._execute(Lines(lines, "the text"))
        return self._text_of(outcome) + _PLAIN.text_of(outcomes.warnings(outcome.warnings))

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
        self._handle.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def _execute(self, line: Sent) -> Outcome:
        outcome = execute(self._handle, line, _PROGRAM)
        if outcome.problem:
            raise outcome.problem
        return outcome

    def _json(self, line: str) -> Any:
        (answer,) = self._execute(f"{line} --json").reports
        assert isinstance(answer, AsJson)
        with self._handle.blaming_damage():
            return answer.report.json()

    def _text_of(self, outcome: Outcome) -> str:
        with self._handle.blaming_damage():
            return _PLAIN.text_of(outcomes.answer(outcome.reports))
