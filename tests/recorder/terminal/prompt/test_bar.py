import pytest

from recorder.app.hints.preview import preview
from recorder.terminal.prompt.bar import Layout
from recorder.terminal.prompt.tab import as_typed, tabbed
from recorder.text.widths import width_of
from tests.effort import quick_run_takes
from tests.table import PLAYS


def texts(rows):
    return ["".join(span.text for span in row) for row in rows]


@quick_run_takes(1)
@pytest.mark.parametrize("play", ["first-job", "downtime", "squad-drop"])
def test_no_half_typed_line_breaks_the_read_back_or_tab_or_changes_the_state(open_table, play):
    table, file = open_table(), PLAYS / f"{play}.play"
    table.play(f"run {file}")
    state = table.state
    before = state.to_json()
    for line in file.read_text("utf-8").splitlines():
        line = line.removeprefix("#! ")
        for end in range(0, 0 if line.startswith("#") else min(len(line), 50) + 1, 2):
            preview(line[:end], state)
            tabbed(line[:end], state)
    assert state.to_json() == before


@pytest.mark.parametrize(("columns", "lines"), [(200, 50), (80, 24), (40, 12), (20, 6)])
def test_the_bar_fits_its_terminal_however_full_the_table(crew, columns, lines):
    crew.play("add 星野ゆき", *(f'clock new "A long and winding clock {n}" 8' for n in range(50)))
    rows = texts(Layout(crew.console.out.formatter, columns, lines).status(crew.state))
    assert len(rows) <= lines // 6 and max(map(width_of, rows)) < columns
    assert rows[0].startswith("stress Kira 0") and rows[-1].endswith("…")


def test_clocks_give_up_their_boxes_before_any_is_left_out(crew):
    crew.play(*(f"clock new Clock{n} 12" for n in range(5)), "clock new Trap 4 --secret")
    assert texts(Layout(crew.console.out.formatter, 80, 24).status(crew.state))[-1].endswith(
        "(Trap) 0/4"
    )


def test_tab_finishes_a_word_inside_an_open_quote(crew):
    crew.play('set kira items="Mag boots"')
    replaces, (found,) = tabbed('set kira items-="Mag b', crew.state)
    assert (replaces, as_typed(found)) == (len('items-="Mag b'), 'items-="Mag boots"')


def test_tab_leaves_out_commands_that_the_prompt_refuses(crew):
    assert [one.text for one in tabbed("pla", crew.state).suggestions] == [
        "plan",
        "place",
        "places",
    ]


@pytest.mark.parametrize(("columns", "lines", "rows"), [(80, 24, 2), (30, 24, 2), (30, 8, 1)])
def test_the_read_back_keeps_its_height_and_its_word_secret(crew, columns, lines, rows):
    room = Layout(crew.console.out.formatter, columns, lines)
    for line in ("", "heat +1", "kira hack push: " + "On and on " * 30 + "--secret"):
        shown = texts(room.read_back(preview(line, crew.state).parts))
        assert len(shown) == rows and max(map(width_of, shown)) < columns
    assert shown[0].startswith("secret")
