"""The character sheet, and its fields."""

from collections.abc import Iterator, Sequence
from typing import Any

import msgspec
from msgspec import Struct

from rules import names
from rules.core.base import Id, Names
from rules.core.base_sheets import Character, character_fields
from rules.core.fields import (
    Draft,
    Edit,
    Field,
    ItemListed,
    Items,
    ItemUnlisted,
    Number,
    Reading,
    value_at,
)
from rules.core.game import Track
from rules.core.own_fields import own_fields, relabelled
from rules.core.references import name_behind, referred_to
from rules.core.state import AnyState, by_name
from rules.dice import RollOutcome
from rules.pbta.abilities import AbilityGained, OwnMoves, name_of
from rules.pbta.contacts import Contact, Contacts
from rules.pbta.dice_fields import with_dice
from rules.pbta.game import FORWARD, Ability, PbtaGame
from rules.pbta.moves import Move
from rules.pbta.tops import within_tops
from rules.pbta.weapons import Trouble, Weapon, Weapons
from rules.wording import series, titled

STAT_RANGE = 20


class LatestRoll(Struct, omit_defaults=True, forbid_unknown_fields=True):
    """A character's latest roll: what its picks need to know, and what Help can still turn."""

    line_id: int = msgspec.field(name="place")
    session: int
    outcome: RollOutcome
    move: Id | None = None
    target: Id | None = None
    contact: Id | None = None
    weapon: str = ""
    answered_in: int | None = None
    has_hurt: bool = False


def _stat(name: str, path: tuple[str, ...], label: str = "", *aliases: str) -> Number:
    label = label or name.title()
    return Number(name, path, label, aliases, low=-STAT_RANGE, high=STAT_RANGE, firm=True)


class PlaybookChoice(Field, frozen=True):
    """A playbook brings its numbers, moves and items. What the table has changed stays."""

    def edit(self, draft: Draft, edit: Edit) -> None:
        with within_tops(draft):
            self._swap(draft, edit)

    def _swap(self, draft: Draft, edit: Edit) -> None:
        game: PbtaGame = draft.ruling.state.game
        sheet, blank = draft.sheet, draft.ruling.state.new_character()
        edit = Edit(edit.field, names.completed(edit.text, game.playbooks), edit.sign)
        old, new = game.playbook(sheet.playbook), game.playbook(edit.text)
        super().edit(draft, edit)
        if edit.text and game.playbooks and names.key_of(edit.text) not in game.playbooks:
            draft.ruling.remark(f"It brings nothing: the game has {series(game.playbooks)}.")
        for name in old.numbers | new.numbers:
            path = ("stats", name) if name in game.stats else (name,)
            held, usual = value_at(sheet, path), value_at(blank, path)
            if held == old.numbers.get(name, usual) != new.numbers.get(name, usual):
                draft.put(path, new.numbers.get(name, usual))
        moves = [name_of(move) for move in sheet.moves]
        for field, held, was, now in (
            ("moves", moves, old.starts_with, new.starts_with),
            ("gear", list(sheet.gear), old.items, new.items),
        ):
            for name in (name for name in was if name in held and name not in now):
                draft.emit(ItemUnlisted(draft.who, (field,), name))
        for ability in new.abilities:
            if ability.name in new.starts_with and ability.name not in moves:
                draft.emit(AbilityGained(draft.who, ability))
        for item in (item for item in new.items if item not in sheet.gear):
            draft.emit(ItemListed(draft.who, ("gear",), item))


class Conditions(Items, frozen=True):
    labels: dict[str, str] = {}

    def read(self, sheet: Any) -> Reading:
        return tuple(self.labels.get(name, name) for name in sheet.conditions)

    def add(self, draft: Draft, text: str) -> None:
        name = condition_named(draft.ruling.state.game, text)
        if draft.sheet.conditions.count(name) < draft.ruling.state.game.conditions[name].boxes:
            super().add(draft, name)

    def remove(self, draft: Draft, text: str) -> None:
        super().remove(draft, condition_named(draft.ruling.state.game, text))


def condition_named(game: PbtaGame, typed: str) -> str:
    known = game.conditions.items()
    labels = ((one.label, name) for name, one in known if one.label.lower() != name)
    spellings = [*((name, name) for name, _ in known), *labels]
    return names.find(typed, spellings, "condition")


def _fields(game: PbtaGame) -> Iterator[Field]:
    yield PlaybookChoice("playbook", goes_first=True)
    for name, stat in game.stats.items():
        yield _stat(name, ("stats", name), game.stat_label(name), *stat.aliases)
    yield from with_dice(own_fields(game.character), game)
    yield Number(FORWARD, signed=True)
    yield Number("ongoing", signed=True)
    if game.conditions:
        labels = {name: condition.label for name, condition in game.conditions.items()}
        yield Conditions("conditions", aliases=("condition",), labels=labels)
    yield OwnMoves("moves", prose=True)
    yield Items("gear")
    if game.has("weapons"):
        yield Number("damage_bonus", signed=True)
        yield Weapons("weapons", aliases=("weapon",), prose=True)
    if game.has("contacts"):
        yield Contacts("contacts", aliases=("contact",))


