"""The GM's seat: the table as last seen, what is on offer, and carrying out a line."""

from collections.abc import Sequence
from contextlib import suppress

from recorder.cli.desk import Desk
from recorder.cli.grammar import call_of
from recorder.cli.terminal import Span
from recorder.prompt.crib import explain, say_crib
from recorder.prompt.parts import Offer, prompting_of
from recorder.prompt.preview import words_of
from recorder.store.entries import Entry
from recorder.store.notices import IGNORED_NOTICES
from recorder.store.rows import Head
from rules.core.base import Event
from rules.core.state import AnyState
from rules.errors import Problem, Refusal

LEAVING = ("quit", "exit")
_MOST_NEWS = 5


class Seat:
    """Keys are answered from `state` alone, so typing never waits for the file."""

    def __init__(self, desk: Desk) -> None:
        self.desk = desk
        self.path = desk.campaign.path
        with desk.campaign.store.reading():
            self._head, self.state = desk.campaign.store.head(), desk.campaign.state
        self.offer: Offer | None = None
        self.warnings: list[str] = []
        """What a look at the file has found, until `say_news` shows it."""
        self._passed: set[object] = set()
        self._offer_next(())

    @property
    def seen(self) -> int:
        return self._head.number

    def do(self, line: str) -> None:
        """Raises Problem, having recorded nothing."""
        desk = self.desk
        desk.recorded = False
        if line.lstrip().startswith("?"):
            self._ask(line.strip()[1:].strip())
            return
        desk.within = "" if self._runs_a_file(line) else "play"
        try:
            receipt = desk.do(line)
        finally:
            desk.within = ""
        if desk.recorded:
            self.news()
        elif receipt and not receipt.dry_run:
            self._see(*desk.campaign.last_seen, [receipt.entry])

    def news(self) -> list[Entry]:
        """The latest few entries since the last look. It never waits for the file.

        Trouble is for the next line to report.
        """
        notices = IGNORED_NOTICES._replace(changed=self.warnings.append)
        with suppress(Problem), self.desk.campaign.store.database.without_waiting(notices):
            return self._catch_up()
        return []

    def say_news(self, entries: Sequence[Entry]) -> None:
        while self.warnings:
            self.desk.warn(self.warnings.pop(0))
        for entry in entries:
            self.desk.out.say(Span(f"#{entry.number} meanwhile: ", "notice"), entry.line, hang=4)
        self.desk.out.stream.flush()

    def pass_offer(self) -> None:
        if self.offer:
            self._passed.add(self.offer.key)
        self.offer = None

    def _catch_up(self) -> list[Entry]:
        campaign = self.desk.campaign
        with campaign.store.reading():
            head, state = campaign.store.head(), campaign.state
            continues = head != self._head and campaign.store.has(self._head)
            numbers = range(max(self.seen, head.number - _MOST_NEWS) + 1, head.number + 1)
            entries = [campaign.log.entry(number) for number in numbers] if continues else []
        self._see(head, state, entries)
        return entries

    def _see(self, head: Head, state: AnyState, entries: Sequence[Entry]) -> None:
        if head != self._head or state is not self.state:
            self._head, self.state = head, state
            if not entries or entries[-1].op == "undo":
                self._passed.clear()
            elif entries[-1].op == "play":
                self.pass_offer()
            self._offer_next(entries[-1].events if entries else ())

    def _offer_next(self, newest: Sequence[Event]) -> None:
        offers = prompting_of(self.state).offers(self.state, newest)
        self.offer = next((offer for offer in offers if offer.key not in self._passed), None)

    def _ask(self, topic: str) -> None:
        if topic:
            explain(self.desk.out, self.state, topic)
        else:
            say_crib(self.desk.out, self.state)

    def _runs_a_file(self, line: str) -> bool:
        """`run` cannot be inside another `run`, but here there is none."""
        words = words_of(line)
        if not words or not "run".startswith(words[0].text.lower()):
            return False
        try:
            call = call_of(words, lambda: self.state)
        except Problem:
            return False
        if call.name == "run" and any(word.text == "-" for word in call.words):
            raise Refusal("The prompt is reading standard input already.", "Name a file.")
        return call.name == "run"


def is_leaving(line: str) -> bool:
    return line.strip().lower() in LEAVING
