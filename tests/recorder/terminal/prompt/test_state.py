import shutil
import signal
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from recorder.app.hints.remedies import forced, remedy_for
from rules.errors import Problem
from tests.needs import needs_signals
from tests.recorder.store.tampering import OVERWRITINGS, copy_in_place, hearing_hang_ups


def remedy(table, line):
    with pytest.raises(Problem) as refusal:
        table.play(line)
    return remedy_for(refusal.value, line, table.state)


def test_a_file_can_be_run_from_the_prompt_but_not_a_second_prompt(crew, prompted, tmp_path):
    (tmp_path / "lines.txt").write_text("tick alarm\ntick alarm\nshow")
    prompt = prompted(crew, "run lines.txt")
    assert (prompt.seen, prompt.news()) == (7, [])
    for line in ("play", "serve", "run -"):
        with pytest.raises(Problem, match=r"inside `play`|standard input"):
            prompt.do(line)


def test_a_file_put_in_the_campaigns_place_is_the_one_played_on(crew, prompted, tmp_path):
    copy = shutil.copy(crew.path, tmp_path / "copy")
    prompt = prompted(crew, "tick alarm 3")
    shutil.move(copy, crew.path)
    prompt.news()
    prompt.do("merge --let-go")
    prompt.do("tick alarm")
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


@pytest.mark.parametrize("line", ["kira zzz zzz 9", "show marl", "set kira hat=1", "stress 2 +1"])
def test_a_slip_has_no_remedy_but_editing(crew, line):
    assert remedy(crew, line) is None


def test_force_goes_ahead_of_a_bare_double_dash():
    assert forced("harm dex 1 -- --odd") == "harm dex 1 --force -- --odd"


@pytest.mark.parametrize("overwrite", OVERWRITINGS)
def test_a_look_takes_up_a_copy_and_keeps_its_warning_to_show(
    crew, prompted, open_table, overwrite
):
    copy = open_table(name=shutil.copy(crew.path, "copy"))
    copy.play("tick alarm 1", "note Theirs")
    prompt = prompted(crew, "tick alarm 3")
    overwrite(copy.path, crew.path)
    assert (prompt.news(), prompt.state, crew.err.getvalue()) == ([], copy.state, "")
    prompt.say_news([])
    assert "has been replaced" in crew.err.getvalue()


def test_a_look_at_an_empty_file_does_not_spoil_later_lines(crew, prompted):
    prompt, whole = prompted(crew), crew.path.read_bytes()
    crew.path.write_bytes(b"")
    assert prompt.news() == []
    crew.path.write_bytes(whole)
    prompt.do("tick alarm")
    assert (prompt.seen, crew.findings, prompt.warnings) == (6, [], [])


def test_a_look_does_not_wait_for_a_locked_file(crew, prompted):
    prompt = prompted(crew)
    crew.campaign.store.database.patience = float("inf")
    with closing(sqlite3.connect(crew.path)) as other:
        other.execute("BEGIN EXCLUSIVE")
        assert prompt.news() == []


def test_a_restore_at_the_prompt_shows_at_once(crew, prompted):
    prompt = prompted(crew, "backup -o early.bak", "tick alarm 3", "restore early.bak")
    assert (prompt.seen, [clock.ticks for clock in prompt.state.clocks.values()]) == (5, [0])
    assert prompt.warnings == []


def test_the_prompt_says_when_another_game_takes_its_place(crew, convicts, prompt):
    screen = prompt(crew)
    copy_in_place(convicts.path, crew.path)
    screen.shows("another campaign").type("ghost move 3 3\r").shows("#4 Ghost")
    assert crew.findings == []


@needs_signals
def test_closing_the_terminal_ends_the_prompt(crew, prompt):
    with hearing_hang_ups():
        screen = prompt(crew)
    screen.child.kill(signal.SIGHUP)
    assert screen.exit_status() == 128 + signal.SIGHUP
    assert "Traceback" not in screen.text


def test_a_refused_run_leaves_a_dismissed_offer_dismissed(crew, prompted):
    prompt = prompted(crew, "kira hack 2")
    prompt.pass_offer()
    Path("notes.txt").write_text("note Fine\nnonsense\n")
    with pytest.raises(Problem):
        prompt.do("run notes.txt")
    prompt.news()
    assert prompt.offer is None


def test_what_a_secret_line_offers_is_secret(convicts, prompted):
    prompt = prompted(convicts, "damage ghost 2d6 anvil 2 1 --secret")
    assert [one.line + one.rest for one in prompt.offer.options] == ["wound anvil +3 --secret"]
    assert "wound anvil +3 --secret" in convicts.play("damage ghost 2d6 anvil 2 1 --secret")
