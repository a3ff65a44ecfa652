"""What the GM is told: what an entry has made public, and what the players see of its line."""

from collections.abc import Callable, Collection, Iterator, Sequence
from typing import Literal

from msgspec import Struct

from exports.secrecy.free_text import (
    SecretNames,
    naming_notices,
    notes_notices,
    scene_notices,
    still_named,
)
from exports.secrecy.happenings import Happening, may_touch_a_secret, notes_replaced
from exports.secrecy.players import PlayersTimeline, Reason, Stretch
from exports.secrecy.secrets import (
    OPENNESS,
    Record,
    Secrets,
    visibilities_set_by,
    without_gm_notes,
)
from rules.core.base import Id, Names
from rules.core.changes import clock_changes, sheet_changes
from rules.core.naming import new_name_in
from rules.core.timeline import Beat, made_in, names_in
from rules.names import key_of
from rules.wording import quoted, series, some_of

_MOST_LISTED = 6

Seen = Literal["", "public", "partly secret", "secret"]
"""Empty for a correction that holds no line of play."""


class Disclosure(Struct, frozen=True):
    """What the players see of an entry's line, and what needs saying besides."""

    seen: Seen
    notices: tuple[str, ...]


def disclosure(
    happening: Happening,
    stretches: Callable[[bool], tuple[Stretch, Stretch]],
    keep: Callable[[PlayersTimeline], None],
) -> Disclosure:
    """Work out what to tell the GM about an entry. Most lines need no look at the log.

    `stretches` reads the log before the entry and after it: from a checkpoint, or if asked, whole.
    `keep` is given the players' timeline after the entry, for the next line to resume from.
    """
    line, notices = happening.line, list[str]()
    shown = without_gm_notes(line) if line and not line.secret else None
    is_whole = shown == line
    if may_touch_a_secret(happening):
        before, after = stretches(False)
        if _may_be_named_earlier(before, after, happening):
            before, after = stretches(True)
        was, now, old, new = before.record, after.record, before.secrets, after.secrets
        names = happening.before.names()
        names.update(names_in([*was.timeline, *now.timeline], happening.after))
        keep(players := after.players(watch=line.line_id if line else 0))
        if old != new or happening.displaced:
            unseen = before.players().unseen
            notices += _changes(was, now, (old, new), unseen, names, players)
            # `_changes` has already reported the standing lines that became seen or unseen.
            told = {beat.line_id for beat in was.timeline} & (unseen ^ players.unseen)
            returned = [beat for beat in happening.returned if beat.line_id not in told]
            in_part = {*players.kept_back, *_with_a_name_only(returned, new)}
            notices += _of_the_returned(returned, players.unseen, in_part)
        renamed = filter(None, map(new_name_in, line.events if line and line.secret else ()))
        newly_secret = {*(new.hidden - old.hidden), *(thing for thing, _ in renamed)}
        notices += still_named(newly_secret, happening.after, players)
        if line and not line.secret:
            shown = next((beat for beat in players.beats if beat.line_id == line.line_id), None)
            notices += _what_they_see(line, shown, players, new, names)
            if line.line_id in players.unseen:
                shown = None
            elif old == new:
                notices += _other_results(happening, players)
            notices += naming_notices(shown, happening.after, players.watched) if shown else ()
            is_whole &= line.line_id not in players.kept_back
            is_whole &= new.name_only.isdisjoint(visibilities_set_by(line.events))
        elif line:
            notices += _notes_left(line, players, names)
    else:
        notices += _of_the_returned(happening.returned, (), ())
    if line is None:
        return Disclosure("", tuple(notices))
    notices += scene_notices(line)
    if not (shown and shown.events):
        return Disclosure("secret", tuple(notices))
    notices += notes_notices(shown, happening.after)
    return Disclosure("public" if is_whole else "partly secret", tuple(notices))


def _may_be_named_earlier(before: Stretch, after: Stretch, happening: Happening) -> bool:
    """Whether public text from before the checkpoint may name a new secret."""
    if after.earlier is None:
        return False
    new, words = after.secrets.hidden - before.secrets.hidden, after.earlier.words_read
    return any(SecretNames(happening.after).may_be_among(thing, words) for thing in new)


def _with_a_name_only(lines: Sequence[Beat], secrets: Secrets) -> Iterator[int]:
    return (
        b.line_id for b in lines if secrets.name_only.intersection(visibilities_set_by(b.events))
    )


