import pytest

from recorder.app.following import Follower
from recorder.app.seats.keys import GM, seated
from recorder.app.seats.replies import reply_to
from recorder.app.seats.taps import Tap, carry_out
from rules.names import key_of


class Seated:
    """A table's seats, with no server between them and the application."""

    def __init__(self, table):
        self.table, self.follower = table, Follower(table.path, print)
        database = self.follower.handle.file.store.database
        database.settings.append("PRAGMA synchronous = OFF")
        database.close()
        self.follower.handle.file.roller = table.roll_die

    def id_of(self, name):
        known = seated(self.follower.look().players.state).items()
        return GM if name == "gm" else next(who for who, one in known if key_of(one) == name)

    def tap(self, name, line, **more):
        outcome = carry_out(self.follower, self.id_of(name), Tap(line, **more))
        return reply_to(outcome, is_gm=name == "gm")

    def play(self, name, *lines):
        for line in lines:
            reply = self.tap(name, line)
            assert reply.status == 200, f"{line}: {reply.text}"
        return reply.text

    def refuse(self, name, line, **more):
        entry, reply = self.table.entry, self.tap(name, line, **more)
        assert (self.table.entry, reply.entry) == (entry, None)
        return reply.status, reply.text


@pytest.fixture
def seat(tmp_path_factory, monkeypatch):
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path_factory.mktemp("state")))
    made = []
    yield lambda table: made.append(Seated(table)) or made[-1]
    for seats in made:
        seats.follower.close()


@pytest.fixture
def crew(table, seat):
    table.play(
        "add Kira pilot hack=2 cred=2", "add Dex muscle", "clock new Vault 8", "job start Go"
    )
    return seat(table)


@pytest.fixture
def drop(squad, seat):
    squad.play("add Ghost gear=Rope", "add Anvil", "npc Sniper")
    return seat(squad)
