"""What it takes to show the players one secret, or to hide one thing from them."""

from collections.abc import Callable, Sequence

from exports.secrecy.amending import marked_secret
from exports.secrecy.players import PlayersTimeline
from exports.secrecy.secrets import Record, is_gm_note, secrets_in, visibilities_set_by
from exports.secrecy.words import secret_texts
from rules import names
from rules.core.base import CREW, HOUSE, Id, Intent, Names
from rules.core.clocks import ChangeClock, ClockClosed
from rules.core.engine import EngineRules
from rules.core.fields import Edit
from rules.core.sheets import SetFields
from rules.core.state import AnyState
from rules.core.timeline import Beat, made_in, names_in
from rules.errors import Refusal
from rules.wording import quoted, series

_MOST_LISTED = 4


def revealing(rules: EngineRules, record: Record, state: AnyState, wanted: str | int) -> Intent:
    """The intent that reveals a thing, given its name or the id of the line that hid it."""
    timeline = record.timeline
    secrets, known = secrets_in(timeline), names_in(timeline, state)
    things = sorted(secrets.hidden | secrets.name_only)
    if isinstance(wanted, int):
        thing = _hidden_at(rules, record, known, wanted, things)
    else:
        # A closed clock may have the name of one that is open.
        present = [(known[t], t) for t in things if t in state.names()]
        # A contact who has an NPC's name is that NPC, who is revealed first.
        npcs = {name for name, thing in present if thing in state.characters}
        present = [
            (n, t) for n, t in present if n not in npcs or t in (*state.characters, *state.clocks)
        ]
        named = present if names.matches(wanted, present) else [(known[t], t) for t in things]
        if not names.matches(wanted, named):
            threads = [(known[t], t) for t in things if t in state.threads]
            if len(found := names.with_words(wanted, threads)) == 1:
                wanted = found[0][0]
        if not names.matches(wanted, named):
            _refuse_with_entries(
                {line_id for _, line_id in names.matches(wanted, secret_texts(timeline))},
                f'"{wanted}" is no clock, character, faction, place or thread.',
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
    if thing in state.clocks:
        return ChangeClock(thing, visibility="public")
    if thing in state.sheets():
        return SetFields(thing, (Edit("secret", "no"),))
    closing = next(n for n, e in enumerate(timeline) if ClockClosed(thing) in e.events)
    line = f"insert {timeline[closing - 1].line_id} clock set {quoted(names.key_of(name))} --public"
    raise Refusal(f"{name} is closed.", f"To show it in the recaps, type `{line}`.")


def hiding(state: AnyState, wanted: str, timeline: Callable[[], Sequence[Beat]]) -> Intent:
    """The intent that hides a thing, given its id, or a thread, given some of its words."""
    known, thing = state.names(), Id(wanted)
    if thing not in known:
        threads = [(thread.name, key) for key, thread in state.threads.items()]
        if not (found := names.with_words(wanted, threads)):
            raise _not_on_the_table(state, wanted, timeline())
        if found[1:]:
            raise names.ambiguous(wanted, [name for name, _ in found])
        thing = found[0][1]
    if thing in (CREW, HOUSE):
        raise Refusal("The players always see their own crew.", "`hide N` hides an entry.")
    if marked_secret(state).get(thing) == "secret":
        raise Refusal(f"{known[thing]} is secret already.", "`show` marks the secrets.")
    if thing in state.clocks:
        return ChangeClock(thing, visibility="secret")
    return SetFields(thing, (Edit("secret", "yes"),))


def _not_on_the_table(state: AnyState, wanted: str, timeline: Sequence[Beat]) -> Refusal:
    """The refusal for a name with no sheet or open clock. It says how else to hide it."""
    ties = [(name, name) for sheet in state.sheets().values() for _, name in sheet.ties()]
    for name, _ in names.matches(wanted, ties):
        hint = (
            f"`npc {quoted(name)}` gives them one, and `hide` then takes the name off every list."
        )
        return Refusal(f"{name} has no sheet.", hint)
    known = names_in(timeline, state)
    made = [(known[thing], beat.line_id) for beat in timeline for thing in made_in([beat])]
    if found := names.matches(wanted, made):
        name, line_id = found[-1]
        return Refusal(f"{name} has no sheet or open clock.", f"`hide {line_id}` hides its entry.")
    message = f'"{wanted}" is no clock, character, faction, place or thread.'
    return Refusal(message, "`hide N` hides an entry, by its number in `log`.")


def _hidden_at(
    rules: EngineRules, record: Record, known: Names, line_id: int, things: list[Id]
) -> Id:
    timeline = record.timeline
    events = next(entry.events for entry in timeline if entry.line_id == line_id)
    hidden = [thing for thing in visibilities_set_by(events) if thing in things]
    if len(hidden) == 1:
        return hidden[0]
    involved = [t for t in things if any(t in event.parties() for event in events)]
    if involved:
        raise Refusal(
            f"Entry {line_id} is not secret itself, but involves"
            f" {series(known[thing] for thing in involved)}.",
            "`reveal NAME` shows a secret with the lines about it.",
        )
    if any(map(is_gm_note, events)):
        raise Refusal(
            f"Entry {line_id} has GM notes, which the players never see.",
            "`set WHO notes+=TEXT` tells them something.",
        )
    players = PlayersTimeline(rules, record, secrets_in(timeline))
    if reasons := players.kept_back.get(line_id):
        kept = "\n".join(reason[0] for reason in reasons if isinstance(reason, tuple))
        sources = {at for text, at in secret_texts(timeline) if names.is_mentioned(text, kept)}
        message = f"Entry {line_id} is not secret itself, but draws on a secret."
        _refuse_with_entries(
            {*sources, *(reason for reason in reasons if isinstance(reason, int))}, message
        )
        raise Refusal(message, "If that has been undone, undo this line too, and type it again.")
    raise Refusal(f"Entry {line_id} is not secret.", "`log` marks those that are.")


def _refuse_with_entries(line_ids: set[int], message: str) -> None:
    """Refuse, if there are secret entries that the GM may mean."""
    if line_ids:
        lines = series(
            (f"`reveal {line_id}`" for line_id in sorted(line_ids)[-_MOST_LISTED:]), "or"
        )
        raise Refusal(message, f"{lines} shows the entry that has it.")