def _of_the_returned(
    lines: Sequence[Beat], unseen: Collection[int], in_part: Collection[int]
) -> Iterator[str]:
    """What the players get of the lines that an undo or a redo has put back into the timeline."""
    seen, hidden = list[str](), list[str]()
    for line in lines:
        shown = without_gm_notes(line)
        if line.line_id in unseen or not shown.events:
            hidden.append(f"#{line.line_id}")
        else:
            is_whole = shown is line and line.line_id not in in_part
            seen.append(f"#{line.line_id}" if is_whole else f"a part of #{line.line_id}")
    if seen:
        yield f"The players see {some_of(seen, _MOST_LISTED)}."
    if hidden:
        yield f"Kept from the players: {some_of(hidden, _MOST_LISTED)}."


def _notes_left(line: Beat, players: PlayersTimeline, names: Names) -> Iterator[str]:
    for who in notes_replaced(line, players.state):
        clear = f"set {quoted(key_of(names[who]))} notes="
        yield (
            f"The players still see the earlier notes on {names[who]}."
            f" To clear those, type `{clear}`, and then this line again."
        )


def _changes(
    was: Record,
    now: Record,
    secrets: tuple[Secrets, Secrets],
    were_unseen: set[int],
    names: Names,
    players: PlayersTimeline,
) -> Iterator[str]:
    old, new = secrets
    theirs = players.state.names()
    things = sorted(made_in(was.timeline) & made_in(now.timeline), key=names.__getitem__)
    moved = {t: OPENNESS[new.visibility(t)] - OPENNESS[old.visibility(t)] for t in things}
    line_ids = {beat.line_id for beat in was.timeline} & {beat.line_id for beat in now.timeline}
    shown = [
        ("the name of " if t in new.name_only else "")
        + names[t]
        + (f" (as {theirs[t]})" if theirs.get(t, names[t]) != names[t] else "")
        for t in things
        if moved[t] > 0
    ]
    shown += [f"#{line_id}" for line_id in sorted((were_unseen - players.unseen) & line_ids)]
    if shown:
        yield f"The players now see {some_of(shown, _MOST_LISTED)}."
    hidden = [_secret_part(t, new, names) for t in things if moved[t] < 0]
    lines = new.line_ids - old.line_ids
    answers = {at for at in players.unseen if lines.intersection(players.kept_back.get(at, ()))}
    hidden += [f"#{line_id}" for line_id in sorted((lines | (answers - were_unseen)) & line_ids)]
    if hidden:
        yield f"The players no longer see {some_of(hidden, _MOST_LISTED)}."


def _what_they_see(
    line: Beat, shown: Beat | None, players: PlayersTimeline, secrets: Secrets, names: Names
) -> Iterator[str]:
    hides = {t: seen for t, seen in visibilities_set_by(line.events).items() if seen != "public"}
    for thing, visibility in hides.items():
        if OPENNESS[secrets.visibility(thing)] > OPENNESS[visibility]:
            yield f"A later line reveals {names[thing]}, so the players see it as it is here."
    # The rest of the answer has told of what the line itself hides.
    reasons = [reason for reason in players.kept_back.get(line.line_id, ()) if reason not in hides]
    if not reasons or (hides and line.line_id in players.unseen):
        return
    kept_back = [_reason(reason, secrets, names) for reason in reasons]
    if shown is None or line.line_id in players.unseen:
        yield f"The players see nothing of this line, since they do not see {series(kept_back)}."
        return
    if line.note and not shown.note:
        kept_back.append("its story")
    story = " and its story" if shown.note else ""
    yield f"The players see this line{story}, but not {series(kept_back, 'or')}."


def _other_results(happening: Happening, players: PlayersTimeline) -> Iterator[str]:
    """A secret can shape a public line, or its numbers, without any part being kept back."""
    line, follows_from = happening.line, happening.follows_from
    if not (line and follows_from):
        return
    if line.line_id not in players.kept_back and not follows_from(players.watched):
        yield "The players see this result, and a secret has shaped it. `also --secret` hides it."
    true = {(c.who, c.label): c for c in sheet_changes(happening.before, happening.after)}
    theirs = [
        str(change)
        for change in sheet_changes(players.watched, players.state)
        if isinstance(change.after, int)
        and change.after != getattr(true.get((change.who, change.label)), "after", None)
    ]
    for ticked in clock_changes(players.watched, players.state):
        old, new, real = ticked.before, ticked.after, happening.after.clocks.get(ticked.clock)
        if old and new and real and old.ticks != new.ticks != real.ticks:
            theirs.append(f"{new.name} {old.ticks} → {new.ticks}/{new.size}")
    if theirs:
        yield f"The players see other numbers: {some_of(theirs, _MOST_LISTED)}."


def _reason(reason: Reason, secrets: Secrets, names: Names) -> str:
    if isinstance(reason, int):
        return f"#{reason}"
    if isinstance(reason, tuple):
        return f'"{reason[0]}"'
    return _secret_part(reason, secrets, names)


def _secret_part(thing: Id, secrets: Secrets, names: Names) -> str:
    return ("the progress of " if thing in secrets.name_only else "") + names[thing]
