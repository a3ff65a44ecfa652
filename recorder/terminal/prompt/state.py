"""What the prompt knows: the campaign as last seen, and what is on offer."""

from collections.abc import Sequence
from contextlib import suppress

from msgspec.structs import replace

from recorder.answers.entries import news_text
from recorder.app.handle import CampaignHandle
from recorder.app.outcome import Interrupted, Outcome
from recorder.games.engines import engine_of
from recorder.games.offers import Offer
from recorder.store.entries import Entry
from recorder.store.failures import IGNORED_NOTICES
from recorder.store.rows import Head
from recorder.terminal.console import Console
from recorder.terminal.lines import play_line
from recorder.terminal.prompt.crib import crib, explanation
from recorder.terminal.prompt.interviews import Interview, interview_after
from rules.core.state import AnyState
from rules.errors import Problem

LEAVING = ("quit", "exit")
_STOPPING = ("stop", "done", *LEAVING)
_MOST_NEWS = 12


class PromptState:
    """The prompt's state. Keys are answered from `state` alone, so typing never waits."""

    def __init__(self, console: Console, campaign: CampaignHandle) -> None:
        self.console = console
        self.campaign = campaign
        self.path = campaign.file.path
        with campaign.file.store.reading():
            self._head, self.state = campaign.file.store.head(), campaign.file.state
        self.offer: Offer | None = None
        self.warnings: list[str] = []
        """Warnings from polling the file, kept until `say_news` shows them."""
        self._interview: Interview | None = None
        self._passed: set[object] = set()
        self._newest: Entry | None = None
        """The GM's own latest entry."""
        self._is_secret: dict[object, bool] = {}
        """For each question that is open: whether a secret line has brought it."""
        self._offer_next()

    @property
    def seen(self) -> int:
        return self._head.number

    def do(self, line: str) -> Outcome:
        """Carry out a line, and show its answer. The caller complains of any problem."""
        if line.lstrip().startswith("?"):
            return self._ask(line.strip()[1:].strip())
        interview, start = self._interview, self.start_of_line.strip()
        answer = line.strip().removeprefix(start).strip()
        if interview and answer.lower() in _STOPPING:
            self.stop_asking()
            return Outcome()
        is_an_answer = line.lstrip().startswith(start) or answer.lower() in ("", "skip")
        if interview and answer.lower() == "undo":
            outcome = self._play("undo")
            return self._ask_on(None if interview.ends_at_an_undo else interview, outcome)
        if not (interview and is_an_answer):
            return self._ask_on(interview_after(outcome := self._play(line)), outcome)
        try:
            meant = "" if answer.lower() == "skip" else interview.line(self.state, answer)
        except Problem as problem:
            return Outcome(problem=problem)
        outcome = self._play(meant) if meant else Outcome()
        if outcome.problem:
            return outcome
        interview.move_on(self.state, outcome if meant else None)
        return self._ask_on(interview, outcome)

    def _play(self, line: str) -> Outcome:
        try:
            outcome = play_line(self.console, self.campaign, line, "prompt")
        except Interrupted as interruption:
            self._see_own(interruption.outcome)
            raise
        self._see_own(outcome)
        return outcome

    @property
    def start_of_line(self) -> str:
        """While `retell` or `guide` asks a question: the start of the line that answers it."""
        return self._interview.start(self.state) if self._interview else ""

    def stop_asking(self) -> None:
        self._interview = None

    def _ask_on(self, interview: Interview | None, outcome: Outcome) -> Outcome:
        self._interview = interview if interview and interview.start(self.state) else None
        if self._interview:
            self.console.out.show(self._interview.question(self.state))
        return outcome

    def news(self) -> list[Entry]:
        """The latest few entries since the last look. It never waits for the file.

        If the file cannot be read, the next line will say so.
        """
        notices = IGNORED_NOTICES._replace(changed=self.warnings.append)
        with suppress(Problem), self.campaign.file.store.database.without_waiting(notices):
            return self._catch_up()
        return []

    def say_news(self, entries: Sequence[Entry]) -> None:
        while self.warnings:
            self.console.warn(self.warnings.pop(0))
        for entry in entries:
            self.console.out.show(news_text(entry, self.state.names()))
        self.console.out.flush()

    def pass_offer(self) -> None:
        if self.offer:
            self._passed.add(self.offer.key)
        self.offer = None

    def decline_offer(self) -> None:
        """Decline the offer. In a round of questions, go on to the next person."""
        is_a_round = self.offer and self.offer.questions
        self.pass_offer()
        if is_a_round:
            self._offer_next()

    def _see_own(self, outcome: Outcome) -> None:
        if outcome.entry:
            self._see(*self.campaign.file.last_seen, [outcome.entry])
        elif outcome.changed_campaign:
            self.news()

    def _catch_up(self) -> list[Entry]:
        campaign = self.campaign.file
        with campaign.store.reading():
            head, state = campaign.store.head(), campaign.state
            continues = head != self._head and campaign.store.has(self._head)
            numbers = range(max(self.seen, head.number - _MOST_NEWS) + 1, head.number + 1)
            entries = [campaign.log.entry(number) for number in numbers] if continues else []
        self._see(head, state, entries)
        return entries

    def _see(self, head: Head, state: AnyState, entries: Sequence[Entry]) -> None:
        self.state = state
        if head != self._head:
            self._head = head
            own = [entry for entry in entries if not entry.by]
            if not entries or entries[-1].op == "undo":
                self._passed.clear()
            elif own and own[-1].op == "play":
                self.pass_offer()
            if own or not entries:
                self._newest = own[-1] if own else None
            self._offer_next(entries, keeps_the_offer=bool(entries) and not own)

    def _offer_next(self, entries: Sequence[Entry] = (), *, keeps_the_offer: bool = False) -> None:
        """Choose the offer to show.

        A player's tap leaves the GM's offer standing. An offer that a secret line brought is secret
        too.
        """
        events = self._newest.events if self._newest else ()
        offers = list(engine_of(self.state).prompting().offers(self.state, events))
        were_secret, by_line_id = (
            self._is_secret,
            {entry.line_id: entry.secret for entry in entries},
        )
        self._is_secret = {
            offer.key: by_line_id.get(
                offer.line_id, were_secret.get(offer.key, any(by_line_id.values()))
            )
            for offer in offers
        }
        shown = self.offer.key if self.offer and keeps_the_offer else None
        unpassed = (offer for offer in offers if offer.key not in self._passed)
        self.offer = min(unpassed, key=lambda offer: offer.key != shown, default=None)
        if self.offer and self._is_secret[self.offer.key]:
            hidden = [replace(one, rest=f"{one.rest} --secret") for one in self.offer.options]
            self.offer = replace(self.offer, options=hidden)

    def _ask(self, topic: str) -> Outcome:
        out = self.console.out
        try:
            out.show(
                explanation(self.state, topic) if topic else crib(self.state, out.formatter.width)
            )
        except Problem as problem:
            return Outcome(problem=problem)
        return Outcome()


def is_leaving(line: str) -> bool:
    return line.strip().lower() in LEAVING
