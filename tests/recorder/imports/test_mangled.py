"""Any file ends in our own error, or in an intent that the rules take."""

import copy
import json

from hypothesis import given, settings
from hypothesis import strategies as st

from recorder.files.text import TextFile
from recorder.games.engines import engine_of
from recorder.imports.sheets import sheets_in
from rules.core.ruling import Ruling
from rules.core.timeline import fold_events
from rules.dice import Cup
from rules.errors import Problem
from tests.mangling import mangle
from tests.recorder.imports.samples import CHARACTER, SHIP, UNIVERSE, actor, item
from tests.table import starting

JSON_VALUES = st.recursive(
    st.one_of(
        st.none(),
        st.integers(),
        st.floats(),
        st.booleans(),
        st.sampled_from(["", "x", "<![x", "\ud800", "-3"]),
    ),
    lambda inner: (
        st.lists(inner, max_size=2)
        | st.dictionaries(st.sampled_from(["value", "type", "\ud800"]), inner, max_size=2)
    ),
    max_leaves=3,
)
BLANK = starting("sv")


ACTORS = [
    CHARACTER,
    SHIP,
    UNIVERSE,
    actor("ship", items=[item("crew_type", "Cerberus", ("gambits.refresh", 2, "2"))], coins=1),
    actor("npc", items=[1], extra={"ownership": {"default": 1}}, goal_clock={"max": 4, "value": 1}),
    actor("🕛 clock", items=[1], type=4, value=2),
]
PIECES = [*',;\n"1x \t|-#[]=.', "name", "hack", "crew", "heat.", "secret", "npcs", "<p ", "|-|\n"]


def check(text, name):
    """Only reading may refuse. What it gives must be decided, folded and stored."""
    try:
        intent, _ = sheets_in([TextFile(text.encode(), name)], BLANK, engine_of(BLANK).actor_placer)
    except Problem as problem:
        assert problem.hint.encode()
        return
    ruling, state = Ruling(BLANK, 2, Cup({})), BLANK.copy()
    intent.decide(ruling)
    fold_events(state, 2, ruling.events)
    assert ruling.events
    assert state.copy() == state


@given(st.data())
@settings(max_examples=400)
def test_any_mangled_actor_is_placed_or_refused(data):
    actors = [copy.deepcopy(data.draw(st.sampled_from(ACTORS)))]
    mangle(data, actors, JSON_VALUES, depth=5)
    check(json.dumps(actors), "a.json")


@given(
    st.sampled_from(["", "name,hack\n", "|name|hack|\n|-|-|\n", "name,A\nhack,", "[A]\n"]),
    st.lists(st.sampled_from(PIECES), max_size=25),
)
@settings(max_examples=600)
def test_any_mangled_roster_is_placed_or_refused(start, pieces):
    check(start + "".join(pieces), "a.txt")
