import pytest

OPENING = ("add Kira hack=1", "add Dex", "clock new Vault 8", "session start")


@pytest.fixture
def heist(table):
    """The next line is entry 6."""
    table.play(*OPENING)
    return table


@pytest.fixture
def convicts(squad):
    """The next line is entry 6."""
    squad.play("add Doc cool=1", "add Moth", "clock new Vault 8", "session start")
    return squad
