"""`why`, `log`, `odds` and `stats`."""

import pytest

from recorder.campaign.stats import Fairness


def test_why_gives_each_entry_with_the_running_value(evening):
    evening.play(
        "kira hack push 4", "stress dex 1", "stress kira 9", "trauma kira cold", "stress kira -1"
    )
    assert evening.play("why kira stress") == (
        "    7  0 → 2     kira hack push 4\n"
        "    9  2 → 9     stress kira 9\n"
        "   10  9 → 0     trauma kira cold\n"
        "Kira's stress: 0.\n"
    )


@pytest.mark.parametrize(
    ("words", "entries"),
    [
        ("vault", [7, 8]),
        ("clock vault", [7, 8]),
        ("vault ticks", [7, 8]),
        ("crew gambits", [6]),
        ("crew heat", [9]),
        ("crew wanted", [9]),
        ("crew upkeep", [10]),
        ("kira insight", [2]),
        ("kira xp.insight", [11]),
        ("kira insight xp", [11]),
        ("kira hack", [2]),
        ("dex armor left", [3]),
    ],
)
def test_why_explains_any_number(evening, words, entries):
    evening.play("complication serious --clock vault", "resist kira insight 6", "heat 9")
    evening.play("set crew hull=4", "xp kira insight 1")
    assert [step["entry"] for step in evening.json(f"why {words}")] == entries


@pytest.mark.parametrize(
    ("options", "entries"),
    [
        ("--session 2", [10, 11]),
        ("--session last", [10, 11]),
        ("--who dex", [3, 7]),
        ("--kind roll", [7]),
        ("--kind stress", [7]),
        ("--text CRATE", [8]),
        ("--last 2", [10, 11]),
        ("--who dex --all", [3, 7, 12]),
        ("--kind undo --all", [13]),
        ("--kind secret", [8]),
    ],
)
def test_the_log_can_be_filtered(evening, options, entries):
    evening.play(
        "kira hack assist dex 4", "note The crate hums --secret", "session end", "cred kira 1"
    )
    evening.play("scene Later", "stress dex 1", "undo")
    assert [row["entry"] for row in evening.json(f"log {options}")] == entries


def test_the_log_of_a_late_session_is_the_same_when_read_from_the_cache(evening):
    for _ in range(5):
        evening.play("note Between", "session start", *["stress kira 1"] * 20, "session end")
    assert evening.json("log --session 5") == [
        row for row in evening.json("log") if row["session"] == 5
    ]


def test_odds_are_exact_and_record_nothing(evening):
    assert evening.play("odds kira hack push") == (
        "Kira · Hack · risky, standard\n"
        "  3 dice: Hack 2, push\n"
        "                        now   with +1d\n"
        "  critical             7.4%     13.2%\n"
        "  success             34.7%     38.6%\n"
        "  partial             45.4%     42.0%\n"
        "  failure             12.5%      6.2%\n"
    )
    assert evening.entry == 6


def test_odds_of_resisting_give_the_expected_stress_and_the_chance_of_trauma(evening):
    rows = evening.play("stress dex 6", "odds resist dex prowess").splitlines()
    assert rows[-2].split()[-2:] == ["2.50", "1.50"]
    assert rows[-1].split() == ["trauma", "50.0%", "25.0%"]


def test_odds_of_a_group_are_those_of_its_best_roll(evening):
    assert evening.play("odds group kira hack kira dex").splitlines()[-1].split()[1] == "18.8%"


def test_odds_of_a_move_count_forward(squad):
    rows = squad.play("add Ghost move=1", "forward ghost 1", "odds ghost parkour").splitlines()
    assert [row.split() for row in rows[-3:]] == [
        ["success", "41.7%", "58.3%"],
        ["partial", "41.7%", "33.3%"],
        ["failure", "16.7%", "8.3%"],
    ]
    assert "no roll" in squad.refuse("odds wound ghost 1")


def test_stats_keep_typed_generated_and_called_dice_apart(evening):
    evening.play(*["kira hack 6 6"] * 15, "kira hack 5", "dex scrap", "kira hack 1 1", "undo")
    stats = evening.json("stats")
    assert stats["typed"]["faces"] == [0, 0, 0, 0, 0, 30]
    assert (sum(stats["rolled"]["faces"]), stats["rolled"]["p_value"]) == (2, None)
    assert stats["rollers"]["Kira"]["expected"]["critical"] == pytest.approx(16 / 36)
    told = evening.play("stats")
    assert "table: 30; they look uneven" in told
    assert "crewlog: 2; too few" in told


@pytest.mark.parametrize(("faces", "p_value"), [((10,) * 6, 1.0), ((5, 8, 9, 8, 10, 20), 0.0199)])
def test_the_fairness_test_is_chi_squared_with_five_degrees_of_freedom(faces, p_value):
    assert Fairness(faces).p_value == pytest.approx(p_value, abs=1e-4)


def test_why_follows_a_harm_through_every_level(evening):
    evening.play("harm dex 3 Shot", "resist dex prowess 6", "harm dex 1 Cut")
    assert [step["entry"] for step in evening.json("why dex harm")] == [7, 8, 9]
    assert evening.play("why dex harm").endswith("lesser harm Cut, moderate harm Shot.\n")
