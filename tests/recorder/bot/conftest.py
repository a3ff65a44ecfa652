import pytest

from tests.recorder.bot.simulated import Server


@pytest.fixture
def start():
    servers = []
    yield lambda table, *players: servers.append(Server(table, *players)) or servers[-1]
    for server in servers:
        server.close()


@pytest.fixture
def server(table, start):
    table.play("add Kira pilot hack=2", "add Dex muscle", "clock new Vault 8", "session start")
    return start(table, "kira", "dex").seated()
