import pytest

from tests.needs import needs_fork
from tests.recorder.store.crashes import (
    hang_up_on_writers,
    kill_merges,
    kill_writers,
    overwrite_between_lines,
    overwrite_during_lines,
    race_writers,
)

pytestmark = pytest.mark.filterwarnings("ignore:.*fork.*:DeprecationWarning")


@needs_fork
def test_a_killed_writer_loses_no_acknowledged_entry_and_leaves_no_half_entry(tmp_path):
    acknowledged, _ = kill_writers(tmp_path / "kills.crewlog", kills=20)
    assert acknowledged >= 20


@needs_fork
def test_a_writer_that_is_hung_up_on_leaves_no_journal_and_no_scratch_file(tmp_path):
    assert hang_up_on_writers(tmp_path / "hangups.crewlog", times=10) >= 10


def test_whatever_is_copied_over_the_campaign_is_noticed_and_loses_nothing(tmp_path):
    assert overwrite_between_lines(tmp_path / "copies.crewlog", times=10) == 10


@needs_fork
def test_merge_mends_whatever_a_copy_in_the_middle_of_a_line_leaves(tmp_path):
    outcomes = overwrite_during_lines(tmp_path / "copies.crewlog", times=10)
    assert outcomes["lines", "acknowledged"] >= 10
    assert outcomes["rename_over", "whole"] == outcomes["delete_and_put_back", "whole"] == 2


@needs_fork
def test_a_killed_merge_is_whole_or_not_there_and_can_be_made_again(tmp_path):
    assert kill_merges(tmp_path / "merges.crewlog", kills=10).total() == 10


@needs_fork
def test_eight_writers_each_land_once_and_spend_the_last_gambit_once(tmp_path):
    assert race_writers(tmp_path / "race.crewlog", writers=8, lines=10) == 1
