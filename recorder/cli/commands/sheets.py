"""Characters, their fields, and the house rules."""

from itertools import takewhile
from typing import Annotated

from recorder.cli.command import argument, option, order
from recorder.cli.line import AnyLine, EditWords, Who, read_edits
from rules import names
from rules.core.base import CREW, HOUSE, Intent
from rules.core.campaign import RenameCampaign
from rules.core.clocks import ChangeClock
from rules.core.fields import Edit
from rules.core.sheets import AddCharacter, SetFields
from rules.core.state import by_name
from rules.errors import NotUnderstood, UnknownName


@order(
    'add "Kira Voss" playbook=pilot hack=1 look="Flight jacket"',
    "add Ghost cool=1 move=2 chat=-1 position=Scout",
    "add Sniper --npc --secret",
    owns_secret=True,
)
def add(
    line: AnyLine,
    name: Annotated[str, argument("NAME")],
    fields: Annotated[list[str] | None, argument("[FIELD=VALUE]...", "See `fields`.")] = None,
    npc: Annotated[bool, option("--npc", "An ally or an enemy, not of the crew.")] = False,
) -> Intent:
    """Add a character."""
    if "=" in name and name.partition("=")[0].isidentifier():
        raise NotUnderstood(f'"{name}" is a field, and the name comes first.', add.hint)
    # Capitalised words are more of the name. Any other is a field that has lost its "=".
    more = list(takewhile(lambda word: word[:1].isupper() and "=" not in word, fields or ()))
    edits = read_edits((fields or [])[len(more) :])
    return AddCharacter(" ".join([name, *more]), edits, npc, line.secret)


@order(
    "set kira hack=2 status=away",
    "set guard dead",
    'set kira items+="Mag boots" friends-=Marl',
    "set crew ship=stardancer system=Rin",
)
def set_(line: AnyLine, who: Who, fields: EditWords) -> Intent:
    """Change fields on the sheet of a character or the crew."""
    return SetFields(line.sheet(who), read_edits(fields))


@order('rename kira "Kara Voss"', "rename alarm Lockdown", "rename campaign Drift", prose_from=1)
def rename(
    line: AnyLine,
    old: Annotated[str, argument("WHO|CLOCK|campaign")],
    name: Annotated[str, argument("NAME")],
) -> Intent:
    """Rename a character, a clock or the campaign. The history follows."""
    if old.lower() == "campaign":
        return RenameCampaign(name)
    try:
        named = [*by_name(line.state.named_sheets()), *by_name(line.state.clocks), (CREW, CREW)]
        thing = names.find(old, named, "character or clock")
    except UnknownName:
        thing = line.sheet(old)
    if thing in line.state.clocks:
        return ChangeClock(thing, name=name)
    return SetFields(thing, (Edit("name", name),))


@order("house stress_max=10 dice=loose", "house traumas+=greedy", "house playbook.hacker.hack=2")
def house(line: AnyLine, rules: Annotated[list[str], argument("RULE=VALUE...")]) -> Intent:
    """Change house rules from this entry on. With no rule, list them."""
    return SetFields(HOUSE, read_edits(rules))
