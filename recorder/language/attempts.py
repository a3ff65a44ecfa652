"""Reading a line as one command."""

from msgspec import Struct
from msgspec.structs import replace

from recorder.language import marks
from recorder.language.catalog import Table
from recorder.language.command import FileCommand, PlayCommand, Values
from recorder.language.directions import check_way
from recorder.language.filling import fill
from recorder.language.known import Fit
from recorder.language.names import end_of_a_name
from recorder.language.openings import check_opening, take_opening
from recorder.language.reading import Reading
from recorder.language.rows import rows_of
from recorder.language.scan import AnyScan, Piece, Verb
from recorder.language.signature import DICE, FORCE, SECRET
from recorder.language.sticking import refuse_word
from recorder.language.tagged import Tagged
from recorder.language.verbs import Candidate
from rules.errors import NotUnderstood, Problem, Refusal, TwoReadings

_MOST_MARKS = 3


class Circumstances(Struct, frozen=True, kw_only=True):
    """The options for an attempt. Most are described on the Scan attributes of the same names."""

    old: Values | None = None
    is_adding: bool = False
    is_unfinished: bool = False
    leans_to_terms: bool = False
    opens_with_a_story: bool = False


PLAINLY = Circumstances()


class Attempt(Struct):
    candidate: Candidate
    scan: AnyScan
    reading: Reading | None = None
    problem: Problem | None = None

    @property
    def is_understood(self) -> bool:
        """Whether every word was understood, even if some have two readings."""
        return self.problem is None or isinstance(self.problem, TwoReadings)

    @property
    def loose_words(self) -> int:
        """How many tokens the attempt took as free text or left unread."""
        pieces = self.scan.pieces
        texts = (p for p in pieces if p.role == "story" or (p.role == "text" and not p.is_cued))
        inner = (end - start for p in pieces if p.match for start, end in p.match.texts)
        unread = (p for p in pieces if p.fit == Fit.ANY_WORD)
        return sum(p.end - p.start for p in (*texts, *unread)) + sum(inner)

    @property
    def fit(self) -> Fit:
        """How surely the line names its command."""
        scan = self.scan
        if scan.verb:
            return scan.verb.fit
        implying = (p for name in scan.command.manner.implied_by for p in scan.filled.get(name, ()))
        return max((piece.fit for piece in implying), default=Fit.ANY_WORD)


def for_play(words: Tagged) -> Tagged:
    """The line without its marks of secrecy and its --force, which may stand inside any text."""
    words = marks.without_marks(words, end_of_a_name)
    forcing = [
        at
        for at, t in enumerate(words.tokens)
        if (t.kind, t.key, t.joined) == ("flag", FORCE, False)
    ]
    if forcing:
        words = words.without(forcing, as_marks=False)
        words.is_forced = True
    return words


def attempt(
    table: Table, words: Tagged, candidate: Candidate, given: Circumstances = PLAINLY
) -> Attempt:
    command = table.load(candidate.name)
    verb = candidate.verb
    if isinstance(command, FileCommand) and not given.is_unfinished:
        return _left_to_typer(AnyScan(words, candidate.name, [], command, verb), candidate)
    labelled = [at for at, token in enumerate(words.tokens) if token.label]
    if labelled and "edits" not in command.signature.slots:
        words, verb = words.without(labelled), _moved(verb, labelled)
    for tries_left in reversed(range(_MOST_MARKS)):
        scan = AnyScan(words, candidate.name, [table.rows[candidate.name].key], command, verb)
        scan.old, scan.is_adding = given.old, given.is_adding
        scan.is_unfinished, scan.leans_to_terms = given.is_unfinished, given.leans_to_terms
        try:
            if given.opens_with_a_story:
                take_opening(scan)
            fill(scan)
            if given.opens_with_a_story:
                check_opening(scan)
            if isinstance(command, PlayCommand) and (found := _marks_in_texts(scan, tries_left)):
                words, verb = words.without(found), _moved(verb, found)
                continue
            scan.reading = Reading(candidate.name, command, rows_of(scan))
            if not given.is_unfinished:
                _check(scan)
        except (NotUnderstood, Refusal) as problem:
            return Attempt(candidate, scan, problem=problem)
        break
    return Attempt(candidate, scan, scan.reading)


