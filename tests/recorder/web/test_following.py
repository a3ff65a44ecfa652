"""The page shows the file that is there now."""

import shutil

import pytest

from recorder.store import database_file
from tests.recorder.store.tampering import OVERWRITINGS, copy_in_place, rewrite_last_body


@pytest.mark.parametrize("overwrite", OVERWRITINGS)
def test_a_copy_of_the_same_length_is_shown_and_reported(heist, open_table, serve, overwrite):
    copy = open_table(name=shutil.copy(heist.path, "copy"))
    copy.play("tick alarm 5")
    heist.play("tick alarm 2")
    served = serve(heist)
    overwrite(copy.path, heist.path)
    served.until(lambda: "Alarm: 5 of 6" in served.get().text)
    assert sum("has been replaced" in report for report in served.reports) == 1


def test_another_games_campaign_is_shown(heist, squad, serve):
    squad.play("add Ghost")
    served = serve(heist)
    copy_in_place(squad.path, heist.path)
    served.until(lambda: "Ghost" in served.get().text)
    assert "Kira" not in served.get().text


def test_the_page_pauses_while_the_file_is_empty_and_then_goes_on(heist, serve, monkeypatch):
    monkeypatch.setattr(database_file, "SETTLE_SECONDS", 0)
    served, whole = serve(heist), heist.path.read_bytes()
    heist.path.write_bytes(b"")
    served.until(lambda: served.feed.trouble)
    heist.path.write_bytes(whole)
    served.until(lambda: not served.feed.trouble)
    assert len(served.reports) == 1


def test_a_newer_entry_pauses_the_page_and_asks_for_an_upgrade(heist, open_table, serve):
    newer = open_table(name=shutil.copy(heist.path, "newer"))
    newer.play("set kira look=Tall")
    rewrite_last_body(newer.path, '["look"]', '["star_sign"]')
    served = serve(heist)
    copy_in_place(newer.path, heist.path)
    served.until(lambda: served.reports)
    assert "Upgrade crewlog" in served.reports[0]
