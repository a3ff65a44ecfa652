"""The way back from a stored intent to a line, for every entry that any release has stored."""

import shutil

import pytest

from recorder.app.commands_table import CATALOG, parser_of
from recorder.language.intents import line_of, recalled
from recorder.language.words import from_line
from rules.core.rolls import throws_in
from rules.core.timeline import walk
from rules.dice import Cup
from tests.effort import one_in, quick_run_takes
from tests.table import FROZEN

READ_A_FILE = ("import", "portrait", "moves", "games")


def parts_of(intent):
    return [one.made_aside() for part in intent.parts() for one in part.one_by_one()]


@pytest.fixture(params=sorted(FROZEN.glob("*.crewlog")), ids=lambda path: path.stem)
def frozen(request, open_table):
    table = open_table()
    shutil.copy(request.param, table.path)
    return table


def stored_lines(table):
    history = table.campaign.history()
    for entry, state in walk(history.start(), history.timeline):
        if entry and entry.line_id > 1 and entry.said.split()[0] not in READ_A_FILE:
            yield entry, table.campaign.log.codec.intent(entry), state.copy()


def typed_faces(throws):
    return {slot: throw.faces for slot, throw in throws.items() if throw.source != "rolled"}


def events_of(table, line, entry, state):
    return table.campaign.decide(
        line, state, entry.line_id, Cup({}, kept=throws_in(entry.events))
    ).events


def test_each_stored_intent_is_recalled_and_its_line_reads_as_the_same(frozen):
    for entry, intent, state in stored_lines(frozen):
        table = CATALOG.of(state.game)
        assert recalled(table, entry, intent, state).is_exact, entry.said
        written = line_of(table, entry, intent, state)
        again = parser_of(from_line(written))(state)
        if parts_of(again.intent) != parts_of(intent):  # A playbook's name was stored cut short.
            assert events_of(frozen, again, entry, state) == list(entry.events), written
        assert (again.note, again.secret, again.forced) == (entry.note, entry.secret, entry.forced)
        assert typed_faces(again.dice) == typed_faces(throws_in(entry.events)), written


@quick_run_takes(8)
def test_each_stored_entry_takes_a_story_and_keeps_its_events(frozen):
    frozen.hurry()
    for entry in one_in(6, frozen.campaign.history().timeline[1:]):
        amended = frozen.do(f"amend {entry.line_id} -m Told later").entry
        assert (amended.note, amended.events) == ("Told later", entry.events)
