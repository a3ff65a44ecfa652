"""The character sheet, and its fields."""

import re
from collections.abc import Iterable
from typing import Any, ClassVar

from msgspec import Struct, field

from rules import names
from rules.core.base_sheets import Character, character_fields
from rules.core.fields import (
    Choice,
    Draft,
    Edit,
    Field,
    Items,
    ItemUnlisted,
    Number,
    Path,
    Reading,
    SheetEvent,
    Switch,
    Text,
)
from rules.core.own_fields import own_fields
from rules.core.ruling import AnyRuling
from rules.fitd.abilities import Abilities, Ability, AbilityGained
from rules.fitd.game import LIFESTYLE, FitdGame, Playbook
from rules.fitd.terms import FATAL, HARM_LEVELS, MOST_COHORT_TYPES, STASH_FOR_A_LIFESTYLE, Position
from rules.wording import only_if, series, stored_term

LOADS = ("light", "normal", "heavy")
COHORTS = ("gang", "expert")


class Item(Struct, omit_defaults=True, forbid_unknown_fields=True):
    name: str
    load: int = 1
    carried: bool = False

    def __str__(self) -> str:
        return self.name if self.load == 1 else f"{self.name} ({self.load})"


class ItemOwned(SheetEvent, frozen=True, tag="item.owned/1"):
    is_an_edit = True
    path: ClassVar[Path] = ("items",)
    may_copy = ("name",)

    name: str
    load: int = 1

    def write_on(self, sheet: "FitdCharacter") -> None:
        sheet.items.append(Item(self.name, self.load))


def read_item(text: str) -> Item:
    """Parse "Rifle (2)", where the number is the item's load."""
    if sized := re.fullmatch(r"(.+)\(([0-9])\)", text, re.DOTALL):
        return Item(sized[1].rstrip(), int(sized[2]))
    return Item(text)


def item_as_listed(game: FitdGame, character: "FitdCharacter", text: str) -> Item:
    """The named item, with the load that the game's file gives it unless one is typed."""
    item = read_item(text)
    tables = listed_items(game, character)
    lists = [[(name, Item(name, load)) for name, load in table.items()] for table in tables]
    every = [pair for pairs in lists for pair in pairs]
    if whole := [one for name, one in every if names.comparable(name) == names.comparable(text)]:
        return whole[0]
    listed = names.listed_as(text, lists) if item.name == text else None
    if not listed and text.islower() and len(names.matches(text, every)) > 1:
        return names.find(text, every, "item")
    return listed or item


def listed_items(game: FitdGame, character: "FitdCharacter") -> list[dict[str, int]]:
    return [game.playbook(character.playbook).items, *only_if(game.listed_loads, game.items)]


def swap_starting_abilities(draft: Draft, old: Playbook, new: Playbook) -> None:
    held = [ability.name for ability in draft.sheet.abilities]
    for name in old.starts_with:
        if name in held and name not in new.starts_with:
            draft.emit(ItemUnlisted(draft.who, ("abilities",), name))
    for ability in new.abilities:
        if ability.name in new.starts_with and ability.name not in held:
            draft.emit(AbilityGained(draft.who, ability))


class Belongings(Items, frozen=True):
    def add(self, draft: Draft, text: str) -> None:
        item = item_as_listed(draft.ruling.state.game, draft.sheet, text)
        draft.emit(ItemOwned(draft.who, item.name, item.load))


def with_whole_name(edit: Edit, known: Iterable[str]) -> Edit:
    return Edit(edit.field, names.completed(edit.text, known), edit.sign)


class PlaybookChoice(Field, frozen=True):
    """A playbook brings its dots, abilities and items. What the table has changed stays."""

    def edit(self, draft: Draft, edit: Edit) -> None:
        game, playbooks = draft.ruling.state.game, draft.ruling.state.house.playbooks
        edit = with_whole_name(edit, playbooks)
        was, now = game.playbook(draft.sheet.playbook), game.playbook(edit.text)
        old = playbooks.get(names.key_of(draft.sheet.playbook), {})
        new = playbooks.get(names.key_of(edit.text), {})
        has_played = draft.sheet.in_cast and not draft.ruling.state.is_new(draft.sheet)
        if has_played and draft.sheet.playbook:  # What they have played with is theirs to keep.
            was, old, new = Playbook(), {}, {}
        super().edit(draft, edit)
        if edit.text and playbooks and names.key_of(edit.text) not in playbooks:
            draft.ruling.remark(f"No starting dots: only {series(playbooks)} have them.")
        for action in game.actions:
            rating = draft.sheet.actions[action]
            if rating == old.get(action, 0) and rating != new.get(action, 0):
                draft.put(("actions", action), new.get(action, 0))
        swap_starting_abilities(draft, was, now)
        for item in list(draft.sheet.items):
            if item.name in was.items and item.name not in now.items and not item.carried:
                draft.emit(ItemUnlisted(draft.who, ("items",), item.name))
        for name, load in now.items.items():
            if all(item.name != name for item in draft.sheet.items):
                draft.emit(ItemOwned(draft.who, name, load))

    def value_of(self, text: str, draft: Draft) -> str:
        known = names.key_of(text) in draft.ruling.state.house.playbooks
        return text.lower() if known else text


