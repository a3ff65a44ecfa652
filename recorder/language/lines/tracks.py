"""The tracks of a game's file: a command for each, and what the engines' `mark` shares."""

from collections.abc import Callable, Iterable, Iterator
from typing import Annotated, Any

from msgspec.structs import replace

from recorder.language.command import PlayCommand, Values, play_command
from recorder.language.context import AnyContext
from recorder.language.kinds import AMOUNT, CHARACTER, By, Receiving, Who, handed_over, terms_of
from recorder.language.known import Thing
from recorder.language.lines.answers import NoRoll, OnRoll, Unasked, roll_named, roll_recalled
from recorder.language.names import character_at
from recorder.language.ownership import (
    own_track,
)
from recorder.language.parameters import Kind, argument, option
from recorder.language.scan import AnyScan
from recorder.language.signature import STORY
from recorder.language.suggestions import AnyCursor, Suggestion
from rules import names
from rules.amounts import Amount
from rules.core.base import CREW, Id, Intent
from rules.core.fields import Edit
from rules.core.game import Box, Game, Track
from rules.core.sheets import SetFields
from rules.core.state import AnyState
from rules.core.together import Together, together
from rules.core.tracks import ChangeTrack
from rules.errors import Refusal
from rules.wording import ended

OneUnlessSaid = Annotated[Amount, argument(AMOUNT, '+1, unless you say. "to 2" sets.')]
Payer = Annotated[Id | None, option("--from", CHARACTER, "Move it from theirs.")]
Receiver = Annotated[Id | None, option("--to", CHARACTER, "Hand it over to them.")]
Marks = Callable[[Any, Id], Iterable[str]]
"""A function that gives the engine's own names for `mark`, from a state and a sheet's id."""

_ANY_CHARACTER = Id("")
_COUNTS = {"plain": "holding", "money": "holding", "harm": "harm", "xp": ""}


def markable(others: Marks) -> Kind:
    """The kind for what `mark` changes: a game's track or switch, or one of the engine's own."""

    def of(state: AnyState, who: Id) -> Iterator[Thing]:
        for track in state.own_fields(who).tracks:
            yield (
                track.name,
                tuple(filter(None, (track.name, track.label, track.command, *track.aliases))),
            )
        yield from (
            (name, (name,))
            for name in (*(b.name for b in _switches(state, who)), *others(state, who))
        )

    def read(scan: Any, name: str) -> str:
        theirs = (str(one) for one, _ in of(scan.state, scan.value("who") or _ANY_CHARACTER))
        return names.choose(name, theirs, "track")

    def suggest(cursor: AnyCursor) -> Iterable[Suggestion]:
        return [Suggestion(str(name)) for name, _ in of(cursor.state, cursor.who or CREW)]

    def every(state: AnyState) -> Iterator[Thing]:
        yield from of(state, _ANY_CHARACTER)
        yield from of(state, CREW)

    return terms_of("TRACK", "track", every, read=read, suggest=suggest)


def own_mark(
    state: AnyState, who: Id, name: str, amount: Amount, on: int | None, no_roll: bool, extra: bool
) -> Intent | None:
    """The intent that marks a game's track or switch. None for one of the engine's own."""
    if any(box.name == name for box in _switches(state, who)):
        return SetFields(who, (Edit(name, "yes" if amount.value > 0 else "no"),))
    if (track := state.own_fields(who).track(name)) is None:
        return None
    change = ChangeTrack(who, name, amount, extra=extra and track.kind == "xp")
    if _is_harm(state, change):
        implied = state.roll_behind(who, amount.value)
        return replace(change, roll=roll_named(state, implied, on, no_roll))
    if on is not None:
        raise Refusal("Only harm that is dealt comes of a roll.", "Leave out --on.")
    return change


def _is_harm(state: AnyState, change: ChangeTrack) -> bool:
    track = state.own_fields(change.who).track(change.track)
    is_dealt = change.amount.value > 0 and not change.amount.sets
    return bool(track and track.kind == "harm" and is_dealt and change.who != CREW)


def track_recalled(state: AnyState, change: ChangeTrack) -> Values:
    is_harm = _is_harm(state, change)
    implied = state.roll_behind(change.who, change.amount.value) if is_harm else None
    return roll_recalled(implied, change.roll)


def _switches(state: AnyState, who: Id) -> Iterator[Box]:
    return (box for box in state.own_fields(who).boxes if box.kind == "switch")


