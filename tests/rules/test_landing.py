"""A line lands on the thing that the GM meant, or says that it has not."""

import pytest

from rules.errors import NotUnderstood


@pytest.fixture
def heist(table):
    """The next line is entry 6."""
    table.play("add Kira hack=1", "add Dex hack=1", "clock new Vault 8", "session start")
    return table


def test_reduced_effect_falls_on_their_own_roll(heist):
    heist.play("kira hack great 6 clock vault", "dex hack zero 6 clock vault")
    assert "#6 now has standard effect" in heist.play("consequence kira reduced-effect --now")
    assert heist.ticks("vault") == 2


def test_reduced_effect_falls_on_a_group_that_they_were_in(heist):
    heist.play("group dex hack kira=6 dex=2 clock vault", "consequence kira reduced-effect --now")
    assert heist.ticks("vault") == 1


def test_reduced_effect_is_refused_for_someone_who_has_not_rolled(heist):
    heist.play("dex hack 6 clock vault")
    assert "Kira has rolled no action" in heist.refuse("consequence kira reduced-effect --now")


def test_a_worse_position_names_the_roll_when_it_is_not_their_own(heist):
    heist.play("kira hack controlled 2", "dex hack 2")
    assert "a step below #7" in heist.play("consequence kira worse-position")


def test_resistance_takes_their_own_consequence_first_and_names_the_others(heist):
    answer = heist.play("harm kira 2 Burn", "complication standard heat", "resist kira prowess 4")
    assert heist.character("kira").harm["1"] == ["Burn"]
    assert "Still open: the standard complication of #7." in answer
    heist.play("also on 7")
    assert heist.character("kira").harm["2"] == ["Burn"]


@pytest.mark.parametrize(
    ("lines", "gains"),
    [
        (["complication standard heat"], False),
        (["harm kira 1 A", "harm kira 1 B", "harm kira 2 C"], False),
        (["complication serious heat"], True),
        (["complication standard clock vault"], True),
        (["harm kira 1 A", "harm kira 2 C"], True),
    ],
)
def test_resistance_says_when_nothing_is_gained(heist, lines, gains):
    assert ("gains nothing" not in heist.play(*lines, "resist kira prowess 4")) == gains


@pytest.mark.parametrize(
    "line",
    [
        "note Kira shouts —help",
        "note Kira shouts --help",
        "harm kira 2 Cries -h",
        "kira hack 4 -m —help",
        "insert 5 note Kira shouts —help",
    ],
)
def test_a_story_with_a_help_flag_in_it_is_not_silently_lost(heist, line):
    with pytest.raises(NotUnderstood, match="put the story in quotes"):
        heist.play(line)


@pytest.mark.parametrize(
    "line", ["note --help", "note —help", "harm kira 2 --help", "kira hack -h"]
)
def test_help_is_still_given_before_any_story(heist, line):
    assert "Usage:" in heist.play(line)


def test_a_correction_tells_of_a_clock_that_was_closed_since(heist):
    heist.play("kira hack 4 clock vault", "clock close vault")
    answer = heist.play("amend 6 kira hack great 4 clock vault")
    assert "2 → 3/8, closed since" in answer and "No number changes" not in answer


def test_a_pick_that_a_new_roll_drops_is_named_with_the_line_that_makes_it(squad):
    answer = squad.play("add Moth", "moth parkour 4 4", "moth stealth 5 5")
    assert "The picks still open from #3 are dropped" in answer
    squad.play(answer.split("`")[1].replace(" N", " 1"))
    assert squad.character("moth").wounds == 1


@pytest.mark.parametrize(
    "lines", [["add Anvil", "set crew leader=anv"], ["set crew leader=Anvil", "add Anvil"]]
)
def test_the_leader_follows_a_rename(squad, lines):
    squad.play(*lines)
    assert "leader" not in squad.play("rename anvil Hammer")
    assert squad.shown["crew"]["leader"] == "Hammer"
    assert "led by Hammer" in squad.play("show")


def test_the_leader_is_not_whoever_takes_the_name_later(squad):
    squad.play("add Anvil", "set crew leader=Anvil", "rename anvil Hammer", "add Anvil")
    assert squad.shown["crew"]["leader"] == "Hammer"


def test_a_bond_that_was_set_by_name_follows_a_rename(squad):
    squad.play("add Anvil bond.ghost=2", "add Ghost", "rename ghost McCoy", "anvil help 4 4 mccoy")
    assert squad.shown["characters"]["anvil"]["bonds"] == {"mccoy": 2}
    assert squad.last_roll.total == 10


def test_also_after_an_amendment_is_refused_if_it_fits_both_lines(table):
    table.play(
        "add Kira hack=1", "add Dex hack=1", "dex hack 4", "kira hack 4", "amend 4 dex hack 5"
    )
    assert "also --on 4 push 3" in table.shell("also", "push", "3")[2]
    assert table.shell("also", "--on", "5", "desperate")[2] == ""


def test_a_name_pasted_from_an_answer_loses_its_direction_marks(table):
    table.play("add שרה", "stress \u2067שרה\u2069 +2")
    assert [c.stress for c in table.state.characters.values()] == [2]
