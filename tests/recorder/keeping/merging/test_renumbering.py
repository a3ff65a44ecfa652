"""A whole campaign, merged into a copy that has only notes of its own, plays just as it did."""

import random
import re
import shutil
from contextlib import closing
from typing import get_args

import pytest
from msgspec import Struct, structs

from recorder.keeping.merging.copies import Copy
from recorder.keeping.merging.draft import DraftLog
from recorder.store.entries import Entry, raw_intent
from recorder.store.store import Store
from rules.core.renumbering import LINE_ID_FIELDS
from rules.core.sessions import Note, Noted
from rules.engines import ENGINES
from tests.effort import quick_run_takes, sized
from tests.exports.secrecy.outputs import known_to, players
from tests.exports.secrecy.secret_play import SecretPlay
from tests.invented import OPENINGS
from tests.table import FROZEN

SHIFT = 1000
_ID = re.compile(r'"([a-z])([0-9]+)\.([0-9]+)"')
_AMOUNTS = """
    amount armor bonus boosts character constant cost cred critical dice doctor faces favours
    goal_size goal_ticks heat hold level load modifier number numbers partial picks quality raises
    rep rerolls row sessions size sizes special_armor stress success tier ticks total uses value
"""


def check_plays_the_same(theirs, ours):
    """The padding is struck, so the two stories differ in nothing but their numbers."""
    padded = DraftLog(Copy("", [theirs.campaign.log.row(1)]), "")
    for _ in range(SHIFT - 1):
        padded.add(Entry(number=0, line="note", intent=raw_intent(Note("A")), events=(Noted("A"),)))
    padded.add(
        Entry(number=0, line="undo", op="undo", target=2, strikes=tuple(range(2, SHIFT + 1)))
    )
    with closing(Store.of_rows(ours.path, padded.finished().rows)) as store:
        store.copy_to(ours.path)
    ours.play(f"merge {theirs.path}")

    assert ours.entry == theirs.entry + SHIFT
    bodies = "".join(row.body for row in ours.campaign.store.rows(SHIFT))
    assert [found[0] for found in _ID.finditer(bodies) if 1 < int(found[2]) <= SHIFT] == []
    for key, listed in theirs.json("audit").items():
        if isinstance(listed, list):
            shifted = [finding["entry"] + SHIFT for finding in listed]
            assert [finding["entry"] for finding in ours.json("audit")[key]] == shifted, key
    for view in ("next", "show --json"):
        assert _unnumbered(ours.play(view)) == _unnumbered(theirs.play(view))
    assert _unnumbered(known_to(players(ours))) == _unnumbered(known_to(players(theirs)))


def _unnumbered(text):
    """The numbers as they were, if any was shifted."""
    shifted = r"(?<![0-9])1([0-9]{3})(?![0-9])"
    return re.sub(shifted, lambda found: str(int(found[1])), text).split("}")


@quick_run_takes(6)
@pytest.mark.parametrize("path", sorted(FROZEN.glob("*.crewlog")), ids=lambda path: path.stem)
def test_a_frozen_campaign_keeps_its_state_and_its_audit(open_table, path):
    theirs = open_table(name="theirs.db")
    shutil.copy(path, theirs.path)
    check_plays_the_same(theirs, open_table())


@quick_run_takes(2)
@pytest.mark.parametrize("game", OPENINGS)
def test_so_does_random_play_with_secrets_and_corrections(open_table, game):
    theirs = open_table(game, "theirs.db")
    theirs.play(*OPENINGS[game])
    play = SecretPlay(theirs, random.Random(game))
    for _ in range(sized(60, 250)):
        play.play(play.line())
    for finding in theirs.findings[::2]:
        theirs.play(f"accept {finding}")
    check_plays_the_same(theirs, open_table())


def test_every_stored_number_is_known_to_be_an_entry_or_an_amount():
    def number_fields(hint, name=""):
        if hint is int:
            yield name
        elif isinstance(hint, type) and issubclass(hint, Struct):
            for field in structs.fields(hint):
                yield from number_fields(field.type, field.name)
        for inner in get_args(hint):
            yield from number_fields(inner, name)

    engines = [make() for make in ENGINES.values()]
    kinds = [kind for engine in engines for kind in (*engine.events(), *engine.intents())]
    found = {name for kind in kinds for name in number_fields(kind)}
    assert found - set(_AMOUNTS.split()) == LINE_ID_FIELDS
