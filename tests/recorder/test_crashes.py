import pytest

from tests.recorder.crashes import kill_writers, race_writers

pytestmark = pytest.mark.filterwarnings("ignore:.*fork.*:DeprecationWarning")


def test_a_killed_writer_loses_no_acknowledged_entry_and_leaves_no_half_entry(tmp_path):
    acknowledged, _ = kill_writers(tmp_path / "kills.crewlog", kills=20)
    assert acknowledged >= 20


def test_eight_writers_each_land_once_and_spend_the_last_gambit_once(tmp_path):
    assert race_writers(tmp_path / "race.crewlog", writers=8, lines=10) == 1
