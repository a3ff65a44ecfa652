"""A stored intent is spelled as a line that means the same."""

import random
from importlib.resources import files

import pytest

from recorder.app.commands_table import CATALOG, GRAMMAR
from recorder.language.spelling import line_of
from recorder.language.understanding import parser_of
from recorder.language.words import from_line
from rules.core.rolls import throws_in
from rules.core.story import walk
from tests.exports.secrecy.secret_play import SecretPlay
from tests.invented import OPENINGS
from tests.table import FROZEN

UNSPELLED = {
    "new",
    "import",
    "import.sector",
    "import.faction",
    "form.remember",
    "portrait",
    "moves.load",
    "together",
}
"""These read a file, or are several lines in one."""


def kinds_that_read_back(table):
    history, kinds = table.campaign.history(), set()
    audit = table.json("audit")
    unfitting = {finding["entry"] for finding in (*audit["accepted"], *audit["findings"])}
    for entry, state in walk(history.start(), history.story):
        if entry is None or entry.place in unfitting:
            continue
        intent = table.campaign.log.codec.intent(entry)
        if (line := line_of(CATALOG, entry, intent, state)) is None:
            continue
        order = parser_of(GRAMMAR, from_line(line))(state)
        assert order.intent.made_aside() == intent.made_aside(), line
        assert (order.note, order.forced) == (entry.note, entry.forced), line
        typed = {k: t.faces for k, t in throws_in(entry.events).items() if t.source != "rolled"}
        assert {k: t.faces for k, t in order.dice.items()} == {k: f for k, f in typed.items() if f}
        kinds.add(type(intent))
    return kinds


@pytest.mark.parametrize("game", OPENINGS)
def test_every_kind_of_intent_reads_back_as_itself(open_table, game):
    frozen = [open_table(name=f"{game}-format-1{kind}.crewlog") for kind in ("", "-notebook")]
    for table in frozen:
        table.path.write_bytes((FROZEN / table.path.name).read_bytes())
    demo = open_table(name="demo.crewlog")
    demo.run((files("recorder") / "demos" / f"{game}.play").read_text("utf-8"))
    played = open_table(game)
    played.play(*OPENINGS[game])
    play = SecretPlay(played, random.Random(1))
    for _ in range(300):
        if (line := play.line()).split()[0] not in ("undo", "redo", "amend", "insert"):
            play.play(line)
    kinds = {kind for table in (*frozen, demo, played) for kind in kinds_that_read_back(table)}
    missing = set(played.campaign.rules.intents()) - kinds
    assert {kind.__struct_config__.tag.partition("/")[0] for kind in missing} <= UNSPELLED