def character_track(game: Game, name: str) -> PlayCommand:
    track = game.character.track(name)
    assert track
    word, label = track.command or name, game.label(name)

    def plain(context: AnyContext, who: Who, amount: By) -> Intent:
        return ChangeTrack(who, name, amount)

    def harm(
        context: AnyContext, who: Receiving, amount: By, on: OnRoll = None, no_roll: NoRoll = False
    ) -> Intent:
        change = own_mark(context.state, who, name, amount, on, no_roll, False)
        assert change
        return change

    def xp(
        context: AnyContext, who: Who, amount: OneUnlessSaid = Amount(1), extra: Unasked = False
    ) -> Intent:
        return ChangeTrack(who, name, amount, extra=extra)

    def money(
        context: AnyContext, who: Who, amount: By, payer: Payer = None, receiver: Receiver = None
    ) -> Intent:
        if receiver:
            who, payer, amount = receiver, who, handed_over(amount, payer)
        if payer is None:
            return ChangeTrack(who, name, amount)
        if amount.sets:
            raise context.misread("--from moves an amount, and cannot set one.")
        paid = ChangeTrack(payer, name, Amount(-amount.value))
        return together([paid, ChangeTrack(who, name, amount)])

    forms: dict[str, tuple[Callable[..., Intent], str, str, str]] = {
        "plain": (plain, f"Change {label}.", "-1", "to 2"),
        "harm": (harm, f"Deal {label}, or take some off.", "+1", "to 0"),
        "xp": (xp, f"Mark {label}.", "", "2"),
        "money": (money, f"Gain, spend or hand over {label}.", "-25", "20 to anvil"),
    }
    function, summary, *amounts = forms[track.kind]
    function.__doc__ = _described(summary, track)
    examples = (f"{word} ghost {amount}".strip() for amount in amounts)
    is_harm = track.kind == "harm"
    command = play_command(
        *examples,
        players={ChangeTrack: own_track},
        several=True,
        implied_by=("amount",) * is_harm,
        is_dealt=is_harm,
        answers="on" * is_harm,
        counts=_COUNTS[track.kind],
    )(function)
    if is_harm:
        command.checks(_check_is_suffered)
    elif track.kind == "money":
        command.checks(leave_out_npcs)

    @command.recalls(ChangeTrack, Together)
    def recall(state: AnyState, intent: Intent) -> Values | None:
        if isinstance(intent, ChangeTrack):
            is_this_one = intent.track == name and intent.who != CREW
            return track_recalled(state, intent) if is_this_one else None
        return _as_handed_over(intent, name) if track.kind == "money" else None

    return command


def _as_handed_over(intent: Intent, track: str) -> Values | None:
    """Recall two steps as a hand-over, so that an amended amount still changes both sheets."""
    match intent.parts():
        case [ChangeTrack() as paid, ChangeTrack() as got] if paid.track == got.track == track:
            is_handed = got.amount.value > 0 and paid.amount == Amount(-got.amount.value)
            if is_handed and not got.amount.sets:
                return {"who": paid.who, "amount": got.amount, "receiver": got.who}
    return None


def leave_out_npcs(scan: AnyScan) -> None:
    """Move an NPC into the story, as in "pays Hob 2", since nobody counts an NPC's money.

    An NPC who is named after a flag is kept.
    """
    reading = scan.reading
    if not reading or scan.is_long_form or scan.old is not None or reading.rows[1:]:
        return
    for name, sign in (("receiver", -1), ("payer", 1)):
        for piece in scan.filled.get(name, ()):
            other, amount = scan.state.characters.get(piece.value), reading.values.get("amount")
            if other and other.npc and amount and scan.tokens[piece.start].kind != "flag":
                whom, more = scan.line.cut(piece.start, piece.end), reading.values.get(STORY)
                scan.reading = reading.with_values(
                    amount=Amount(sign * abs(amount.value)),
                    message=f"{whom} {more}" if more else whom,
                    **{name: None},
                )


def _check_is_suffered(scan: AnyScan) -> None:
    """Check harm. Without the track's name only "takes 2" counts, and "wounds 3" may be a total."""
    verb, reading = scan.verb, scan.reading
    for piece in scan.filled.get("amount", ()) if verb and verb.start and scan.old is None else ():
        is_bare = verb and piece.start == verb.end and scan.words.key(piece.start).isdigit()
        is_a_total = is_bare and scan.words.key(piece.start - 1).endswith("s")
        if is_a_total and reading and not scan.directions():
            total = reading.with_values(amount=Amount(piece.value.value, sets=True))
            scan.either(piece.start, "That could be so many more, or the total.", reading, total)
    check_names_no_patient(scan)
    for piece in scan.implying("amount"):
        is_taken = scan.words.end_of(piece.start - 1, "suffers")
        if not is_taken or scan.told() or scan.words.key(piece.start)[:1] in "+-":
            scan.refuse(piece.start, f'"{scan.typed(piece.start)}" means nothing here.')


def check_names_no_patient(scan: AnyScan) -> None:
    """Refuse "doc heals 2 wounds for rook", which would heal Doc instead of Rook."""
    is_healed = any(scan.words.key(piece.start).startswith("heal") for piece in scan.pieces)
    for run in scan.told() if is_healed else ():
        if scan.words.end_of(run.start, "spent_on") and character_at(scan, run.start + 1):
            scan.refuse(run.start + 1, "It is unclear who is healed.", "Start with that name.")


def crew_track(game: Game, name: str) -> PlayCommand:
    track = game.crew.track(name)
    assert track

    def change(context: AnyContext, amount: By) -> Intent:
        return ChangeTrack(CREW, name, amount)

    change.__doc__ = _described(f"Change the crew's {game.label(name)}.", track)
    command = play_command(f"{track.command or name} +1")(change)

    @command.recalls(ChangeTrack)
    def recall(state: AnyState, intent: ChangeTrack) -> Values | None:
        return {} if (intent.track, intent.who) == (name, CREW) else None

    return command


def _described(summary: str, track: Track) -> str:
    return f"{summary}\n\n{ended(track.about)}" if track.about else summary
