import pytest
from hypothesis import settings
from hypothesis.stateful import run_state_machine_as_test

from tests.effort import quick_run_takes, sized
from tests.invented import OPENINGS
from tests.recorder.campaign.machine import Corrections


@quick_run_takes(2)
@pytest.mark.parametrize("game", OPENINGS)
def test_any_run_of_play_and_corrections_agrees_with_the_model(game):
    runs, accepted = sized(2, 8), []
    run_state_machine_as_test(
        lambda: Corrections(game, accepted),
        settings=settings(max_examples=runs, stateful_step_count=30),
    )
    assert len(accepted) > runs * len(OPENINGS[game]) + runs * 2
