import pytest


@pytest.fixture
def heist(table):
    """Kira and Dex on a job, with 2 gambits and a clock. The next entry is 7."""
    table.play(
        "add Kira hack=2 helm=1 cred=1",
        "add Dex scrap=2 doctor=1",
        "clock new Vault 8",
        "session start",
        "job start Heist",
    )
    return table
