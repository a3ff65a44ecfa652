import json

import pytest

from recorder.store.snapshots import checksum
from rules.core.base import REVISION
from tests.recorder.store.tampering import rewrite_last_body, sql, unguard


def audit(table):
    status, out, _ = table.shell("audit", "--json")
    report = json.loads(out)
    assert status == (0 if report["ok"] else 1)
    return report


@pytest.mark.parametrize(
    "damage",
    [
        "UPDATE entry SET body = replace(body, '\"value\":2', '\"value\":1') WHERE number >= 7",
        "UPDATE entry SET line = 'note' WHERE number = 7",
        "UPDATE entry SET time = '2001' WHERE number = 7",
        "UPDATE entry SET alters = 'x' WHERE number = 7",
        "UPDATE entry SET body = '{' WHERE number = 7",
        "UPDATE entry SET body = x'ff00' WHERE number = 7",
        "UPDATE entry SET op = 'undo' WHERE number = 7",
        'UPDATE entry SET body = replace(body, \'stress.changed/1"\', \'xp.marked/1","track":"x"\')'
        " WHERE number = 7",
        "DELETE FROM entry WHERE number = 7",
    ],
)
def test_the_first_damaged_entry_is_named_and_nothing_is_made_worse(evening, damage):
    evening.play("stress kira 2", "stress dex 2")
    unguard(evening.path)
    sql(evening.path, damage)
    before = evening.path.read_bytes()
    (finding,) = audit(evening)["findings"]
    assert (finding["entry"], finding["fixes"]) == (7, ["salvage"])
    for command in (["show"], ["log"], ["export"], ["backup"], ["undo", "7", "--dry-run"]):
        errors = evening.shell(*command)[2]
        assert "ntry 7" in errors, command
    assert evening.path.read_bytes() == before


@pytest.mark.parametrize("checksum_too", [False, True])
def test_a_cache_that_differs_from_the_replay_is_found_and_can_be_rebuilt(evening, checksum_too):
    evening.play("stress kira 3", *["note Time passes"] * 30)
    ((state,),) = sql(evening.path, "SELECT state FROM snapshot")
    state = state.replace('"stress":3', '"stress":8')
    sql(evening.path, "UPDATE snapshot SET state = ?", state)
    if checksum_too:
        sql(evening.path, "UPDATE snapshot SET checksum = ?", checksum(state.encode()))
    else:
        assert "3/9" in evening.shell("show", "kira")[1]
    assert [finding["entry"] for finding in audit(evening)["findings"]] == [32]
    assert evening.shell("audit", "--rebuild-cache")[0] == 0
    assert "3/9" in evening.shell("show", "kira")[1]


def test_a_cache_from_another_fold_is_ignored(evening):
    evening.play("stress kira 3", *["note Time passes"] * 30)
    sql(evening.path, "UPDATE snapshot SET fold_version = 0, state = '{}'")
    assert audit(evening)["ok"]
    assert "3/9" in evening.shell("show", "kira")[1]


def test_rolls_that_were_struck_and_rolled_again_are_listed_and_do_not_fail(evening):
    evening.play(
        "kira hack 1 2", "undo", "kira hack 6 6", "dex scrap 1 1", "undo", "note Moving on"
    )
    report = audit(evening)
    assert report["ok"]
    assert [(item["entry"], item["message"]) for item in report["rerolled"]] == [
        (7, "Struck with 1 2, and rolled again in #9 with 6 6.")
    ]


def test_a_difference_from_older_rules_code_is_listed_and_does_not_fail(evening):
    evening.play("kira hack push 4")
    rewrite_last_body(evening.path, '{"value":2}', '{"value":1}')
    assert not audit(evening)["ok"]
    rewrite_last_body(evening.path, f'"revision":{REVISION}', '"revision":1')
    evening.shell("insert", "5", "note", "Earlier")
    report = audit(evening)
    assert (report["ok"], [item["entry"] for item in report["older_rules"]]) == (True, [7])
    evening.shell("insert", "6", "set", "kira", "hack=3")
    assert not audit(evening)["ok"]
    assert evening.shell("also", "--on", "7", "-m", "Told")[0] == 0
    assert not audit(evening)["ok"]


@pytest.mark.parametrize(
    ("amendments", "blamed"),
    [
        (["amend 7 6 1", "amend 7: Opens it"], "by #8 from 4 2 to 6 1"),
        (["amend 7 desperate", "amend 7 6 1", "hide 7"], "by #9 from 4 2 to 6 1"),
        (["amend 7 6 1", "amend 7 5 1"], "by #8 from 4 2 to 6 1, and by #9 from 6 1 to 5 1"),
        (["amend 7 6 1", "undo", "amend 7 5 1"], "by #10 from 4 2 to 5 1"),
        (["amend 7 6 1", "amend 7 great", "undo 8"], "by #8 from 4 2 to 6 1"),
    ],
)
def test_other_dice_are_put_down_to_the_amendments_that_gave_them(evening, amendments, blamed):
    evening.play("kira hack 4 2", *amendments)
    assert [item["message"] for item in evening.json("audit")["rerolled"]] == [f"Amended {blamed}."]
