"""Letting the players see a secret."""

from typing import Annotated

from exports.secrecy.players import PlayersStory
from exports.secrecy.secrets import secrets_in, visibilities_set_by
from exports.secrecy.words import secret_texts
from recorder.campaign.history import History
from recorder.campaign.parsed_line import ParsedLine
from recorder.cli.command import Note, argument, tool
from recorder.cli.commands.correcting import corrector, respelled
from recorder.cli.desk import Desk
from recorder.cli.flags import Sorted
from recorder.cli.line import entry_number
from rules import names
from rules.amounts import is_number
from rules.core.base import Id, Intent
from rules.core.clocks import ChangeClock, ClockClosed
from rules.core.fields import Edit
from rules.core.sheets import SetFields
from rules.errors import Refusal
from rules.wording import quoted, series

_MOST_LISTED = 4


@tool("reveal betrayal", "reveal 31", prose_from=0)
def reveal(
    desk: Desk,
    what: Annotated[str, argument("NAME|N", "A secret clock, character or faction, or an entry.")],
    message: Note = "",
) -> None:
    """Let the players see a secret, with all of its history."""
    fixer = corrector(desk, message, False, False)
    with desk.campaign.writing():
        entry = fixer.standing(entry_number(what)) if is_number(what.removeprefix("#")) else None
        if entry and entry.secret:
            receipt = fixer.annotate(entry.place, respelled(fixer, Sorted()), secret=False)
        else:
            intent = _revealing(desk.campaign.history(), entry.place if entry else what)
            order = ParsedLine(intent=intent, said=desk.line, note=message)
            receipt = desk.campaign.record(lambda state: order)
    desk.answer(receipt)


def _revealing(history: History, wanted: str | int) -> Intent:
    """For a thing by its name, or by the place of the line that hid it."""
    secrets, known = secrets_in(history.story), history.names
    things = sorted(secrets.hidden | secrets.name_only)
    if isinstance(wanted, int):
        thing = _hidden_at(history, wanted, things)
    else:
        # A closed clock may have the name of one that is open.
        present = [(known[t], t) for t in things if t in history.state.names()]
        named = present if names.matches(wanted, present) else [(known[t], t) for t in things]
        if not names.matches(wanted, named):
            _point_to(
                {place for _, place in names.matches(wanted, secret_texts(history.story))},
                f'"{wanted}" is no clock, character or faction.',
            )
        thing = names.find(wanted, named, "secret", "`show` marks the secrets.")
    holder, name = secrets.held_by.get(thing), known[thing]
    if isinstance(holder, int):
        raise Refusal(
            f"{name} is kept secret by entry {holder}.",
            f"`reveal {holder}` shows all of that entry.",
        )
    if holder:
        raise Refusal(
            f"{name} is secret because {known[holder]} is.",
            f"`reveal {quoted(names.key_of(known[holder]))}` shows both.",
        )
    if thing in history.state.clocks:
        return ChangeClock(thing, visibility="public")
    if thing in history.state.sheets():
        return SetFields(thing, (Edit("secret", "no"),))
    closing = next(n for n, e in enumerate(history.story) if ClockClosed(thing) in e.events)
    line = (
        f"insert {history.story[closing - 1].place} clock set {quoted(names.key_of(name))} --public"
    )
    raise Refusal(f"{name} is closed.", f"To show it in the recaps, type `{line}`.")


def _hidden_at(history: History, place: int, things: list[Id]) -> Id:
    events = next(entry.events for entry in history.story if entry.place == place)
    hidden = [thing for thing in visibilities_set_by(events) if thing in things]
    if len(hidden) == 1:
        return hidden[0]
    involved = [t for t in things if any(t in event.parties() for event in events)]
    if involved:
        raise Refusal(
            f"Entry {place} is not secret itself, but involves"
            f" {series(history.names[thing] for thing in involved)}.",
            "`reveal NAME` shows a secret with the lines about it.",
        )
    players = PlayersStory(history.game, history.record, secrets_in(history.story))
    if reasons := players.kept_back.get(place):
        kept = "\n".join(reason[0] for reason in reasons if isinstance(reason, tuple))
        sources = {at for text, at in secret_texts(history.story) if names.is_mentioned(text, kept)}
        message = f"Entry {place} is not secret itself, but draws on a secret."
        _point_to({*sources, *(reason for reason in reasons if isinstance(reason, int))}, message)
        raise Refusal(message, "If that has been undone, undo this line too, and type it again.")
    raise Refusal(f"Entry {place} is not secret.", "`log` marks those that are.")


def _point_to(places: set[int], message: str) -> None:
    """Refuse, if there are secret entries that the GM may mean."""
    if places:
        lines = series((f"`reveal {place}`" for place in sorted(places)[-_MOST_LISTED:]), "or")
        raise Refusal(message, f"{lines} shows the entry that has it.")
