import shutil

import pytest

from recorder.prompt.remedies import forced, remedy_for
from rules.errors import Problem


def remedy(table, line):
    with pytest.raises(Problem) as refusal:
        table.play(line)
    return remedy_for(refusal.value, line, table.state)


def test_a_file_can_be_run_from_the_prompt_but_not_a_second_prompt(crew, seated, tmp_path):
    (tmp_path / "lines.txt").write_text("tick alarm\ntick alarm\nshow")
    seat = seated(crew, "run lines.txt")
    assert (seat.seen, seat.news()) == (7, [])
    for line in ("play", "serve", "run -"):
        with pytest.raises(Problem, match=r"inside `play`|standard input"):
            seat.do(line)


def test_a_file_put_in_the_campaigns_place_is_the_one_played_on(crew, seated, tmp_path):
    copy = shutil.copy(crew.path, tmp_path / "copy")
    seat = seated(crew, "tick alarm 3")
    shutil.move(copy, crew.path)
    seat.news()
    seat.do("tick alarm")
    assert "1/6" in crew.shell("show", "clocks")[1]


@pytest.mark.parametrize(
    ("line", "first"),
    [
        ("kira hack assist marl", "add Marl --npc"),
        ('harm "old Marl" 1 Cut --secret', 'add "Old Marl" --npc --secret'),
        ("faction status guild -1", "faction new Guild"),
        ("gambit -5", ""),
        ("trauma dex greedy", ""),
    ],
)
def test_the_remedy_gets_the_refused_line_recorded(crew, line, first):
    assert remedy(crew, line).first == first
    assert crew.play(*((first, line) if first else (forced(line),))).startswith("#")


def test_an_unknown_contact_is_added_to_the_roller(convicts):
    assert remedy(convicts, "anvil contact vex 3 3").first == "contact anvil Vex"


@pytest.mark.parametrize("line", ["kira hakc", "show marl", "set kira hat=1", "stress 2 +1"])
def test_a_slip_has_no_remedy_but_editing(crew, line):
    assert remedy(crew, line) is None


def test_force_goes_ahead_of_a_bare_double_dash():
    assert forced("harm dex 1 -- --odd") == "harm dex 1 --force -- --odd"
