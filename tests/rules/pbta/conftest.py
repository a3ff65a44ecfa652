import pytest


@pytest.fixture
def drop(squad):
    """Three convicts with no modifiers, and an enemy. The next entry is 7."""
    squad.play(
        'add Ghost wounds=3 contacts=Marl gear="Rope, Flare" weapons="Rifle, ranged, far, 2d6+1"',
        "add Patch wounds=3",
        "add Anvil",
        "add Sniper --npc",
        "session start",
    )
    return squad
