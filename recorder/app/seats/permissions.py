"""What a seat may do. Whatever a command's declaration does not allow is denied.

A command is checked first, by its name, so that nothing of it is read for a seat that may not use
it. A player's line is then checked by its intent, against the players' own state.
"""

from collections.abc import Mapping

from recorder.app.commands_table import CATALOG
from recorder.app.following import Sight
from recorder.campaign.parsed_line import ParsedLine, rehearse
from recorder.files.fence import out_of_reach
from recorder.language.command import OwnCheck, Rank
from recorder.language.ownership import deny
from recorder.language.reading import Reading
from recorder.language.signature import FORCE
from recorder.language.tagged import Tagged
from recorder.store.entries import Entry
from rules import names
from rules.core.base import Id, Intent
from rules.core.game import Game
from rules.core.rolls import throws_in
from rules.core.sheets import SetFields
from rules.core.state import AnyState
from rules.core.timeline import fold_events
from rules.core.together import together
from rules.errors import Forbidden


def rank_of(game: Game, name: str) -> Rank:
    row = CATALOG.of(game).rows.get(name)
    return row.seat if row else "host"


def players_intents(game: Game) -> Mapping[type[Intent], OwnCheck]:
    """The types of intent that a player may record, each with its check."""

    def collect() -> dict[type[Intent], OwnCheck]:
        commands = (command for _, command in CATALOG.of(game).play_commands())
        return {kind: check for command in commands for kind, check in command.players.items()}

    return game.remembered("players' intents", collect)


def check_command(game: Game, name: str, *, is_gm: bool) -> None:
    rank = rank_of(game, name)
    if rank == "host":
        raise out_of_reach()
    if rank == "gm" and not is_gm:
        deny(f"`{name}` is the GM's.")


def check_is_open(words: Tagged, reading: Reading | None) -> None:
    """Refuse a player's line that is forced or secret, except for a private note.

    The words are checked as well as the reading, since a mark may hide a thing and not the entry.
    """
    is_forced = words.is_forced or (reading is not None and FORCE in reading.values)
    is_secret = words.is_secret or (reading is not None and reading.is_secret)
    if is_forced or (is_secret and not (reading and reading.name == "note")):
        deny("Only the GM can force a line, or hide one. A note can be for the GM alone.")


def permitted(line: ParsedLine, who: Id, known: AnyState) -> Intent:
    """Check the line's intent, and pin it to what the player knows so that it picks no secret."""
    checks = players_intents(known.game)
    steps = [checks.get(type(step), _never)(step, who, known) for step in line.intent.parts()]
    return together(steps)


def latest_seen(sight: Sight, who: Id) -> Entry:
    """The latest entry that this player can see: a public line, or their own private note."""
    line_id, timeline = sight.players.timeline[-1].line_id, reversed(sight.history.timeline)
    return next(e for e in timeline if e.line_id == line_id or (e.by == who and e.secret))


def may_take_back(entry: Entry, who: Id) -> bool:
    """Whether a player may undo this entry, given that it is the latest.

    An entry with dice that crewlog rolled must stand, or the player could roll them again.
    """
    sources = {throw.source for throw in throws_in(entry.events).values()}
    return (entry.by, entry.op) == (who, "play") and sources.isdisjoint(("rolled", "mixed"))


def check_taking_back(sight: Sight, number: int | None, who: Id) -> Entry:
    latest = latest_seen(sight, who)
    if number in (None, latest.number) and may_take_back(latest, who):
        return latest
    shown = {beat.line_id: beat for beat in sight.players.timeline}
    own = next(
        (e for e in reversed(sight.history.timeline) if e.by == who and e.line_id in shown), None
    )
    if own and latest.by != who and number in (None, own.number):
        since = shown[latest.line_id].events[0].tell(sight.players.names)
        deny(f"#{latest.line_id} ({since}) has followed your #{own.number} ({own.line}).")
    raise Forbidden(
        "You can take back only your own latest entry, while nothing follows it,"
        " and not one in which crewlog rolled the dice.",
        "Ask the GM.",
    )


def _never(intent: Intent, who: Id, known: AnyState) -> Intent:
    deny("That is the GM's to record.")


def check_takes_no_name(intent: SetFields, known: AnyState) -> None:
    """Refuse a new nickname that occurs in another name.

    A nickname wins over part of a name, so it would capture the GM's lines about someone else.
    """
    after = known.copy()
    fold_events(after, known.line_id + 1, rehearse(intent, known).events)
    old, new = (set(state.character(intent.who).nicknames()) for state in (known, after))
    for thing, name in known.names().items() if new - old else ():
        if thing != intent.who and any(names.is_mentioned(one, name) for one in new - old):
            deny(f"That could be taken for {name}.")
