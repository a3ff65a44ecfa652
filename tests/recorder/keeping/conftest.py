import shutil

import pytest


@pytest.fixture
def copy_of(open_table, tmp_path):
    """Opens a copy of a table's campaign, as it is now, in a folder of its own."""
    made = []

    def copy(table):
        made.append(folder := tmp_path / f"copy-{len(made)}")
        folder.mkdir()
        other = open_table(name=f"{folder.name}/{table.path.name}")
        shutil.copy(table.path, other.path)
        other.hurry()
        return other

    return copy
