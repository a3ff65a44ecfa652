import pytest

from recorder.terminal.prompt.state import PromptState
from tests.recorder.terminal.prompt.screen import CREWLOG, Screen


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


class StrictPrompt(PromptState):
    """It raises a line's problem, so that no test passes over a refusal."""

    def do(self, line):
        if problem := super().do(line).problem:
            raise problem


@pytest.fixture
def prompted():
    """Plays lines at a new prompt on a table's campaign, and returns the prompt's state."""

    def play(table, *lines):
        prompt = StrictPrompt(table.console, table.handle)
        for line in lines:
            prompt.do(line)
        return prompt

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
