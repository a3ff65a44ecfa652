"""Campaigns as format 1 stored them. They are never remade: every release must open them whole."""

import json
import shutil

import pytest

from rules.engines import ENGINES
from tests.recorder.store.tampering import sql
from tests.table import FROZEN, game_of

CAMPAIGNS = sorted(FROZEN.glob("*.crewlog"))


def holds(shown, expected):
    """A later release may add keys, and must keep those that there were."""
    if isinstance(expected, dict):
        return all(holds(shown[key], inner) for key, inner in expected.items())
    if isinstance(expected, list):
        return all(holds(*pair) for pair in zip(shown, expected, strict=True))
    assert shown == expected
    return True


@pytest.fixture(params=CAMPAIGNS, ids=lambda path: path.stem)
def frozen(request, open_table):
    table = open_table()
    shutil.copy(request.param, table.path)
    return table, json.loads(request.param.with_suffix(".json").read_text("utf-8"))


def test_a_frozen_campaign_opens_with_its_expected_state_cached_or_not(frozen):
    table, expected = frozen
    assert holds(table.shown, expected)
    assert table.findings == []
    assert table.campaign.state_at(cached=False) == table.state


def test_playing_on_leaves_its_rows_as_they_were(frozen):
    table, expected = frozen
    rows = sql(table.path, "SELECT * FROM entry")
    table.play("note Years later", "undo")
    assert sql(table.path, "SELECT * FROM entry")[: len(rows)] == rows
    assert holds(table.shown, expected | {"entry": len(rows) + 2})


@pytest.mark.parametrize("key", ENGINES)
def test_every_stored_kind_is_in_a_frozen_campaign(key, tmp_path):
    stored = ""
    games = {path: game_of(path.name.partition("-format")[0]) for path in CAMPAIGNS}
    for path in (path for path, game in games.items() if game.engine == key):
        stored += str(sql(shutil.copy(path, tmp_path), "SELECT body FROM entry"))
    game = ENGINES[key]()
    tags = [kind.__struct_config__.tag for kind in (*game.events(), *game.intents())]
    assert [tag for tag in tags if f'"kind":"{tag}"' not in stored] == []
