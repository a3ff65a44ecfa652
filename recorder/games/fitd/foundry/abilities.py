"""An ability, an upgrade or a claim of a Foundry system, in the keys of a game's file."""

import re
from typing import Any

from recorder.imports.foundry.documents import as_number
from rules.core.own_rules import key_of_rule
from rules.fitd.abilities import Ability, Upgrade
from rules.fitd.game import FitdGame
from rules.fitd.house import raisable_rules

Table = dict[str, Any]

_LOADS = ("load.light", "load.normal", "load.heavy")
_RAISED_BY_AN_EFFECT = {
    "stress.max": ("stress_max",),
    "trauma.max": ("trauma_max",),
    "installs.stress_max_up": ("stress_max",),
    "installs.trauma_max_up": ("trauma_max",),
    "scoundrel.add_stress": ("stress_max",),
    "scoundrel.add_trauma": ("trauma_max",),
    "base_max_load": _LOADS,
    "installs.loaded_inst": _LOADS,
    "experience_max": ("xp_playbook",),
    "attributes.insight.exp_max": ("xp_attribute",),
    "gambits.refresh": ("extra_gambits",),
}
_A_BOX = re.compile(r"\bgets? \+1 (stress|trauma) box", re.IGNORECASE)
_SPENDS_ARMOR = re.compile(r"\b(?:expend|spend) your special armor", re.IGNORECASE)
_MORE_ARMOR = re.compile(r"second use of special armor", re.IGNORECASE)
_EVERY_RESISTANCE = re.compile(r"\+1d to (?:all )?resistance rolls\.", re.IGNORECASE)
_ONE_RESISTANCE = re.compile(r"When you resist with (\w+) ?, (?:gain|take) \+1d\.", re.IGNORECASE)


def as_a_table(ability: Ability, game: FitdGame) -> Table:
    """The keys that would give this ability."""
    names = {key_of_rule(rule): name for name, rule in raisable_rules(game).items()}
    table = {
        "name": ability.name,
        "text": ability.text,
        "dice": ability.dice,
        "for": list(ability.always_on),
        "raises": {names[key]: by for key, by in ability.raises if key in names},
        "special_armor": ability.special_armor,
    }
    if isinstance(ability, Upgrade):
        table |= {"cost": ability.cost * (ability.cost > 1), "system": ability.system}
    return {key: value for key, value in table.items() if value}


def what_it_gives(text: str, changes: list[tuple[str, str, str]], game: FitdGame) -> Table:
    """The dice, limits and armor that an ability's English text and its effects plainly give.

    A die that has a condition is left for the roll to ask for.
    """
    rules = raisable_rules(game)
    raises = {f"{box.lower()}_max": 1 for box in _A_BOX.findall(text)}
    for path, mode, operand in changes:
        for name in (name for name in _RAISED_BY_AN_EFFECT.get(path, ()) if name in rules):
            usual = game.rules.get(name, 0) if mode == "override" else 0
            if 0 < (by := (as_number(operand) or 0) - usual) <= 20:
                raises[name] = by
    resisted = [one.lower() for one in _ONE_RESISTANCE.findall(text)]
    resisted += game.attributes if _EVERY_RESISTANCE.search(text) else ()
    gifts = {
        "dice": int("+1d" in text),
        "for": [attribute for attribute in game.attributes if attribute in resisted],
        "raises": raises,
        "special_armor": 2 if _MORE_ARMOR.search(text) else int(bool(_SPENDS_ARMOR.search(text))),
    }
    return {key: value for key, value in gifts.items() if value}
