"""A line that a release recorded keeps its meaning. `released_lines.py` made the frozen files."""

import json

import pytest

from tests.recorder.language.released_lines import TABLES, recorded
from tests.table import FROZEN


def comparable(meaning):
    """A secret line's intent also says that it is one, which the first release's did not."""
    return json.loads(
        json.dumps(meaning), object_hook=lambda one: {k: v for k, v in one.items() if k != "aside"}
    )


@pytest.mark.parametrize("game", TABLES)
def test_each_generated_line_means_what_it_meant(game, tmp_path):
    frozen = (FROZEN / f"{game}-lines-1.jsonl").read_text("utf-8").splitlines()
    then = dict(map(json.loads, frozen))
    assert len(then) > 500
    assert comparable(dict(recorded(game, then, tmp_path))) == then