def trauma_as_stored(text: str, ruling: AnyRuling) -> str:
    """The trauma as the house rules spell it, if they list it."""
    listed = (trauma for trauma in ruling.state.house.traumas if trauma.lower() == text.lower())
    return next(listed, stored_term(text))


class Traumas(Items, frozen=True):
    def add(self, draft: Draft, text: str) -> None:
        super().add(draft, trauma_as_stored(text, draft.ruling))


class CohortKind(Choice, frozen=True):
    """Setting this field also makes the sheet an NPC, since a cohort is never a player's."""

    def edit(self, draft: Draft, edit: Edit) -> None:
        super().edit(draft, edit)
        if not draft.sheet.npc:
            draft.put(("npc",), True)


class Listed(Items, frozen=True):
    """A list whose usual items the game has, so that they can be typed in short."""

    def add(self, draft: Draft, text: str) -> None:
        known = [(name, name) for name in draft.ruling.state.known_values(self.name)]
        super().add(draft, names.listed_as(text, [known]) or text)


class CohortTypes(Field, frozen=True):
    """A cohort's types, as a list. They are stored as its role."""

    def edit(self, draft: Draft, edit: Edit) -> None:
        known = [(name, name) for name in draft.ruling.state.known_values("types")]
        typed = [names.listed_as(one, [known]) or one for one in types_in(edit.text)]
        held = draft.sheet.types
        if edit.sign == "-=":
            gone = [names.choose(one, held, "type") for one in typed]
            typed = [one for one in held if one not in gone]
        types = list(dict.fromkeys([*held, *typed] if edit.sign == "+=" else typed))
        if len(types) > MOST_COHORT_TYPES:
            draft.ruling.forbid(f"A cohort has {MOST_COHORT_TYPES} types at most.", "Drop one.")
        draft.put(self.path, ", ".join(types))


def types_in(text: str) -> list[str]:
    return list(filter(None, map(str.strip, re.split(r"[,/;]| and | & ", text))))


class UsesLeft(Number, frozen=True):
    """The sheet stores the uses spent, so that more armor gives more uses at once."""

    spent: str = ""
    kinds: tuple[str, ...] = ()

    def edit(self, draft: Draft, edit: Edit) -> None:
        if edit.sign != "=":
            super().edit(draft, edit)
        uses = sum(getattr(draft.sheet, kind) for kind in self.kinds)
        left = Number(self.name, high=uses, firm=True).value_of(edit.text, draft)
        draft.put((self.spent,), uses - left)


def _own_limit(rule: str) -> Any:
    return lambda draft: getattr(draft.ruling.state.house_of(draft.sheet), rule)


def _most_dots(draft: Draft) -> int:
    most: int = draft.ruling.state.action_max(draft.sheet)
    return most


def _cohort_fields() -> tuple[Field, ...]:
    edges, flaws = Listed("edges", aliases=("edge",)), Listed("flaws", aliases=("flaw",))
    return CohortKind("cohort", options=COHORTS), edges, flaws


def _fields(game: FitdGame) -> tuple[Field, ...]:
    return (
        *character_fields(game.character),
        PlaybookChoice("playbook", goes_first=True),
        *(Text(name) for name in ("alias", "heritage", "background", "vice", "vice_source")),
        *(
            Number(action, ("actions", action), action.title(), high=_most_dots)
            for action in game.actions
        ),
        Number("stress", high=_own_limit("stress_max"), firm=True),
        Traumas("traumas", aliases=("trauma",)),
        Switch("retired"),
        *(Items(f"harm.{n}", shown_as=f"{name} harm") for n, name in HARM_LEVELS.items()),
        Number("healing", high=_own_limit("healing_clock"), firm=True),
        Number("armor", shown_as="armor per job", aliases=("armour",), high=10, firm=True),
        Number("heavy_armor", high=10, firm=True),
        Number("special_armor", high=10, firm=True),
        UsesLeft("armor_left", spent="armor_used", kinds=("armor", "heavy_armor")),
        UsesLeft(
            "special_armor_left", ("special_left",), spent="special_used", kinds=("special_uses",)
        ),
        *(Number(f"xp.{t}", shown_as=f"{t} XP", aliases=(f"{t}_xp",)) for t in game.xp_tracks),
        Number(game.money, ("cred",)),
        Number("stash"),
        Choice("load", options=LOADS),
        Abilities("abilities", aliases=("ability",), prose=True),
        Belongings("items", aliases=("item",)),
        Items("friends", aliases=("friend",)),
        Items("rivals", aliases=("rival",)),
        *(_cohort_fields() if game.has("cohorts") else ()),
        *own_fields(game.character),
    )


