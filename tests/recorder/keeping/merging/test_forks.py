import pytest

from tests.effort import one_in, sized
from tests.invented import OPENINGS
from tests.recorder.keeping.merging.forks import fork_and_merge


@pytest.mark.parametrize("seed", range(sized(1, 2)))
@pytest.mark.parametrize("game", one_in(2, OPENINGS, 1))
def test_forks_lose_nothing_show_no_secret_and_converge(tmp_path, game, seed):
    assert fork_and_merge(tmp_path, game, seed)["entries"] > 0
