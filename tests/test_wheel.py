"""The other tests read the source tree, so they would not miss a file that the wheel lacks."""

from zipfile import ZipFile

from hatchling.builders.wheel import WheelBuilder

from tests.table import ROOT

PACKAGES = ("exports", "recorder", "rules", "templates")


def test_the_wheel_has_every_file_of_the_packages(tmp_path):
    (path,) = WheelBuilder(str(ROOT)).build(directory=str(tmp_path), versions=["standard"])
    with ZipFile(path) as wheel:
        shipped = set(wheel.namelist())
    found = (file.relative_to(ROOT) for name in PACKAGES for file in (ROOT / name).rglob("*.*"))
    # Python and the file manager leave files of their own.
    ours = (file for file in found if "__pycache__" not in file.parts and file.name[0] != ".")
    assert {file.as_posix() for file in ours} - shipped == set()
    assert "recorder/language/vocabulary.toml" in shipped
