"""A player learns no secret from a page, an answer, a refusal or a preview."""

import random

import pytest

from recorder.app.seats.keys import seated
from recorder.app.seats.taps import Tap
from recorder.app.seats.typing_aids import aid_for
from recorder.app.seats.views import seat_view
from tests.effort import quick_run_takes, sized
from tests.exports.secrecy.secret_play import SECRET_WORD, SecretPlay
from tests.invented import OPENINGS, some_lines


def board_of(seats, name):
    sight = seats.follower.look()
    return sight.view.board_of(seat_view(sight, seats.id_of(name)))


@quick_run_takes(2)
@pytest.mark.parametrize("game", OPENINGS)
def test_nothing_that_a_seat_is_given_has_secret_text(open_table, seat, game):
    table, chance = open_table(game), random.Random(4)
    table.play(*OPENINGS[game])
    seats, play, recorded = seat(table), SecretPlay(table, chance), 0
    for _ in range(sized(40, 90)):
        play.play(play.line())
        if "Kira" not in seated(seats.follower.look().players.state).values():
            table.play("undo --cascade")
            continue
        lines = [play.aimed_at_a_secret("kira"), *some_lines(game, chance)]
        for line in (line.replace("tam", "kira") for line in lines if "zz" not in line):
            aid = aid_for(seats.follower.look(), seats.id_of("kira"), Tap(line))
            reply = seats.tap("kira", line)
            recorded += reply.status == 200
            assert reply.status in (200, 403, 422) and not aid.completions
            assert SECRET_WORD.findall(f"{reply} {aid}") == [], line
        assert SECRET_WORD.findall(board_of(seats, "kira")) == []
    assert recorded > 8 and len(set(SECRET_WORD.findall(table.play("log")))) > sized(3, 8)


@pytest.mark.parametrize(
    "line",
    [
        "kira hack 6 1 clock {}",
        "kira hack assist {}",
        "kira hack 6 1 with {}",
        "kira hack 6 1 bargain tick:{}",
        "{} hack",
        "protect kira {}",
        "carry kira {}",
        "set kira items-={}",
        "trauma kira {}",
        "tick {}",
        "downtime kira recover --doctor {}",
    ],
)
def test_a_secret_name_gets_the_same_reply_as_one_that_is_nobodys(crew, line):
    made = [
        "clock new Betrayal 4",
        "add Betrayer",
        "set kira items+=Betel",
        "house traumas+=betting",
    ]
    crew.table.play("stress kira 9", "ability kira Better --dice 1 --secret")
    crew.table.play(*(f"{one} --secret" for one in made))
    secret, unknown = (crew.tap("kira", line.format(word)) for word in ("bet", "qyx"))
    assert secret.status == unknown.status
    if secret.status != 200:
        assert secret.text.replace("bet", "qyx") == unknown.text
    assert not any(item.carried for item in crew.table.character("kira").items[-1:])


@pytest.mark.parametrize(
    "line",
    ["kira hack 6 1 --clock dooom", "protect kira moel", "mo hack", "downtime kira craft rig"],
)
def test_a_secret_changes_no_refusal_and_no_offer(crew, line):
    before = crew.tap("kira", line)
    crew.table.play("clock new Doom 4 --secret", "add Mole --secret", "add Moth --secret")
    assert crew.tap("kira", line) == before and before.status == 422


def test_a_roll_is_answered_without_its_secret_parts(crew):
    crew.table.play("ability kira Mole --dice 1 --for hack --secret", "clock new Doom 4 --secret")
    crew.table.play("stakes desperate clock doom", "stress kira 4 --secret")
    assert "desperate" in board_of(crew, "kira") and "Doom" not in board_of(crew, "kira")
    assert crew.refuse("kira", "kira hack 6 6")[1].startswith("That cannot be recorded from a seat")
    answer = crew.play("kira", "kira hack push 6")
    assert "stress 0 → 2" in answer and not any(word in answer for word in ("Mole", "Doom", "see"))
    assert crew.table.ticks("doom") == 2


def test_a_seat_resists_the_consequence_that_it_knows_of(crew):
    crew.table.play("harm kira 2 Shot", "harm kira 2 Poisoned --secret")
    assert "Poisoned" not in crew.play("kira", "resist kira prowess 6")
    assert crew.table.character("kira").harm["1"] == ["Shot"]


def test_a_pick_never_answers_a_secret_roll(drop):
    drop.table.play("ghost dirty 8", "ghost load 8 --secret")
    assert drop.refuse("ghost", "choose 1")[0] == 422


def test_a_seat_softens_and_takes_over_no_secret_consequence(crew):
    crew.table.play("clock new Doom 8 --secret", "complication serious --clock doom")
    assert "No consequence was open" in crew.play("kira", "resist kira insight 6")
    crew.table.play("harm dex 2 Poisoned --secret")
    crew.refuse("kira", "protect kira dex")
    assert (crew.table.ticks("doom"), crew.table.character("kira").harm_levels()) == (3, [])


@pytest.mark.parametrize(
    ("game", "secret", "line"),
    [
        ("sv", "ability kira Mole --dice 1", "advance kira --ability Mole"),
        ("sv", "set kira items+=Mole", "set kira items+=Mole"),
        ("squad", "set kira gear+=MOLE", "set kira gear+=Mole"),
        ("night-shift", "ability kira Mole", "advance kira --ability Mole"),
    ],
)
def test_a_player_sees_what_they_add_though_a_secret_has_its_name(
    open_table, seat, game, secret, line
):
    table = open_table(game)
    table.play("add Kira", f"{secret} --secret", *(["xp kira 8"] if "advance" in line else []))
    seats = seat(table)
    assert "Mole" in seats.play("kira", line) and "Mole" in board_of(seats, "kira")
    assert "MOLE" not in board_of(seats, "kira")


def test_a_name_only_clock_is_not_said_to_be_full(crew):
    crew.table.play("clock new Siege 8 --name-only", "stakes clock siege")
    assert "Siege" not in crew.play("kira", "kira hack 6")


def test_the_gms_seat_marks_what_the_players_do_not_see(crew):
    crew.table.play("set kira gm_notes=Watched", "ability kira Mole --dice 1 --for hack --secret")
    crew.table.play("kira hack 4", "harm dex 2 Poisoned --secret", "note Later")
    sight = crew.follower.look()
    view = seat_view(sight, crew.id_of("gm"))
    (kiras,), (dexs,) = (view["unknown"][crew.id_of(name)] for name in ("kira", "dex"))
    assert "+Mole" in kiras and "+Poisoned" in dexs
    poisoned = view["questions"][-1]
    assert poisoned["label"].endswith("Poisoned") and poisoned["is_secret"] and poisoned["reveal"]
    assert "partly secret" in sight.gm_view.board_of(view)
    assert "secret" not in board_of(crew, "kira")


def test_a_player_takes_off_no_more_than_they_know_of(crew, drop):
    crew.table.play("stress kira 1", "stress kira 3 --secret")
    drop.table.play("wound ghost 2 --secret")
    crew.play("kira", "stress -4")
    assert crew.refuse("kira", "stress -1")[0] == drop.refuse("ghost", "heal 2")[0] == 422
    assert (crew.table.character("Kira").stress, drop.table.character("Ghost").wounds) == (3, 2)