def _left_to_typer(scan: AnyScan, candidate: Candidate) -> Attempt:
    """The attempt for a command that Typer parses.

    The words after its name count as unread, so a line of play that understands them wins.
    """
    assert scan.verb
    scan.pieces.append(Piece(scan.verb.start, scan.verb.end, "verb"))
    if scan.verb.end < len(scan.tokens):
        scan.pieces.append(Piece(scan.verb.end, len(scan.tokens), "value", fit=Fit.ANY_WORD))
    scan.reading = Reading(candidate.name, scan.command, [{}])
    try:
        for check in scan.command.line_checks:
            check(scan)
    except NotUnderstood as problem:
        return Attempt(candidate, scan, problem=problem)
    return Attempt(candidate, scan, scan.reading)


def _check(scan: AnyScan) -> None:
    check_way(scan)
    for check in scan.command.line_checks:
        check(scan)
    if not scan.has_its_verb and not scan.command.manner.may_lack_a_verb:
        refuse_word(scan, 0)
    last = scan.pieces[-1] if scan.pieces and scan.is_play else None
    is_free_text = last and (last.role in ("text", "story") or (last.match and last.match.texts))
    if last and not is_free_text and "?" in scan.tokens[-1].tail:
        scan.refuse(len(scan.tokens) - 1, "That is a question.", "Leave out the ? to record it.")
    told, verb = scan.told(), scan.verb
    if verb and any(run.start < verb.start < run.end for run in told):
        refuse_word(scan, told[0].start)  # "for his vice" in a story is not a vice roll.
    if told and scan.signature.takes_dice and not scan.filled.get(DICE) and scan.old is None:
        assert scan.reading
        message = f'"{scan.typed(told[0].start)}" starts a story, and the line has no dice.'
        scan.either(told[0].start, f"{message} Add them, or have crewlog roll.", scan.reading)


def _moved(verb: Verb | None, dropped: list[int]) -> Verb | None:
    by = sum(at < verb.start for at in dropped) if verb else 0
    return Verb(verb.start - by, verb.end - by, verb.fit) if verb else None


def _marks_in_texts(scan: AnyScan, tries_left: int) -> list[int]:
    """The tokens at the ends of texts that are marks of secrecy. Unclear ones become doubts."""
    words = scan.words
    if words.is_secret or scan.filled.get(SECRET):
        return []
    found: list[int] = []
    for piece in scan.pieces:
        spans = piece.match.texts if piece.match else ()
        is_a_name = bool(piece.slot and piece.slot.kind and piece.slot.kind.shape == "name")
        for start, end in [(piece.start, piece.end)] if piece.role in ("text", "story") else spans:
            ends = marks.words_at_the_ends(words, start, end, end_of_a_name, is_a_name=is_a_name)
            for span, is_plain in ends:
                if not (tries_left and (is_plain or scan.leans_to_terms)):
                    scan.doubts.append((span.start, "the mark of a secret"))
                elif is_plain or marks.can_go(words, span, start, end):
                    found += span
                else:
                    words = scan.words = words.without(())
    return found


def two_readings(table: Table, words: Tagged, doubtful: Attempt, given: Circumstances) -> Problem:
    """The refusal for an attempt with doubts. It offers the words as terms, and then as text."""
    scan = doubtful.scan
    leaning = replace(given, is_unfinished=False, leans_to_terms=True)
    other = attempt(table, words, doubtful.candidate, leaning)
    at, what = scan.doubts[0]
    problem = TwoReadings(f'"{scan.typed(at)}" could be {what}, or a part of the text.')
    readings = filter(None, (other.reading, doubtful.reading))
    problem.offers = list(dict.fromkeys(reading.written(scan.state) for reading in readings))
    scan.point_at(at, problem)
    return problem
