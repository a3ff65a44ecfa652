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
from rules.engines import ENGINES
from rules.titles import TITLES
from tests.exports.secrecy.secret_play import SecretPlay
from tests.invented import OPENINGS
from tests.table import FROZEN, game_of

UNSPELLED = {
    "new",
    "import",
    "import.sector",
    "import.faction",
    "form.remember",
    "portrait",
    "moves.load",
    "game.load",
    "together",
}
"""These read a file, or are several lines in one."""


def kinds_that_read_back(table):
    history, kinds = table.campaign.history(), set()
    audit = table.json("audit")
    unfitting = {finding["entry"] for finding in (*audit["accepted"], *audit["findings"])}
    for entry, state in walk(history.start(), history.story):
        if entry is None or entry.place in (1, *unfitting):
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


@pytest.mark.parametrize("engine", ENGINES)
def test_every_kind_of_intent_reads_back_as_itself(open_table, engine):
    games = [game for game in OPENINGS if game_of(game).engine == engine]
    tables = []
    for path in (path for game in games for path in FROZEN.glob(f"{game}-format-1*.crewlog")):
        if path.stem.endswith(("-1", "-notebook", "-seats")):
            tables.append(open_table(name=path.name))
            tables[-1].path.write_bytes(path.read_bytes())
    for game in (game for game in games if game in TITLES):
        tables.append(open_table(name=f"{game}-demo.crewlog"))
        tables[-1].run((files("recorder") / "demos" / f"{game}.play").read_text("utf-8"))
    for game in games:
        tables.append(open_table(game, f"{game}.crewlog"))
        tables[-1].play(*OPENINGS[game])
        play = SecretPlay(tables[-1], random.Random(1))
        for _ in range(300):
            if (line := play.line()).split()[0] not in ("undo", "redo", "amend", "insert"):
                play.play(line)
    kinds = {kind for table in tables for kind in kinds_that_read_back(table)}
    missing = set(ENGINES[engine]().intents()) - kinds
    assert {kind.__struct_config__.tag.partition("/")[0] for kind in missing} <= UNSPELLED
