"""A released command, flag or JSON key is never lost.

`frozen/interface-*.json` hold them, as `interface_of` read them from each release. It asks only
through the shell's words, so it can be pointed at a new release. Never remake one: add another.
"""

import json
import re
import shutil

import pytest

from tests.table import FROZEN

RELEASES = sorted(FROZEN.glob("interface-*.json"))
QUERIES = ("show", "log", "audit", "next", "stats")
# The first release's help also told of the other game's commands. Each is checked in its own game.
OF_THE_OTHER_GAME = {
    "sv-format-1": """
        choose, wound, forward, bitcreds, armour, shield, points, grit, contact, weapon, jam,
        reload, moves, moves load
    """,
    "squad-format-1": """
        paid, group, fortune, flashback, harm, consequence, complication, resist, protect, armor,
        stress, trauma, xp, advance, gambit, cred, stash, debt, heat, wanted, ability, load, carry,
        job start, plan, engagement, job end, payoff, upkeep, upkeep skip, entanglement, downtime,
        overindulge
    """,
}


def interface_of(ask, why):
    """`ask` gives the output for a command's words."""
    listed = re.findall(r"^  ([a-z]+(?: [-a-z]+)?)  +[A-Z]", ask("help", "all"), re.MULTILINE)
    flags = {name: sorted(flags_in(ask("help", *name.split()))) for name in listed}
    lines = {**{query: [query] for query in QUERIES}, "why": ["why", *why]}
    keys = {name: sorted(keys_in(json.loads(ask(*line, "--json")))) for name, line in lines.items()}
    return {"why": why, "flags": flags, "keys": keys}


def flags_in(help_text):
    rows = re.findall(r"^  (-[-\w]+(?:, -[-\w]+)*)", help_text, re.MULTILINE)
    return {flag for row in rows for flag in row.split(", ")}


def keys_in(value, path=""):
    """The path of each key. Sheets are alike, so they share a `*` in place of their names."""
    if isinstance(value, list):
        return {key for item in value for key in keys_in(item, f"{path}[]")}
    if not isinstance(value, dict) or path == "[].events[]":  # The frozen campaigns hold events.
        return set()
    by_name = path in (".characters", ".clocks", ".factions", ".house.moves")
    inner = [(f"{path}.{'*' if by_name else key}", item) for key, item in value.items()]
    return {key for name, item in inner for key in (name, *keys_in(item, name))}


def items_of(interface):
    lists = [*interface["flags"].items(), *interface["keys"].items()]
    return {(command, item) for command, items in lists for item in ("", *items)}


@pytest.mark.parametrize("release", RELEASES, ids=lambda path: path.stem)
@pytest.mark.parametrize("campaign", ["sv-format-1", "squad-format-1"])
def test_every_released_command_flag_and_key_is_still_there(open_table, release, campaign):
    table, released = open_table(), json.loads(release.read_text("utf-8"))[campaign]
    shutil.copy(FROZEN / f"{campaign}.crewlog", table.path)
    present = interface_of(lambda *words: table.shell(*words)[1], released["why"])
    assert len(items_of(released)) > 500
    # A flag of `downtime` is on the page of each activity that takes it.
    activities = (flags for name, flags in present["flags"].items() if name.startswith("downtime "))
    if flags := sorted(set().union(*activities)):
        present["flags"]["downtime"] = flags
    others = {name.strip() for name in OF_THE_OTHER_GAME[campaign].split(",")}
    lost = items_of(released) - items_of(present)
    assert sorted(item for item in lost if item[0] not in others) == []