class PbtaCharacter(Character, kw_only=True):
    FROM_THE_GAME = ("stats",)

    playbook: str = ""
    stats: dict[str, int] = {}
    bonds: dict[str, int] = {}
    """Bonds by the other character's id, or by name if they were not yet in the campaign."""
    forward: int = 0
    ongoing: int = 0
    ongoing_for: dict[str, int] = {}
    """Ongoing modifiers for certain rolls, keyed by a move's id or a stat."""
    holds: dict[str, int] = {}
    """Hold, keyed by the id of the move that gave it, if any. The latest is last."""
    conditions: list[str] = []
    moves: list[str | Ability] = []
    gear: list[str] = []
    damage_bonus: int = 0
    weapons: list[Weapon] = []
    weapon_trouble: Trouble = ""
    """Trouble with a weapon that nobody named."""
    contacts: dict[Id, Contact] = {}
    nickname_boxes: list[str] = []
    latest: LatestRoll | None = None
    xp_reviewed: bool = False

    @classmethod
    def fields_in(cls, game: PbtaGame) -> tuple[Field, ...]:
        named = {field.name: field for field in _fields(game)}
        if any(box.kind == "role" for box in game.character.boxes) and not game.playbooks:
            del named["playbook"]  # The role box replaces the playbook field.
        in_order = {name: named[name] for name in (*game.order, *named) if name in named}
        fields = (*character_fields(game.character), *in_order.values())
        return tuple(relabelled(fields, game.character))

    @classmethod
    def special_fields_in(cls, game: PbtaGame) -> tuple[str, ...]:
        return (f"{game.bond}.NAME",) if game.bond else ()

    @classmethod
    def other_parts_in(cls, game: PbtaGame) -> tuple[str, ...]:
        return ("hold", "bonds") if game.bond else ("hold",)

    def listed_abilities(self) -> list[Any]:
        return self.moves

    def fit(self, game: PbtaGame) -> None:
        self.stats = {stat: self.stats.get(stat, 0) for stat in game.stats}
        self.conditions = [name for name in self.conditions if name in game.conditions]
        self.nickname_boxes = [box.name for box in game.character.boxes if box.kind == "nickname"]
        self.fit_own(game.character)

    @property
    def hold(self) -> int:
        return sum(self.holds.values())

    def rating(self, name: str) -> int | None:
        """The stat or the track that a move adds. None if the sheet has no such number."""
        held = self.stats.get(name, self.own.get(name))
        return held if isinstance(held, int) else None

    def may_roll(self, move: Move) -> bool:
        held = (names.comparable(name_of(one)) for one in self.moves)
        return not move.playbook or names.comparable(move.name) in held

    def abilities(self) -> list[Ability]:
        return [move for move in self.moves if isinstance(move, Ability)]

    def raise_of(self, track: Track) -> int:
        """What their abilities add to the track's top."""
        return sum(by for one in self.abilities() for name, by in one.raises if name == track.name)

    def nicknames(self) -> list[str]:
        return [
            *super().nicknames(),
            *filter(None, (str(self.own[box]) for box in self.nickname_boxes)),
        ]

    def ties(self) -> Iterator[tuple[str, str]]:
        yield from (("contact", contact.name) for contact in self.contacts.values())

    def rename_tie(self, was: str, name: str) -> None:
        for contact in self.contacts.values():
            contact.name = name if contact.name == was else contact.name

    def bond_with(self, who: Id, spellings: Sequence[str]) -> int | None:
        if who in self.bonds:
            return self.bonds[who]
        named = [(name, who) for name in spellings]
        return next((bond for key, bond in self.bonds.items() if names.matches(key, named)), None)

    def named_bonds(self, state: AnyState, known: Names | None = None) -> dict[str, int]:
        """The bonds by name. `known` may supply later names. An id that is not here is left out."""
        bonds = {}
        for key, bond in self.bonds.items():
            if who := referred_to(state, key):
                if who == key or who not in self.bonds:
                    bonds[known[who] if known else state.character(who).name] = bond
            elif name := name_behind(state, key):
                bonds[titled(name)] = bond
        return bonds

    def troubles(self) -> tuple[str, ...]:
        named = [f"{weapon.name} {weapon.trouble}" for weapon in self.weapons if weapon.trouble]
        return (*named, *([self.weapon_trouble] if self.weapon_trouble else []))

    def special_field(self, name: str, state: Any) -> Field | None:
        stat, _, other = name.partition(".")
        if not stat or stat.lower() != state.game.bond or not other:
            return super().special_field(name, state)
        if names.matches(other, by_name(state.characters)):
            who = names.find(other, by_name(state.characters), "character")
            label = f"{state.game.stat_label(stat.lower())} with {state.character(who).name}"
            return _stat(name, ("bonds", who), label)
        return _stat(name, ("bonds", names.key_of(other).replace(".", "")))

    def readings(self, game: PbtaGame) -> dict[str, Reading]:
        return {
            "hold": self.hold,
            **{f"contact {c.name}": c.standing() for c in self.contacts.values()},
            **({"weapon trouble": self.troubles()} if game.has("weapons") else {}),
        }
