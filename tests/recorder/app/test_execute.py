"""The application answers with data, whichever front end asks."""

import pytest

from recorder.app.execute import Lines, execute
from recorder.app.outcome import Actor, Interrupted, Opening, PageSettings
from rules.core.state import Due
from rules.errors import NotUnderstood

GM = Actor("shell")


@pytest.fixture
def ask(table, capsys):
    table.play("add Kira hack=1 stress=7", "clock new Vault 8")
    yield lambda line, actor=GM: execute(table.handle, line, actor)
    assert capsys.readouterr() == ("", "")


def test_an_outcome_has_the_entry_its_changes_and_what_is_due(ask):
    outcome = ask("kira hack push 6 4 clock vault")
    (report,) = outcome.reports
    assert (outcome.entry.number, outcome.problem, outcome.exit_status) == (4, None, 0)
    assert report.told[0].throw.dice.faces == (6, 4)
    assert ("Kira", "stress", 7, 9) in [
        (c.owner, c.label, c.before, c.after) for c in report.changes
    ]
    assert [(c.before.ticks, c.after.ticks) for c in report.clock_changes] == [(0, 2)]
    assert [type(due) for due in report.dues] == [Due]
    assert report.dues[0].line.startswith("trauma kira")


def test_a_refusal_is_returned_with_nothing_recorded(ask, table):
    outcome = ask("stress kira lots")
    assert isinstance(outcome.problem, NotUnderstood)
    assert (outcome.exit_status, outcome.changed_campaign, table.entry) == (2, False, 3)


def test_a_dry_run_has_a_report_and_no_entry(ask):
    outcome = ask("undo --dry-run")
    assert (outcome.reports[0].dry_run, outcome.entry, outcome.changed_campaign) == (
        True,
        None,
        False,
    )


def test_a_dry_run_at_a_sessions_end_makes_no_backup(ask, tmp_path):
    (tmp_path / "lines.txt").write_text("session start\nsession end")
    assert ask("run lines.txt --dry-run").reports[0].entries == 2
    assert not list(tmp_path.glob("*-backups"))


def test_a_files_reports_are_those_of_its_lines_played_singly(ask, table, open_table):
    lines = ["session start", "harm kira 1 Cut", "kira hack push 2 1", "tick vault 8", "undo 5"]
    other = open_table("sv", "other.crewlog")
    other.play("add Kira hack=1 stress=7", "clock new Vault 8")
    singly = [report for line in lines for report in other.do(line).reports]
    (batch,) = ask(Lines("\n".join(lines), "the text")).reports
    assert list(batch.reports) == singly


def test_play_and_serve_only_say_what_to_open(ask):
    assert ask("play --lan").opens == Opening(prompt=True, page=PageSettings(lan=True))
    assert ask("serve --port 0").opens == Opening(prompt=False, page=PageSettings(port=0))


@pytest.mark.parametrize(
    ("channel", "line", "inside"),
    [("api", "serve", "Campaign.play"), ("prompt", "demo", "play"), ("file", "restore", "run")],
)
def test_a_command_is_refused_outside_its_channels(ask, channel, line, inside):
    assert (
        ask(line, Actor(channel)).problem.message == f"`{line}` cannot be used inside `{inside}`."
    )


def test_a_follow_up_that_fails_leaves_the_recorded_lines_in_the_outcome(ask, table):
    outcome = ask(Lines("note Kept\nbackup -o copy.bak\nbackup -o copy.bak", "the text"))
    assert "never overwritten" in outcome.problem.message
    assert (outcome.changed_campaign, outcome.reports[0].entries, table.entry) == (True, 1, 4)


def test_ctrl_c_in_a_follow_up_still_shows_what_was_recorded(table, monkeypatch):
    def interrupt(log):
        raise KeyboardInterrupt

    monkeypatch.setattr("recorder.store.backups.keep_session_backup", interrupt)
    table.play("session start")
    with pytest.raises(Interrupted):
        table.play("session end")
    assert table.out.getvalue().startswith("#3 ")
