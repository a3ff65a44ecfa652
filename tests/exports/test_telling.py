"""The recap and the page tell what happened, and not what was typed."""

import pytest

from exports.recaps import recap
from recorder.campaign import corrections
from recorder.campaign.file import CampaignFile
from tests.exports.paper import written
from tests.exports.secrecy.outputs import documents, page, page_data, players
from tests.exports.secrecy.outputs import recap as recap_text


@pytest.fixture
def heist(table):
    """The next line is entry 6."""
    table.play("add Kira hack=1", "add Dex hack=1", "clock new Vault 8", "session start")
    return table


@pytest.fixture
def convicts(squad):
    """The next line is entry 6."""
    squad.play("add Doc", "add Moth", "add Sniper --npc", "session start")
    return squad


def told(table):
    return recap(players(table), 1)


def answers(table):
    return {row["entry"]: row["answers"] for row in table.json("log") if row["answers"]}


@pytest.mark.parametrize(
    "correction", [["amend 5 session start Title"], ["undo 5", "insert 4 scene Early"]]
)
def test_a_later_correction_does_not_redate_a_session(heist, monkeypatch, correction):
    heist.play("kira hack 4")
    played = told(heist).date
    monkeypatch.setattr(f"{CampaignFile.__module__}.now", lambda: "2099-01-01T10:00:00+00:00")
    monkeypatch.setattr(corrections, "now", lambda: "2099-01-01T10:00:00+00:00")
    heist.play(*correction)
    assert told(heist).date == played


def test_harm_hangs_under_the_roll_that_it_answers(heist):
    heist.play("dex hack 2", "kira hack 6", "harm dex 2 Stabbed", "resist dex prowess 4")
    dex, kira = told(heist).scenes[-1].moments
    assert ([follower.line_id for follower in dex.follows], kira.follows) == ([8, 9], [])


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        (["dex hack 2", "kira hack 2", "harm dex 1 A", "harm kira 1 B"], {8: 6, 9: 7}),
        (["dex hack 2", "kira hack 6", "complication minor"], {8: 6}),
        (["dex hack 2", "kira hack 6", "tick vault"], {}),
        (["dex hack 2", "kira hack 6", "harm dex 1 A", "tick vault"], {8: 6, 9: 6}),
        (["dex hack 4 clock vault", "kira hack 6", "tick vault"], {8: 6}),
        (["dex hack 6", "kira hack 2", "harm dex 1 A"], {8: 7}),
        (["dex hack 6", "kira hack 6", "harm dex 1 A"], {}),
        (["dex hack 2", "harm dex 1 A", "kira hack 2", "harm dex 1 B"], {7: 6, 9: 8}),
        (["dex hack 2", "note Ouch", "kira hack 6", "harm dex 1 A"], {9: 6}),
        (["dex hack 2", "scene Later", "harm dex 1 A"], {}),
        (["dex hack 2", "kira hack 2", "stress dex +1"], {8: 6}),
    ],
)
def test_a_consequence_knows_its_roll(heist, lines, expected):
    heist.play(*lines)
    assert answers(heist) == expected


def test_wounds_damage_and_picks_know_their_roll(convicts):
    convicts.play("doc dirty 4 4", "moth stealth 6 6", "choose doc 3", "damage doc 1d6 3")
    convicts.play("wound sniper +1", "wound doc +1")
    assert answers(convicts) == {8: 6, 9: 6, 10: 6, 11: 6}


def test_healing_tells_the_wounds_that_were_held(convicts):
    convicts.play("wound doc 2", "heal doc 5", "heal doc 1")
    text = documents(players(convicts))
    assert "recovers from 2 wounds" in text
    assert "5 wounds" not in text and "from 1 wound" not in text and "wounds -1" not in text


@pytest.mark.parametrize("before", [[], ["job end"], ["session end"]])
def test_heat_that_did_not_move_is_not_told_as_moving(heist, before):
    heist.play(*before, "heat -3", "session start")
    text = documents(players(heist))
    assert "Heat -3" not in text and "falls by" not in text


def test_heat_that_boils_over_is_told_in_full(heist):
    heist.play("heat 7", "job end", "heat 4")
    assert "rises by 4" in written(heist, "recap", ending=".md")


def test_a_vice_tells_the_stress_that_it_cleared(heist):
    heist.play("stress kira 2", "downtime kira vice 6 6")
    assert told(heist).scenes[-1].moments[-1].dice.verdict == "Clears 2"


