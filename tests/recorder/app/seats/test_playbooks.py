"""A loaded system's playbooks, and a character's own limits, on a player's seat."""

import pytest

from tests.foundry_systems import load
from tests.recorder.app.seats.tapping import controls_in, controls_of, send, view_of


def starting(seats, name, start):
    return [one for one in controls_of(seats, name) if one["line"].lower().startswith(start)]


def tap_first(seats, name, start):
    control = starting(seats, name, start)[0]
    reply = send(seats, name, control)
    assert reply.status == 200, (control["line"], reply.text)
    return control


def play_a_job_and_advance(table, seat, playbook, crew_type):
    """Returns the names of the abilities that the advances gave."""
    table.play(f"add Ash {playbook}", f"set crew type={crew_type}", "session start")
    seats, book = seat(table), table.state.game.playbooks[playbook]
    seats.play("gm", "job start Go")
    for start in ("load ash", "carry ash", "roll ash"):
        tap_first(seats, "ash", start)
    assert table.character("ash").load and table.last_roll
    assert [one for one in table.character("ash").items if one.carried]
    seats.play("gm", "job end", "session end")
    assert book.xp[0] in str(tap_first(seats, "ash", "xp ash playbook")["text"])
    seats.play("gm", "xp ash playbook =12", "xp crew =8")
    tap_first(seats, "ash", "advance ash")
    tap_first(seats, "gm", "advance crew")
    assert table.findings == []
    return table.character("ash").abilities[-1].name, table.crew.abilities[-1].name


@pytest.mark.parametrize(
    ("game", "playbook", "crew_type", "gained"),
    [
        ("sv", "courier", "tug", ("Light Feet", "Salvors")),
        ("blades", "lamplighter", "ferrymen", ("Long Pole", "Slack Water")),
    ],
)
def test_a_job_and_an_advance_take_only_taps(open_table, seat, game, playbook, crew_type, gained):
    table = open_table(game)
    load(table, game)
    assert play_a_job_and_advance(table, seat, playbook, crew_type) == gained


def test_a_seat_has_its_characters_own_limits_and_cannot_raise_them(table, seat):
    table.play("add Kira stress_max=10 load.light=4", "ability kira Plated --special-armor")
    table.play("job start Go", "stress kira 9", "harm kira 2 Shot")
    seats = seat(table)
    labels = [one["label"] for one in controls_in(view_of(seats, "kira"))]
    assert "Special armor" in labels
    assert "Choose a trauma" not in labels
    assert "4" in str(starting(seats, "kira", "load kira"))
    for line in ("set kira stress_max=20", "ability kira Huge --raises stress_max+9"):
        assert seats.refuse("kira", line)[0] == 403


def test_a_player_is_offered_a_recruit_only_if_they_may_spend_the_crews_coin(open_table, seat):
    table = open_table("blades")
    table.play(
        "add Vey", "cohort Rats gang Thugs", "harm rats 4 Routed", "job start Lift", "job end"
    )
    seats = seat(table)
    for may_spend in ("no", "yes"):
        table.play(f"house seats_spend={may_spend}")
        lines = [control["line"] for control in controls_of(seats, "vey")]
        assert ("downtime vey recruit" in lines) == (may_spend == "yes")
