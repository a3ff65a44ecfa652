"""What the file of a pool game offers: playbooks, types of crew, items and usual choices."""

from collections.abc import Collection, Iterator
from typing import Any

from msgspec.structs import asdict, replace

from rules.core.fields import Number
from rules.core.own_rules import key_of_rule
from rules.fitd.abilities import Ability, Upgrade
from rules.fitd.game import CHOSEN_FIELDS, FitdGame, Playbook
from rules.fitd.house import raisable_rules
from rules.gamefiles.options import MOST_OPTIONS
from rules.gamefiles.parts import LONGEST_LABEL, Part
from rules.gamefiles.sheets import (
    MOST_ITEMS,
    abilities_in,
    numbers_in,
    playbooks_in,
    starting_abilities,
    xp_triggers,
)
from rules.names import choices_among

CONTENT_KEYS = ("items", "listed_loads", "playbooks", "crews", "anyone", "any_crew", "choices")
MOST_OFFERS, MOST_FRIENDS = 120, 20
_MOST_RAISED_BY = 20


def with_content(game: FitdGame, file: Part) -> FitdGame:
    """The game, with what this file offers. Whatever the file leaves out stays as it was."""
    rules = game.rules | {key: dict(game.rules[key]) for key in ("playbooks", "ships")}
    game = replace(game, choices=game.choices | dict(_choices(file["choices"])))
    playbooks, crews = dict(game.playbooks), dict(game.crews)
    for key, table in playbooks_in(file["playbooks"]):
        dots = dict.fromkeys(game.actions, (0, game.rules["action_max"]))
        rules["playbooks"][key] = numbers_in(table["actions"], dots)
        playbooks[key] = _playbook(table, game)
    for key, table in playbooks_in(file["crews"]):
        numbers = dict.fromkeys(game.ship_numbers, (0, 20))
        rules["ships"][key] = numbers_in(table["numbers"], numbers)
        crews[key] = _crew_type(table, game)
    anyone, any_crew = file["anyone"], file["any_crew"]
    if anyone:
        anyone.expect("abilities")
        game = replace(game, anyone=Playbook(abilities=_abilities(anyone, game)))
    if any_crew:
        any_crew.expect("abilities", "offers", "claims", "prison_claims")
        read = {"abilities": _abilities(any_crew, game), **_offers(any_crew, game)}
        shared = replace(game.any_crew, **{key: some for key, some in read.items() if some})
        inside = _holdings(any_crew["prison_claims"], game) or game.prison_claims
        game = replace(game, any_crew=shared, prison_claims=inside)
    return replace(
        game,
        rules=rules,
        items=_items(file["items"]) if file["items"] else game.items,
        listed_loads=file["listed_loads"].switch(default=game.listed_loads),
        playbooks={key: book for key, book in playbooks.items() if book != Playbook()},
        crews={key: book for key, book in crews.items() if book != Playbook()},
    )


def _choices(part: Part) -> Iterator[tuple[str, dict[str, str]]]:
    part.expect(*CHOSEN_FIELDS)
    for field in (field for field in CHOSEN_FIELDS if part[field]):
        named = part[field].named(MOST_OPTIONS)
        yield field, {name.label(): one["about"].text() for name, one in named}


def _items(part: Part) -> dict[str, int]:
    return {
        name.label(): one["load"].number(0, 9, 1)
        for name, one in part.named(MOST_ITEMS, short="load")
    }


def _playbook(table: Part, game: FitdGame) -> Playbook:
    items, friends = _items(table["items"]), table["friends"].texts(MOST_FRIENDS, LONGEST_LABEL)
    return replace(_book(table, game), items=items, friends=friends)


def _crew_type(table: Part, game: FitdGame) -> Playbook:
    upgrades = dict.fromkeys(table["upgrades"].texts(MOST_ITEMS, 200), 0)
    contacts, offers = table["contacts"].texts(MOST_FRIENDS, LONGEST_LABEL), _offers(table, game)
    return replace(_book(table, game), items=upgrades, friends=contacts, **offers)


def _book(table: Part, game: FitdGame) -> Playbook:
    table.expect("about", "abilities", "starts_with", "xp")
    abilities = _abilities(table, game)
    return Playbook(
        about=table["about"].text(),
        abilities=abilities,
        starts_with=starting_abilities(table, [ability.name for ability in abilities]),
        xp=xp_triggers(table),
    )


def _abilities(table: Part, game: FitdGame) -> tuple[Ability, ...]:
    return tuple(_ability(name, one, game) for name, one in abilities_in(table))


def _offers(table: Part, game: FitdGame) -> dict[str, Any]:
    systems: Collection[str] = (*game.ship_systems, "other") if game.has("ship") else ()
    upgrades = (
        Upgrade(
            **asdict(_ability(name.label(), one, game)),
            cost=one["cost"].number(1, 9, 1),
            system=one["system"].one_of(systems, ""),
        )
        for name, one in table["offers"].named(MOST_OFFERS, short="text")
    )
    return {"offers": tuple(upgrades), "claims": _holdings(table["claims"], game)}


def _holdings(part: Part, game: FitdGame) -> tuple[Ability, ...]:
    named = part.named(MOST_OFFERS, short="text")
    return tuple(_ability(name.label(), one, game) for name, one in named)


def _ability(name: str, table: Part, game: FitdGame) -> Ability:
    rolls = table["for"].some_of(game.listed_roll_kinds)
    return Ability(
        name=name,
        text=table["text"].text(),
        dice=table["dice"].number(-10, 10, 1 if rolls else 0),
        always_on=rolls,
        raises=tuple(_raised(table["raises"], game)),
        special_armor=table["special_armor"].number(0, 10),
    )


def _raised(part: Part, game: FitdGame) -> Iterator[tuple[str, int]]:
    rules: dict[str, Number] = raisable_rules(game)
    for name, leaf in part.leaves():
        if name not in rules:
            others = choices_among(list(rules), name[:40]).rstrip(".?")
            leaf.refuse(f"an ability cannot raise that. {others}")
        yield key_of_rule(rules[name]), leaf.number(-_MOST_RAISED_BY, _MOST_RAISED_BY)