def test_a_standing_at_its_end_does_not_rise(heist):
    heist.play("faction new Guild status=3", "faction status guild +1")
    assert "Guild rises" not in documents(players(heist))


def test_a_death_that_is_taken_back_is_no_highlight(heist):
    heist.play("set dex status=dead", "set kira status=dead", "set dex status=present")
    assert [highlight.text for highlight in told(heist).highlights] == ["Kira dies."]


def test_typed_text_keeps_its_capitals(heist):
    heist.play("add eVac playbook=McGyver", "house systems+=O'neil traumas+=PTSD", "tick vault")
    heist.play("heat 1 --system o'neil", "stress evac 9", "trauma evac ptsd")
    heist.play("stress kira 9", 'trauma kira "Can\'t Sleep" --force', "cred evac 1")
    text = documents(players(heist)).replace("&#39;", "'") + heist.play("show")
    assert [bad for bad in ("Can'T", "EVac", "O'Neil", "Ptsd", "Mcgyver") if bad in text] == []
    assert all(good in text for good in ("Can't Sleep", "PTSD", "heat in O'neil"))


def test_a_name_with_a_middle_dot_is_not_cut(heist):
    heist.play('rename kira "Kira · the Red"', "kira hack 4")
    roll = page_data(heist)["rolls"][0]
    assert (roll["who"], roll["what"]) == ("Kira · the Red", "Hack · risky, standard")


def test_a_closed_clock_keeps_its_last_name(heist):
    heist.play("rename vault Safe", "tick safe", "clock close safe")
    assert [clock["name"] for clock in told(heist).clocks] == ["Safe"]


def test_the_page_keeps_every_pick_that_is_owed(convicts):
    convicts.play("doc hand 4 4", "moth dirty 4 4", "sniper stealth 3 3")
    assert [one.label.split()[0] for one in page_data(convicts)["now"].pending] == ["Moth", "Doc"]


def test_the_page_shows_the_picks_that_help_has_granted(convicts):
    convicts.play("doc overwatch 4 4", "moth help doc 6 6", "choose 1")
    assert "Doc picks 1" in page(convicts)


def test_an_optional_pick_reads_as_optional(convicts, tmp_path):
    move = 'name="Duck"\nstat="move"\npartial={picks=1, optional=true, choices=["Hide"]}'
    (tmp_path / "moves.toml").write_text(f"[[move]]\n{move}")
    convicts.play("moves load moves.toml", "doc duck 4 4")
    assert "Doc may pick 1" in page(convicts)
    assert "1 optional pick" in convicts.play("next")
    assert "Pick up to 1" in convicts.play("moves duck")


@pytest.mark.parametrize(("die", "colour"), [(1, "success"), (4, "partial"), (6, "failure")])
def test_skipped_upkeep_is_coloured_by_what_it_means(heist, die, colour):
    heist.play(f"upkeep skip {die}")
    assert page_data(heist)["rolls"][0]["outcome"] == colour


def test_an_entanglement_is_headed_by_the_die_that_stood(heist):
    heist.play("entanglement 6 2")
    roll = page_data(heist)["rolls"][0]
    assert (roll["faces"], [other["faces"] for other in roll["others"]]) == ([2], [[6]])


@pytest.mark.parametrize("here", [[], ["set crew system=Holt"]])
def test_heat_shows_when_its_system_has_left_the_house_list(heist, here):
    heist.play(*here, "heat 3", "house systems=Sol,Vega")
    stars = {
        row.label: row.gauges[0].value
        for group in page_data(heist)["crew"]["groups"]
        for row in group.rows
    }
    assert stars == {"Sol": 0, "Vega": 0, "Holt" if here else "Rin": 3}
    assert f"Heat in {'Holt' if here else 'Sol'}" in page(heist)


def test_the_gms_markdown_marks_a_secret_tick_once(heist):
    heist.play("clock new Doom 6 --secret", "kira hack 4", "tick doom")
    lines = written(heist, "recap", "--gm", ending=".md").splitlines()
    assert [line for line in lines if "→" in line and "Doom" in line] == [
        "  - Doom 0\u00a0→\u00a01 of\u00a06 (secret)"
    ]


def test_the_log_is_searched_without_accents(heist):
    heist.play("note Oré waves", "note Nothing")
    assert [row["entry"] for row in heist.json("log --text ore")] == [6]


def test_a_tick_is_not_told_before_its_clock_starts(table):
    table.play("add Kira hack=1", "session start", "kira hack 4", "clock new Alarm 4", "tick alarm")
    text = recap_text(table)
    assert text.index("A clock starts: Alarm") < text.index("Alarm 0")
