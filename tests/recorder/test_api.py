import shutil
from pathlib import Path

import pytest

from recorder import api
from recorder.api import Answer, Campaign, NotUnderstood, Problem
from tests.recorder.store.tampering import OVERWRITINGS, rewrite_last_body, sql, unguard
from tests.table import FROZEN


@pytest.fixture
def drift():
    with Campaign.create("drift.crewlog", "Drift", game="sv") as campaign:
        campaign.run("add Kira hack=2\njob start Heist")
        yield campaign


def stress(campaign, at=None):
    return campaign.show(at)["characters"]["kira"]["stress"]


def test_its_names_are_the_documented_ones():
    assert api.__all__ == ["Answer", "Campaign", "NotUnderstood", "Problem"]


@pytest.mark.parametrize("game", ["sv", "squad"])
@pytest.mark.parametrize("name", ["The Long Haul", "--game", 'Oré\'s "Luck"'])
def test_a_campaign_is_created_under_exactly_its_name(game, name):
    Campaign.create(Path("new.crewlog"), name, game).close()
    with Campaign.open(Path("new.crewlog")) as campaign:
        shown = campaign.show()
    assert (shown["name"], shown["game"], shown["entry"]) == (name, game, 1)


def test_create_never_overwrites(drift):
    with pytest.raises(Problem, match="never overwritten"):
        Campaign.create("drift.crewlog", "Other", "sv")
    assert drift.show()["name"] == "Drift"


@pytest.mark.parametrize(("name", "game"), [("Drift", "chess"), ("", "sv")])
def test_a_refused_create_makes_no_file(tmp_path, name, game):
    with pytest.raises(Problem):
        Campaign.create("new.crewlog", name, game)
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize(
    ("path", "cause"), [("none", "no campaign"), (".", "a folder"), ("diary", "not a crewlog")]
)
def test_open_refuses_what_is_no_campaign(path, cause):
    Path("diary").write_text("Dear diary")
    with pytest.raises(Problem, match=cause):
        Campaign.open(path)


def test_an_answer_has_its_own_entry_and_text_and_nothing_is_printed(drift, capsys):
    first, second = drift.play("stress kira 2"), drift.play("undo")
    assert (first.entry, first.warnings, second.entry) == (4, "", 5)
    assert "0 → 2" in first.text and "0 → 2" not in second.text
    assert capsys.readouterr() == ("", "")


@pytest.mark.parametrize("line", ["show", "undo --dry-run", "help"])
def test_a_line_that_records_nothing_has_no_entry(drift, line):
    answer = drift.play(line)
    assert (answer.entry, bool(answer.text), drift.show()["entry"]) == (None, True, 3)


@pytest.mark.parametrize("line", ["", "  ", "# An aside"])
def test_an_empty_line_has_an_empty_answer(drift, line):
    assert drift.play(line) == Answer(None, "", "")


@pytest.mark.parametrize(
    ("line", "understood"),
    [("frobnicate", False), ("cred kira -1", True), ("play", True), ("serve", True)],
)
def test_a_refusal_is_raised_with_a_hint_and_records_nothing(drift, line, understood):
    with pytest.raises(Problem) as refusal:
        drift.play(line)
    assert isinstance(refusal.value, NotUnderstood) != understood
    assert refusal.value.message and refusal.value.hint
    assert drift.play("note Next").entry == 4


def test_a_run_is_all_or_nothing(drift):
    with pytest.raises(Problem) as refusal:
        drift.run("stress kira 2\nstress nobody 1")
    assert ("line 2" in refusal.value.where, stress(drift)) == (True, 0)
    assert drift.run("stress kira 2\nstress kira 1").endswith("Recorded 2 entries.\n")
    assert (stress(drift, at=4), stress(drift)) == (2, 3)


