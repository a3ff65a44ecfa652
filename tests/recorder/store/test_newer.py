"""Whatever is new in a later release's file, every command asks for an upgrade."""

import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from recorder.store import database_file, snapshots, tables
from recorder.store.log import SNAPSHOT_EVERY
from recorder.store.rows import Row
from rules.core import fields
from rules.core.base import REVISION
from rules.engines import ENGINES
from rules.errors import Problem
from tests.recorder.store.tampering import copy_in_place, rewrite, rewrite_body, sql, unguard
from tests.table import ROOT

COMMANDS = [
    "show",
    "log --session last",
    "note Hello",
    "undo",
    "audit",
    "audit --rebuild-cache",
    "recap -o out.md",
    "export -o out.jsonl",
    "backup",
    "salvage",
    "restore",
    "restore old.bak --force",
    "serve --port 0",
    "play",
]
# The line that makes the entry, and how a later release might have stored it.
SV = {
    "house rule": ("", '"stress_max":9', '"stress_max":9,"luck_max":3'),
    "key of a house rule": ("", '"light":3', '"light":3,"hauling":9'),
    "house rule's choice": ("", '"dice":"strict"', '"dice":"wild"'),
    "house rule's type": ("", '"stress_max":9', '"stress_max":"nine"'),
    "playbook's action": ("", '"rig":2', '"juggle":2'),
    "engine": ("", '"engine":"fitd"', '"engine":"d20"'),
    "house rule set later": ("house stress_max=8", '["stress_max"]', '["luck_max"]'),
    "ship's number": ("house ship.tub.hull=1", '"tub","hull"', '"tub","sails"'),
    "field": ("set kira look=Tall", '["look"]', '["star_sign"]'),
    "crew's field": ("set crew look=Rusty", '["look"]', '["vice"]'),
    "faction's field": ("faction new Guild tier=2", '["tier"]', '["stress"]'),
    "list": ("set kira friends+=Ana", '["friends"]', '["lovers"]'),
    "rating": ("set kira hack=1", '"actions","hack"', '"actions","juggle"'),
    "key in a number": ("set kira cred=1", '["cred"]', '["cred","hidden"]'),
    "field's type": ("set kira cred=1", '"value":1', '"value":"one"'),
    "status": ("set kira status=away", '"value":"away"', '"value":"captured"'),
    "rolled action": ("kira hack 4 4", '"action":"hack"', '"action":"juggle"'),
    "position": ("kira hack desperate 4 4", '"desperate"', '"doomed"'),
    "XP track": ("xp kira insight 1", '"track":"insight"', '"track":"luck"'),
    "harm level": ("harm kira 1 Cut", '"level":1', '"level":5'),
    "ship's system": ("damage hull 1", '"system":"hull"', '"system":"sails"'),
    "plan": ("plan assault Doors", '"plan":"assault"', '"plan":"siege"'),
    "event": ("stress kira 1", "stress.changed/1", "luck.changed/1"),
    "event's version": ("stress kira 1", "stress.changed/1", "stress.changed/99"),
    "event's key": ("stress kira 1", 'changed/1"', 'changed/1","why":1'),
    "intent": ("stress kira 1", '"stress/1"', '"luck/1"'),
    "intent's key": ("stress kira 1", '"stress/1"', '"stress/1","why":1'),
    "body's key": ("stress kira 1", '{"revision"', '{"mood":"dark","revision"'),
    "revision": ("stress kira 1", f'"revision":{REVISION}', f'"revision":{REVISION + 1}'),
}
SQUAD = {
    "house rule": ("", '"wounds_max":0', '"wounds_max":0,"luck_max":3'),
    "move's stat": ("", '"stat":"cool"', '"stat":"weird"'),
    "move's deed": ("", '"do":"wounds"', '"do":"explode"'),
    "stat": ("set kira cool=1", '"stats","cool"', '"stats","weird"'),
    "rolled stat": ("kira cool 3 3", '"stat":"cool"', '"stat":"weird"'),
}


@pytest.fixture(autouse=True)
def _never_serving(monkeypatch):
    """A server that did start would otherwise wait for ever."""
    monkeypatch.setattr("recorder.web.server.Server.until_stopped", lambda server: None)


