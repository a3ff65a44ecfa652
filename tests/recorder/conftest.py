import pytest


@pytest.fixture
def evening(table):
    """Kira (2), Dex (3), a clock (4), a session (5) and a job (6). The next entry is 7."""
    table.play(
        "add Kira hack=2",
        "add Dex scrap=2",
        "clock new Vault 8",
        "session start",
        "job start Heist",
    )
    return table