class FitdCharacter(Character, kw_only=True):
    FROM_THE_GAME = ("actions", "xp")
    TIES: ClassVar[dict[str, str]] = {"friend": "friends", "rival": "rivals"}

    playbook: str = ""
    alias: str = ""
    heritage: str = ""
    background: str = ""
    vice: str = ""
    vice_source: str = ""
    actions: dict[str, int] = {}
    stress: int = 0
    traumas: list[str] = []
    retired: bool = False
    harm: dict[str, list[str]] = field(default_factory=lambda: {str(n): [] for n in HARM_LEVELS})
    healing: int = 0
    armor: int = 1
    heavy_armor: int = 0
    special_armor: int = 0
    armor_used: int = 0
    special_used: int = 0
    xp: dict[str, int] = {}
    cred: int = 0
    stash: int = 0
    load: str = ""
    abilities: list[Ability] = []
    items: list[Item] = []
    friends: list[str] = []
    rivals: list[str] = []
    cohort: str = ""
    """The kind of cohort, if this is one. A cohort rolls its quality for every action."""
    edges: list[str] = []
    flaws: list[str] = []
    recruiting: int = 0
    """For a dead cohort: the activities that have gone into replacing it."""
    traumas_owed: int = 0
    """Traumas owed from prison, which are due whatever the character's stress is."""

    # What waits for this character's next action roll.
    next_effect: int = 0
    next_position: Position | None = None
    next_position_steps: int = 0

    activities_used: int = 0
    activities_prepaid: int = 0
    trained: list[str] = []
    """The tracks that they have trained in this downtime."""
    vice_settled: bool = False
    has_a_new_trauma: bool = False
    """Whether the character has taken a trauma since the last downtime began."""
    vice_is_sated: bool = False
    """Whether a new trauma has sated the vice, so that skipping it is free in this downtime."""
    overindulged: bool = False
    xp_reviewed: bool = False

    @classmethod
    def fields_in(cls, game: FitdGame) -> tuple[Field, ...]:
        return _fields(game)

    @classmethod
    def other_parts_in(cls, game: FitdGame) -> tuple[str, ...]:
        return ("harm",)

    def listed_abilities(self) -> list[Any]:
        return self.abilities

    def special_field(self, name: str, state: Any) -> Field | None:
        if name.lower() in ("type", "types") and self.cohort:
            return CohortTypes("types", ("role",))
        return super().special_field(name, state)

    def fit(self, game: FitdGame) -> None:
        self.actions = {action: self.actions.get(action, 0) for action in game.actions}
        self.xp = {track: self.xp.get(track, 0) for track in game.xp_tracks}
        self.fit_own(game.character)

    def nicknames(self) -> list[str]:
        return [*super().nicknames(), *only_if(self.alias, self.alias)]

    @property
    def has_left(self) -> bool:
        return self.status == "dead" or self.retired

    @property
    def is_an_outsider(self) -> bool:
        return self.npc and not self.cohort

    @property
    def in_cast(self) -> bool:
        return not self.npc and self.status == "present" and not self.retired

    @property
    def armor_left(self) -> int:
        return max(0, self.armor + self.heavy_armor - self.armor_used)

    @property
    def special_left(self) -> int:
        return max(0, self.special_uses - self.special_used)

    @property
    def special_uses(self) -> int:
        return max([self.special_armor, *(ability.special_armor for ability in self.abilities)])

    @property
    def types(self) -> list[str]:
        return types_in(self.role) if self.cohort else []

    @property
    def is_destroyed(self) -> bool:
        return self.status == "dead" or bool(self.harm[str(FATAL)])

    @property
    def lifestyle(self) -> int:
        return self.stash // STASH_FOR_A_LIFESTYLE

    @property
    def load_carried(self) -> int:
        return sum(item.load for item in self.items if item.carried)

    def harm_levels(self) -> list[int]:
        return [level for level in HARM_LEVELS if self.harm[str(level)]]

    def ease_harm(self) -> None:
        """Every harm drops a level."""
        self.harm = {str(n): self.harm[str(n + 1)] if n < FATAL else [] for n in HARM_LEVELS}

    def waiting(self) -> tuple[str, ...]:
        steps = (
            self.next_position or "",
            f"{self.next_position_steps:+} position" if self.next_position_steps else "",
            f"{self.next_effect:+} effect" if self.next_effect else "",
        )
        return tuple(filter(None, steps))

    def stop_waiting(self) -> None:
        self.next_effect, self.next_position, self.next_position_steps = 0, None, 0

    def readings(self, game: FitdGame) -> dict[str, Reading]:
        return {
            **{name.title(): rating for name, rating in game.ratings(self.actions).items()},
            "carrying": tuple(str(item) for item in self.items if item.carried),
            "next roll": ", ".join(self.waiting()),
            **({LIFESTYLE: self.lifestyle} if game.has("rep") else {}),
        }


KINDS = (ItemOwned,)
