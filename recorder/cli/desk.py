"""Where lines are carried out, whether they come from the shell, the prompt or a file."""

import sys
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Self, TextIO

from exports.output import BACKUPS_ENDING
from recorder.campaign.file import CampaignFile, roll_die
from recorder.campaign.parsed_line import ParsedLine
from recorder.campaign.receipt import Receipt
from recorder.cli import catalog
from recorder.cli.answers import answer
from recorder.cli.flags import asks_for_help, sort_words
from recorder.cli.grammar import Call, call_of, meant_command, order_call, read_order
from recorder.cli.terminal import Span, Terminal
from recorder.cli.words import Word, as_line, from_line, without_program
from recorder.files.locating import ENDING, NoCampaign, find_campaign, names_a_file
from recorder.store.failures import EDITED_ROW_ERRORS, SALVAGE
from recorder.store.notices import Notices
from rules import names
from rules.core.base import HOUSE
from rules.core.sessions import SessionEnded
from rules.core.sheets import CharacterAdded
from rules.core.state import AnyState, by_name
from rules.dice import Roller
from rules.errors import NotUnderstood, Problem, Refusal

_BACKUPS = ENDING + BACKUPS_ENDING


class Desk:
    """It opens the campaign when a line first needs it, and keeps it open between lines."""

    def __init__(
        self,
        campaign: str | Path | None = None,
        *,
        out: TextIO | None = None,
        err: TextIO | None = None,
        roller: Roller = roll_die,
    ) -> None:
        self.named = None if campaign is None else str(campaign)
        self.out = Terminal(out or sys.stdout)
        self.err = Terminal(err or sys.stderr)
        self.roller = roller
        self.notices = Notices(self._say_waiting, self.warn)
        self.opened: CampaignFile | None = None
        self.within = ""
        """The command, such as `run`, whose lines are being carried out."""
        self.deferred: dict[object, Callable[[], None]] | None = None
        """During a `run`: what must wait until all of it is on disk."""
        self.line = ""
        self.inner_line: Sequence[Word] = ()
        self.status = 0
        self.receipt: Receipt | None = None
        self.recorded = False
        """Whether the line being carried out has put anything on disk."""
        self.warned_of_damage = False

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def close(self) -> None:
        if self.opened:
            self.opened.close()
            self.opened = None

    @property
    def campaign(self) -> CampaignFile:
        if self.opened is None:
            self.opened = CampaignFile.open(find_campaign(self.named), self.roller, self.notices)
        return self.opened

    def state_if_any(self) -> AnyState | None:
        with suppress(NoCampaign):
            return self.campaign.state
        return None

    def do(self, line: str) -> Receipt | None:
        """Carry out one line, and answer on `out`. Raises Problem, having recorded nothing."""
        words = without_program(from_line(line))
        if words and not words[0].typed.startswith("#"):
            return self.do_words(words)
        return None

    def do_words(self, words: Sequence[Word]) -> Receipt | None:
        try:
            return self._carry_out(words)
        except EDITED_ROW_ERRORS:
            # An edited row can still decode, and then make no sense to the rules.
            if self.opened:
                self.opened.raise_if_damaged()
            raise
        finally:
            if self.opened:
                self.opened.log.newly_replaced = False

    def _carry_out(self, words: Sequence[Word]) -> Receipt | None:
        self.line, self.status, self.receipt, self.recorded = as_line(words), 0, None, False
        if asks_for_help(words) or (words[0].text.lower() == "help" and not words[0].quoted):
            from recorder.cli.help import say_help

            if self.deferred is not None:  # Or a note that mentions --help would be lost.
                raise NotUnderstood("A file cannot ask for help.", "If it is text, quote it.")
            say_help(self, words)
            return None
        call, parsed_on = self._likely_order(words) or (self._call_of(words), None)
        if call.command.alone and self.within:
            raise Refusal(
                f"`{call.name}` cannot be used inside `{self.within}`.", "Type it in the shell."
            )
        if call.name == HOUSE and not call.words:
            call = Call("show", catalog.load(None, "show"), [Word(HOUSE)])
        if call.command.is_order:

            def read(state: AnyState) -> ParsedLine:
                is_stale = parsed_on is not None and state is not parsed_on
                return self._read(order_call(words, state) if is_stale else call, state)

            self.answer(self.campaign.record(read, self.line))
        else:
            self._use_tool(call)
        self._warn_of_damage()
        return self.receipt

    def answer(self, receipt: Receipt) -> None:
        self.receipt, entry = receipt, receipt.entry
        answer(self.out, self.campaign, receipt)
        for name in (e.name for e in entry.events if isinstance(e, CharacterAdded)):
            if name.lower() in set(catalog.first_words(receipt.after.GAME)) - set(catalog.LATER):
                self.out.say(f"That is also a command, so type `roll {name}` to roll.", indent=4)
        if not receipt.dry_run and self.campaign.path.absolute().parent.name.endswith(_BACKUPS):
            self.warn("That changed a backup. To play on from one, `restore` it.")
        ended = receipt.before.session_open and receipt.after.session > receipt.before.session
        if entry.op == "play" and (ended or SessionEnded() in entry.events):
            self.when_recorded(self._back_up, once="backup")

    def when_recorded(self, work: Callable[[], None], *, once: str = "") -> None:
        """Do it now; or in a `run`, after the commit, so that a refused file leaves no trace."""
        if self.deferred is None:
            work()
        else:
            self.deferred[once or work] = work

    def warn(self, text: str) -> None:
        self.err.say(Span("Warning: ", "mixed"), text)

    def complain(self, problem: Problem) -> None:
        if problem.where:
            self.err.say(problem.where)
        self.err.say(Span(problem.message, "bad"))
        nothing = "" if self.recorded else "Nothing was recorded."
        # An example at the end of a hint has no full stop, so that it can be copied.
        if problem.hint.endswith((".", "?")) or not problem.hint:
            self.err.say(f"{problem.hint} ".lstrip(), Span(nothing, "quiet"))
        else:
            self.err.say(Span(f"{nothing} ".lstrip(), "quiet"), problem.hint)

    def _say_waiting(self, text: str) -> None:
        self.err.say(Span(text, "notice"))
        self.err.stream.flush()

    def _likely_order(self, words: Sequence[Word]) -> tuple[Call, AnyState] | None:
        """A line of play by the state last seen, which spares a look at the file."""
        if self.opened:
            head, state = self.opened.last_seen
            with suppress(Problem):
                if head.number and (call := call_of(words, lambda: state)).command.is_order:
                    return call, state
        return None

    def _call_of(self, words: Sequence[Word]) -> Call:
        """A line that was a roll before a command of that name was added still is."""
        first = words[0].text.lower()
        if first in catalog.LATER and words[1:] and not names_a_file(words[1].text):
            with suppress(Problem):
                state = self.campaign.state
                if names.matches(first, by_name(state.characters)):
                    return Call("roll", catalog.load(state.GAME, "roll"), words)
        return call_of(words, lambda: self._state_for(words[0]))

    def _state_for(self, first: Word) -> AnyState | None:
        prefix_of_shared = any(n.startswith(first.text.lower()) for n in catalog.first_words(None))
        return self.state_if_any() if prefix_of_shared else self.campaign.state

    def _read(self, call: Call, state: AnyState) -> ParsedLine:
        try:
            return read_order(call, sort_words(call.command, call.words, state), state, self.line)
        except Problem as problem:
            problem.hint = meant_command(call, state) or problem.hint
            raise

    def _use_tool(self, call: Call) -> None:
        words = sort_words(call.command, call.words)
        self.inner_line = words.inner_line
        call.command.function(self, **call.command.parse(call.name, words.arguments(call.command)))

    def _back_up(self) -> None:
        from recorder.store.backups import keep_session_backup

        try:
            keep_session_backup(self.campaign.log)
        except Problem as problem:
            self.warn(f"The session is recorded, but no backup was made. {problem}")

    def _warn_of_damage(self) -> None:
        if self.opened and self.opened.log.broken_at and not self.warned_of_damage:
            self.warned_of_damage = True
            self.warn(f"Entry {self.opened.log.broken_at} is not as it was written. {SALVAGE}")
