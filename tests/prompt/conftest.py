import pytest

from recorder.prompt.seat import Seat
from tests.prompt.screen import CREWLOG, Screen


@pytest.fixture(autouse=True)
def _with_a_home_of_its_own(tmp_path_factory, monkeypatch):
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path_factory.mktemp("state")))


@pytest.fixture
def crew(table):
    table.play('add "Kira Voss" hack=1 helm=2', "add Dex scrap=2", "job start Heist")
    table.play("clock new Alarm 6")
    return table


@pytest.fixture
def convicts(squad):
    squad.play("add Ghost move=2", "add Anvil tough=2")
    return squad


@pytest.fixture
def seated():
    """Plays lines from a new seat at a table, and returns the seat."""

    def play(table, *lines):
        seat = Seat(table.desk)
        for line in lines:
            seat.do(line)
        return seat

    return play


@pytest.fixture
def prompt():
    """Opens `crewlog play` on a table's campaign, in a terminal."""
    screens = []

    def open_at(table, *options, **terminal):
        screens.append(Screen([*CREWLOG, "--campaign", table.path, "play", *options], **terminal))
        return screens[-1].until(lambda: screens[-1].line in ("›", ">"))

    yield open_at
    for screen in screens:
        screen.close()
