"""Campaigns that many tests print from, and none changes."""

from importlib.resources import files

import pytest

from tests.exports.campaigns import CROWDED_SQUAD, CROWDED_SV
from tests.exports.paper import table_of
from tests.table import Table


@pytest.fixture(autouse=True)
def _with_the_default_paper_and_printer(monkeypatch):
    monkeypatch.delenv("CREWLOG_PAPER", raising=False)
    monkeypatch.delenv("CREWLOG_PRINTER", raising=False)


@pytest.fixture(scope="session")
def demos(tmp_path_factory):
    tables = {
        game: Table(tmp_path_factory.mktemp(game) / "demo.crewlog") for game in ("sv", "squad")
    }
    for game, table in tables.items():
        table.run((files("recorder") / "demos" / f"{game}.play").read_text("utf-8"))
    yield tables
    for table in tables.values():
        table.close()


@pytest.fixture(scope="session")
def crowded(tmp_path_factory):
    lines = {"sv": CROWDED_SV, "squad": CROWDED_SQUAD}
    tables = {game: table_of(tmp_path_factory.mktemp(game), game, lines[game]) for game in lines}
    yield tables
    for table in tables.values():
        table.close()


@pytest.fixture
def styled(table, tmp_path):
    """A table with a session, and an empty folder of its own templates."""
    table.play("add Kira", "scene Dock")
    (tmp_path / "crewlog-templates").mkdir()
    return table, tmp_path / "crewlog-templates"
