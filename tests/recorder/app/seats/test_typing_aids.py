from recorder.app.seats.taps import Tap
from recorder.app.seats.typing_aids import aid_for


def aid(seats, name, line):
    return aid_for(seats.follower.look(), seats.id_of(name), Tap(line))


def test_the_gm_is_read_the_line_back_with_its_secrecy_and_its_unknown_word(crew):
    found = aid(crew, "gm", "secret dex takes 2 stress")
    assert found.secret and [p.text for p in found.read_back] == ["secret", "Dex stress 0 → 2"]
    assert aid(crew, "gm", "stress  zork 1").word == (8, 12)


def test_a_player_gets_a_pool_and_its_odds_from_what_the_players_know(crew):
    crew.table.play("ability kira Mole --dice 1 --for hack --secret")
    found = aid(crew, "kira", "kira hack")
    assert (found.pool, found.odds[0]) == ("2 dice: Hack 2 · risky, standard", "31% success")
    assert "Mole" in aid(crew, "gm", "kira hack").pool and not found.read_back


def test_a_secret_name_gets_a_player_the_same_aid_as_nobodys(crew):
    crew.table.play("clock new Qybetrayal 4 --secret", "npc Qybetrayer --secret")
    for line in ("kira hack clock {}", "kira hack assist {}", "tick {}", "{}"):
        secret, unknown = (repr(aid(crew, "kira", line.format(word))) for word in ("qyb", "qyx"))
        assert secret.replace("qyb", "qyx") == unknown