def test_its_data_are_the_commands_json(drift, open_table):
    drift.run("kira hack 6 4\nnote Slip\nundo")
    table = open_table(name="drift.crewlog")
    assert drift.show() == table.json("show")
    assert drift.show(at=2) == table.json("show --at 2")
    assert drift.log() == table.json("log") != table.json("log --all") == drift.log(everything=True)
    assert drift.audit() == table.json("audit")


def test_an_audit_that_fails_is_returned_and_not_raised(drift):
    unguard("drift.crewlog")
    sql("drift.crewlog", "UPDATE entry SET line = 'add Kara' WHERE number = 2")
    report = drift.audit()
    assert (report["ok"], report["findings"][0]["entry"]) == (False, 2)


def test_a_warning_comes_with_its_answer(drift):
    Path("drift.crewlog-backups").write_text("in the way")
    drift.play("session start")
    assert "no backup was made" in drift.play("session end").warnings
    assert drift.play("note Next").warnings == ""


def test_each_call_sees_what_another_writer_has_committed(drift):
    with Campaign.open("drift.crewlog") as other:
        other.play("stress kira 2")
        assert drift.play("stress kira 1").entry == 5
        assert stress(other) == 3


@pytest.mark.parametrize("overwrite", OVERWRITINGS)
def test_a_replaced_file_is_used_and_the_next_answer_says_so(drift, overwrite):
    with Campaign.open(shutil.copy("drift.crewlog", "copy")) as copy:
        copy.play("stress kira 1")
    drift.play("stress kira 5")
    overwrite(Path("copy"), Path("drift.crewlog"))
    assert stress(drift) == 1
    with pytest.raises(Problem, match="lacks 1 entry"):
        drift.play("note After")
    assert "has been replaced" in drift.play("merge").warnings
    assert stress(drift) == 6
    assert (drift.play("note Again").warnings, drift.audit()["ok"]) == ("", True)


def test_it_keeps_to_its_file_when_the_program_changes_folder(drift, tmp_path, monkeypatch):
    Path("elsewhere").mkdir()
    monkeypatch.chdir("elsewhere")
    drift.run("session start\nstress kira 2\nsession end")
    drift.play("note Later")
    drift.play(f"restore {next(tmp_path.glob('*-backups/*session.bak'))}")
    assert (stress(drift), drift.show()["entry"], list(Path().iterdir())) == (2, 6, [])


def test_a_newer_file_asks_for_an_upgrade(drift):
    rewrite_last_body("drift.crewlog", "job.started/1", "job.started/99")
    for call in (drift.show, drift.audit, lambda: Campaign.open("drift.crewlog")):
        with pytest.raises(Problem, match="Upgrade crewlog"):
            call()


@pytest.mark.parametrize("name", ["sv-format-1", "squad-format-1"])
def test_its_data_is_what_a_program_would_parse_from_the_command(open_table, name):
    table = open_table()
    shutil.copy(FROZEN / f"{name}.crewlog", table.path)
    with Campaign.open(table.path) as campaign:
        given = [campaign.show(), campaign.log(everything=True), campaign.audit()]
        assert given == [table.json(line) for line in ("show", "log --all", "audit")]
        for sheet in given[0]["characters"].values():
            for value in filter(lambda value: isinstance(value, list | dict), sheet.values()):
                value.clear()
        assert campaign.show() == table.shown


def test_a_run_returns_its_warnings():
    with Campaign.create("warned.crewlog", "Warned", "sv") as campaign:
        Path("warned.crewlog-backups").write_text("In the way of the backup")
        assert "Warning: The session is recorded" in campaign.run("session start\nsession end")


def test_a_refusal_has_its_word_and_its_offers():
    with Campaign.create("slip.crewlog", "Slip", "sv") as campaign:
        campaign.play("add Kira hack=2")
        with pytest.raises(NotUnderstood) as refusal:
            campaign.play("kira hakc 6 4")
        problem = refusal.value
        assert problem.line[slice(*problem.word)] == "hakc"
        assert list(problem.offers) == ["kira hack 6 4"]
        assert "crewlog harm WHO" in campaign.play("? injury").text
