import gc
import os
import sys

import pytest
from hypothesis import HealthCheck, settings

from recorder.store import acknowledged
from tests.effort import left_out_of_a_quick_run
from tests.needs import check_needs
from tests.table import Table

settings.register_profile(
    "quick", derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("quick")


def pytest_configure(config):
    config.addinivalue_line("markers", "needs(what, is_met): a system package; see tests/needs.py")
    config.addinivalue_line("markers", "quick_run_takes(number): see tests/effort.py")
    # Many tests start crewlog as a process, which must not compile its source each time.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    sys.dont_write_bytecode = False


def pytest_collection_modifyitems(config, items):
    left_out = set(left_out_of_a_quick_run(items))
    config.hook.pytest_deselected(items=list(left_out))
    items[:] = [item for item in items if item not in left_out]


def pytest_collection_finish():
    """Keep the collector from going through thousands of collected tests, over and over."""
    gc.freeze()
    gc.set_threshold(50_000, 20, 20)


@pytest.hookimpl(tryfirst=True)
def pytest_runtest_setup(item):
    check_needs(item)


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    for variable in ("XDG_STATE_HOME", "WIN_PD_OVERRIDE_LOCAL_APPDATA"):
        monkeypatch.setenv(variable, f"{tmp_path}-state")
    monkeypatch.setattr(acknowledged, "SETTINGS", ["PRAGMA synchronous = OFF"])
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("CREWLOG_CAMPAIGN", raising=False)


@pytest.fixture
def open_table(tmp_path):
    """Makes tables, and closes them after the test. With no game, the file is not created."""
    tables = []

    def make(game=None, name="test.crewlog"):
        tables.append(Table(tmp_path / name, game))
        return tables[-1]

    yield make
    for table in tables:
        table.close()


@pytest.fixture
def table(open_table):
    """A new campaign of Scum and Villainy."""
    return open_table("sv")


@pytest.fixture
def squad(open_table):
    """A new campaign of the squad game."""
    return open_table("squad", "squad.crewlog")
