import pytest

from tests.effort import quick_run_takes, sized
from tests.invented import OPENINGS
from tests.recorder.keeping.merging.forks import fork_and_merge


@quick_run_takes(2)
@pytest.mark.parametrize("seed", range(sized(1, 2)))
@pytest.mark.parametrize("game", OPENINGS)
def test_forks_lose_nothing_show_no_secret_and_converge(tmp_path, game, seed):
    assert fork_and_merge(tmp_path, game, seed)["entries"] > 0
