from hypothesis import settings
from hypothesis.stateful import run_state_machine_as_test

from tests.invented import OPENINGS
from tests.recorder.campaign.machine import Corrections


def test_any_run_of_play_and_corrections_agrees_with_the_model():
    run_state_machine_as_test(
        Corrections, settings=settings(max_examples=48, stateful_step_count=30)
    )
    assert Corrections.accepted_lines > 200
    assert Corrections.games_played == OPENINGS.keys()