def everything(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def asks_for_an_upgrade(table, commands=COMMANDS):
    before = everything(table.path.parent)
    for command in commands:
        status, _, errors = table.shell(*command.split())
        assert status == 1 and "Upgrade crewlog" in errors, (command, errors)
    assert everything(table.path.parent) == before


def as_json_lines(path):
    rows = (Row(*row)._asdict() for row in sql(path, "SELECT * FROM entry"))
    lines = (json.dumps({"format": 1, **row, "body": json.loads(row["body"])}) for row in rows)
    return "\n".join(lines)


@pytest.mark.parametrize(
    ("game", "novelty"), [*(("sv", name) for name in SV), *(("squad", name) for name in SQUAD)]
)
def test_anything_new_in_an_entry(open_table, game, novelty):
    line, old, new = {"sv": SV, "squad": SQUAD}[game][novelty]
    table, other = open_table(game), open_table(name="other.db")
    table.play("add Kira hack=2" if game == "sv" else "add Kira", "backup -o old.bak")
    table.play(*(["job start Heist"] if game == "sv" else []), line)
    number = table.entry if line else 1
    table.play("note Later")
    rewrite_body(table.path, number, old, new)
    asks_for_an_upgrade(table)
    with pytest.raises(Problem, match="Upgrade crewlog"):
        table.play("note From the prompt that was open all along")
    Path("log.jsonl").write_text(as_json_lines(table.path))
    asks_for_an_upgrade(other, ["import log.jsonl", f"restore {table.path.name}"])


def test_a_new_op(evening):
    evening.play("backup -o old.bak")
    rewrite(evening.path, 5, lambda row: row._replace(op="merge"))
    asks_for_an_upgrade(evening)


@pytest.mark.parametrize(
    "statement",
    [
        "CREATE TABLE seat (key)",
        "ALTER TABLE entry ADD COLUMN by TEXT",
        "ALTER TABLE snapshot ADD COLUMN game TEXT",
        "CREATE INDEX by_op ON entry (op)",
        "CREATE VIEW plays AS SELECT * FROM entry",
        "PRAGMA user_version = 2",
        "UPDATE snapshot SET fold_version = fold_version + 1",
    ],
)
def test_anything_new_in_the_tables(evening, statement):
    evening.play("backup -o old.bak", "audit --rebuild-cache")
    newer = Path(shutil.copy(evening.path, "newer.db"))
    evening.play("note Only here")
    sql(newer, statement)
    copy_in_place(newer, evening.path)
    asks_for_an_upgrade(evening)
    with pytest.raises(Problem, match="Upgrade crewlog"):
        evening.play("note From the prompt that was open all along")


def test_a_new_key_in_a_snapshot(evening):
    evening.play("backup -o old.bak", "audit --rebuild-cache")
    state = sql(evening.path, "SELECT state FROM snapshot")[0][0].replace("{", '{"weather":{},', 1)
    checksum = snapshots.checksum(state.encode())
    sql(evening.path, "UPDATE snapshot SET state = ?, checksum = ?", state, checksum)
    asks_for_an_upgrade(evening)


def test_a_new_column_in_an_export(evening, open_table):
    Path("log.jsonl").write_text(as_json_lines(evening.path).replace('"op"', '"by":null,"op"'))
    asks_for_an_upgrade(open_table(name="other.db"), ["import log.jsonl"])


def test_a_real_later_release_cannot_hide_its_entry_behind_its_snapshot(evening, tmp_path_factory):
    release = tmp_path_factory.mktemp("release")
    for package in ("exports", "recorder", "rules"):
        shutil.copytree(ROOT / package, release / package)
    terms = release / "rules/fitd/jobs.py"
    terms.write_text(terms.read_text("utf-8").replace('"plan/1"', '"plan/2"'), "utf-8")
    with (release / "rules/fitd/terms.py").open("a") as code:
        code.write("# A later release differs in its code too.\n")
    evening.play("backup -o old.bak")
    lines = "plan assault Walls\nplan assault Doors\n" + "note Time passes\n" * 2 * SNAPSHOT_EVERY
    command = [sys.executable, "-m", "recorder", "--campaign", evening.path, "run", "-"]
    subprocess.run(command, input=lines.encode(), cwd=release, check=True, capture_output=True)
    assert sql(evening.path, "SELECT min(entry) FROM snapshot")[0][0] > 8
    asks_for_an_upgrade(evening)


def test_a_newer_backup_is_listed_as_such(evening):
    backup = evening.play("backup").split()[-1]
    rewrite_body(backup, 2, '["actions","hack"]', '["star_sign"]')
    assert "from a newer crewlog" in evening.play("restore")


def test_an_edited_entry_is_damage_and_not_news(evening, open_table):
    unguard(evening.path)
    sql(evening.path, "UPDATE entry SET body = replace(body, '\"hack\"]', '\"hock\"]')")
    assert "salvage" in evening.shell("audit")[1]
    assert evening.shell("salvage", "-o", "new.db")[0] == 0
    assert open_table(name="new.db").shell("show")[0] == 0


def test_an_edited_intent_is_damage_too(evening):
    unguard(evening.path)
    sql(evening.path, "UPDATE entry SET body = replace(body, 'add/1', 'odd/1')")
    assert "salvage" in evening.shell("log", "--who", "kira")[2]


def test_statistics_that_a_database_browser_adds_are_not_news(evening):
    sql(evening.path, "ANALYZE")
    assert evening.play("note Hello").startswith("#7")


def test_a_fault_in_our_own_fold_is_not_blamed_on_the_file(evening, monkeypatch):
    monkeypatch.setattr(fields.FieldSet, "write_on", lambda event, sheet: sheet.no_such_thing)
    with pytest.raises(AttributeError, match="no_such_thing"):
        evening.shell("show")


def test_an_entry_that_we_could_not_read_back_is_never_stored(evening, monkeypatch):
    monkeypatch.setattr(fields.Choice, "value_of", lambda field, text, draft: text)
    with pytest.raises(AssertionError, match="unknown value of status"):
        evening.play("set kira status=captured")
    assert (evening.entry, evening.findings) == (6, [])


def test_the_schema_that_is_expected_is_the_one_that_is_made():
    assert [trigger.split()[2] for trigger in tables.TRIGGERS] == list(database_file.TRIGGERS)


@pytest.mark.parametrize("key", ENGINES)
def test_each_closed_word_is_a_field_of_a_stored_kind(key):
    game = ENGINES[key]()
    kinds = (*game.events(), *game.intents())
    listed = [(kind, where.split(".")[0]) for kind in kinds for where in kind.closed_words]
    assert len(listed) >= 5
    assert [(kind, field) for kind, field in listed if field not in kind.__struct_fields__] == []
