"""Changing only what some words name in a recorded line.

The stored intent is recalled as a reading, the words are read as more of the same command, and
their values are laid over the old ones. The text that was typed then is never read again.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress

from msgspec.structs import replace

from exports.secrecy.amending import check_can_take_secret
from exports.secrecy.secrets import is_gm_note
from recorder.app.asides import asides_in, has_unquoted_text, is_in_a_text
from recorder.app.commands_table import CATALOG
from recorder.app.correcting import respelled
from recorder.app.patching.overlay import overlaid
from recorder.campaign.corrections import Corrector
from recorder.campaign.disclosure import would_publish_story
from recorder.campaign.knock_on import AffectedTimeline
from recorder.campaign.receipt import Receipt
from recorder.language.attempts import Attempt, Circumstances, attempt, for_play, two_readings
from recorder.language.command import Values
from recorder.language.intents import parsed_line, recalled
from recorder.language.names import Everyone, character_at
from recorder.language.parameters import Slot
from recorder.language.reading import Reading
from recorder.language.scan import Piece
from recorder.language.signature import AMOUNT, SECRET, STORY
from recorder.language.sticking import is_mistyped, refuse_word
from recorder.language.tagged import Tagged
from recorder.language.tokens import Line
from recorder.language.verbs import Candidate
from recorder.language.words import Word, in_quotes
from recorder.store.entries import Entry
from rules.amounts import Amount
from rules.dice import DiceWouldBeLost
from rules.errors import NotUnderstood, Problem, Refusal, TwoReadings

_LEAD_IN = Word("also,", typed="also,")
"""A dummy first word, so that a mark such as `gm_notes=` is read as it would be in mid-line."""


class Patch:
    """Some words, read as a change to one entry."""

    def __init__(
        self,
        corrector: Corrector,
        affected: AffectedTimeline,
        entry: Entry,
        words: Sequence[Word],
        is_adding: bool,
    ) -> None:
        self.corrector, self.entry, self.words, self.is_adding = corrector, entry, words, is_adding
        self.state = affected.with_present_names(affected.state_before(entry.line_id))
        self.table = CATALOG.of(self.state.game)
        self.intent = corrector.campaign.log.codec.intent(entry)
        self.recalled = recalled(self.table, entry, self.intent, self.state)
        if self.recalled:
            self.old = self.recalled.reading
        else:  # The entry read a file, so only its story and its secrecy can change.
            values = {"text": entry.said, STORY: entry.note, SECRET: entry.secret}
            self.old = Reading("note", self.table.load("note"), [values])
        self.attempt = self._read()
        self.scan = self.attempt.scan
        self.named = [piece for piece in self.scan.pieces if piece.slot]
        self.reading, self.problem = self.old, self.attempt.problem
        if not self.problem:
            try:
                self._check()
                self.reading = overlaid(self.old, self.attempt)
                self._check_direction()
                self._check_gm_notes()
                self._check_is_no_aside()
            except (NotUnderstood, Refusal) as problem:
                self.problem = problem
        if self.problem:
            start, end = (max(0, at - len(_LEAD_IN.text) - 1) for at in self.problem.word)
            self.problem.word = start, end

    def _read(self) -> Attempt:
        line = Tagged(Line([_LEAD_IN, *self.words]), self.table.lexicon, lambda: self.state)
        line = for_play(line).without([0], as_marks=False)
        whole = self._read_over_any_row(line)
        asides = asides_in(line)
        if not asides or (whole.is_understood and not is_in_a_text(whole, asides)):
            return whole
        bare = self._read_over_any_row(line.without(asides, as_marks=False))
        if not (whole.is_understood and has_unquoted_text(bare)):
            return bare if bare.is_understood else whole
        is_plainly_text = self.is_adding or line.tokens[asides[0]].has_a_capital
        if bare.is_understood and not (is_plainly_text or whole.problem):
            first = whole.scan.typed(asides[0])
            whole.problem = TwoReadings(f'"{first}" could be a part of the new text, or not.')
            whole.problem.offers = [*self._offers_for(bare), *self._offers_for(whole)]
            whole.scan.point_at(asides[0], whole.problem)
        return whole

    def _read_over_any_row(self, line: Tagged) -> Attempt:
        """Read the words against each row until one fits. `not dex` fits only Dex's row."""
        rows = self.old.rows if self.recalled else [{}]
        tries = (self._read_over(line, row) for row in rows)
        first = next(tries)
        return first if first.is_understood else next((t for t in tries if t.is_understood), first)

    def _read_over(self, line: Tagged, row: Values) -> Attempt:
        given = Circumstances(old=row, is_adding=self.is_adding)
        read = attempt(self.table, line, Candidate(self.old.name), given)
        if read.problem:
            read.problem.offers = [
                f"amend {self.entry.line_id} {one}" for one in read.problem.offers
            ]
        elif read.scan.doubts:
            read.problem = two_readings(self.table, line, read, given)
            other = attempt(self.table, line, read.candidate, replace(given, leans_to_terms=True))
            read.problem.offers = [*self._offers_for(other), *self._offers_for(read)]
        return read

    def _offers_for(self, read: Attempt) -> Iterator[str]:
        with suppress(Problem):
            if read.reading:
                yield self.in_full(overlaid(self.old, read))

    def _check(self) -> None:
        scan, line_id = self.scan, self.entry.line_id
        if not (self.named or self.given):
            scan.refuse(0, "Those words change nothing.", "For example: amend 17 controlled")
        for piece in self.texts:
            if piece.end == piece.start + 1 and is_mistyped(scan, piece.start):
                refuse_word(scan, piece.start)
            self._check_is_no_name(piece)
            self._check_is_no_remark(piece)
        if not self.recalled and not self.is_only_telling:
            raise Refusal(f"Entry {line_id} takes no more words.", "Undo it, and type it again.")

    def _check_is_no_name(self, text: Piece) -> None:
        """Refuse new text that could be a name.

        After a harm, `that's for Dex` more likely says who took it than renames the harm.
        """
        scan, subject = self.scan, self.scan.signature.subject
        if not (subject and subject.kind and subject.kind.match) or subject is text.slot:
            return
        span = range(text.start, text.end)
        at = next((at for at in span if not scan.words.is_one_of(at, "small")), None)
        name = None if at is None else subject.kind.match(scan, at)
        if at is not None and name and name.end == text.end and not name.fit.is_weak:
            readings = [overlaid(self.old, self.attempt)]
            if not isinstance(name.value, Everyone):
                readings.insert(0, self.old.with_values(**{subject.name: name.value}))
            message = f'"{scan.typed(at)}" could be the {subject.noun}, or a part of the text.'
            scan.raise_at(at, TwoReadings(message, *map(self.in_full, readings)))

    def _check_is_no_remark(self, text: Piece) -> None:
        """Refuse new text that may be only a remark, as in `wrong person, dex`.

        Words with a capital or in quotes are accepted as text.
        """
        scan, words = self.scan, self.scan.words
        is_empty = all(words.is_one_of(at, "small") for at in range(text.start, text.end))
        is_a_remark = is_empty or words.is_one_of(text.start, "regrets")
        if is_a_remark and not scan.tokens[text.start].has_a_capital:
            message = f'"{scan.line.cut(text.start, text.end)}" may be no part of the line.'
            scan.refuse(text.start, message, "Leave it out, or put it in quotes as the new text.")

    def _check_direction(self) -> None:
        """Refuse an unclear sign: after `stress kira -1`, a bare 2 could mean +2 or -2."""
        scan, was = self.scan, self.old.values.get(AMOUNT)
        typed = scan.filled.get(AMOUNT, [])
        if not (isinstance(was, Amount) and typed and (was.sets or was.value < 0)):
            return
        new, is_directed = typed[0].value, scan.directions()
        is_signed = scan.words.key(typed[0].start)[:1] in "+-" or typed[0].end > typed[0].start + 1
        if not (is_directed or is_signed or new.sets) and new.value > 0:
            alike = Amount(new.value if was.sets else -new.value, was.sets)
            readings = [self.reading.with_values(amount=alike)] if len(self.old.rows) == 1 else []
            message = f"The old amount is {was}, so {new.value} needs a sign, or `to`."
            offers = map(self.in_full, (*readings, self.reading))
            scan.raise_at(typed[0].start, TwoReadings(message, *offers))

    def _check_gm_notes(self) -> None:
        """Refuse loose words that may continue the entry's GM notes.

        They must not end up in a field that the players see.
        """
        scan = self.scan
        if self.reading.is_secret or not any(map(is_gm_note, self.entry.events)):
            return
        for piece in (*self.texts, *scan.filled.get("edits", ())):
            tokens = scan.tokens[piece.start : piece.end]
            if not any(token.kind == "sign" or token.label for token in tokens):
                more = in_quotes(scan.line.cut(0, len(scan.tokens)))
                offers = (
                    f"also --on {self.entry.line_id} gm_notes+={more}",
                    self.in_full(self.reading),
                )
                message = "That could be more of the GM notes, or for the players to see."
                scan.raise_at(piece.start, TwoReadings(message, *offers))

    def _check_is_no_aside(self) -> None:
        """Refuse `also gm only: TEXT`, whose mark could hide the entry or only that text."""
        story, is_flagged = (
            self.given.get(STORY),
            any(w.text.startswith("--secret") for w in self.words),
        )
        is_newly_secret = SECRET in self.given and not self.old.is_secret
        if self.is_adding and story and is_newly_secret and not is_flagged:
            offers = f"note {in_quotes(story)} --secret", self.in_full(self.reading)
            raise TwoReadings(f"That could hide entry {self.entry.line_id}, or be a note.", *offers)

    @property
    def is_a_sentence(self) -> bool:
        """Whether the words are plain narration, even if they start with a name."""
        scan, tokens = self.scan, self.scan.tokens
        if self.recalled and self.old.name == "note" and self._goes_on_from_a_note():
            return True
        shortest = 2 if scan.words.is_one_of(0, "pronouns") else 3
        is_opened = tokens and (tokens[0].has_a_capital or scan.words.is_one_of(0, "small"))
        if len(tokens) < shortest or not is_opened:
            return False
        is_small = [scan.words.is_one_of(at, "small") for at in range(len(tokens))]
        return any(is_small) and not any(
            token.kind != "word"
            or token.is_number
            or (at and not is_small[at] and self._is_for_the_rules(at))
            for at, token in enumerate(tokens)
        )

    def _goes_on_from_a_note(self) -> bool:
        """Whether the words read as more of a note.

        A note has no game terms to confuse them with, so any clause with a subject counts.
        """
        scan, words = self.scan, self.scan.words
        start = int(words.key(0) in ("and", "but", "then", "so"))
        if len(scan.tokens) < start + 2:
            return False
        is_a_name = scan.tokens[start].has_a_capital or character_at(scan, start) is not None
        is_plain = all(
            token.kind == "word" and not (token.is_number or words.end_of(at, "play"))
            for at, token in enumerate(scan.tokens)
        )
        return is_plain and (is_a_name or words.is_one_of(start, "openers"))

    def _is_for_the_rules(self, at: int) -> bool:
        words = self.scan.words
        is_a_cue = any(tag.role in ("play", "before", "after", "denial") for tag in words.tags(at))
        return is_a_cue or (self.scan.knows(at) and not words.is_one_of(at - 1, "determiners"))

    @property
    def given(self) -> Values:
        return self.attempt.reading.values if self.attempt.reading else {}

    @property
    def texts(self) -> list[Piece]:
        """The pieces that were read as new text only because no other slot matched them."""
        loose = (piece for piece in self.named if piece.role == "text" and not piece.is_cued)
        return [piece for piece in loose if self.scan.tokens[piece.start].kind != "quoted"]

    @property
    def is_only_telling(self) -> bool:
        """Whether the patch changes only the entry's story or secrecy, and not what was played."""
        telling = {STORY} if self.old.command.manner.owns_secret else {STORY, SECRET}
        return {*self.given, *(piece.slot.name for piece in self.named if piece.slot)} <= telling

    @property
    def adds_dice(self) -> bool:
        return any(p.slot and p.slot.adds_dice and p.role != "denial" for p in self.named)

    @property
    def replaced(self) -> list[Slot]:
        """The required slots whose values the patch changes."""
        slots = (slot for slot in self.scan.signature.slots.values() if slot.is_required)
        old, new = self.old.rows, self.reading.rows
        return [s for s in slots if [r.get(s.name) for r in old] != [r.get(s.name) for r in new]]

    def in_full(self, reading: Reading) -> str:
        """The `amend` line for this reading. The old dice stay unless the reading has its own."""
        return f"amend {self.entry.line_id} {reading.written(self.state)}"

    def apply(self) -> Receipt:
        if self.problem:
            raise self.problem
        corrector, entry, reading = self.corrector, self.entry, self.reading
        secret = self.scan.signature.slots[SECRET]
        if any(piece.role == "denial" and piece.slot is secret for piece in self.named):
            refusal = Refusal("A correction keeps a secret, and only `reveal` shows it.")
            refusal.offers = [f"reveal {entry.line_id}"]
            raise refusal
        story = reading.values.get(STORY, "")
        if self.is_only_telling:
            return corrector.annotate(
                entry.line_id,
                respelled(corrector, is_retold=STORY in self.given),
                note=story if STORY in self.given else None,
                secret=True if SECRET in self.given else None,
            )
        if SECRET in self.given and reading.command.manner.owns_secret:
            check_can_take_secret(entry)
        if not (self.recalled and self.recalled.is_exact):
            raise Refusal(
                f"Entry {entry.line_id} names something that is no longer as it was.",
                f"Retype it with `amend {entry.line_id} LINE`.",
            )
        try:
            return self._amend()
        except DiceWouldBeLost as problem:
            problem.offers = [self.in_full(reading)]
            raise

    def _amend(self) -> Receipt:
        corrector, entry = self.corrector, self.entry
        parsed = parsed_line(self.reading, self.state)
        parsed.has_late_dice, parsed.respell = self.adds_dice, respelled(corrector)
        is_the_same = parsed.intent.made_aside() == self.intent.made_aside() and not parsed.dice
        told = parsed.note, parsed.secret, parsed.forced
        if is_the_same and told == (entry.note, entry.secret, entry.forced):
            what = "is secret" if self.given.keys() == {SECRET} else "says that"
            raise Refusal(f"Entry {entry.line_id} {what} already.", "`log` shows it.")
        if entry.note and entry.note in parsed.note and not parsed.secret:
            trial = replace(corrector, dry_run=True)
            if would_publish_story(
                corrector.campaign,
                entry,
                lambda: trial.amend(entry.line_id, lambda _: parsed).entry,
            ):
                raise TwoReadings(
                    f"The players would then see the story of entry {entry.line_id}.",
                    self.in_full(self.reading.with_values(secret=True)),
                    self.in_full(self.reading),
                )
        return corrector.amend(entry.line_id, lambda _: parsed)


def patch_of(corrector: Corrector, number: int, words: Sequence[Word], *, is_adding: bool) -> Patch:
    with corrector.at(number) as (affected, entry):
        return Patch(corrector, affected, entry, words, is_adding)
