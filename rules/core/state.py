"""The state that events fold into. It holds the present only, so it stays small."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from functools import cache
from itertools import compress
from operator import attrgetter, is_not
from typing import Any, ClassVar, Generic, Self, TypeVar

import msgspec
from msgspec import Struct

from rules.amounts import Amount, clamp
from rules.core.base import CREW, HOUSE, REVISION, Id, Names, Visibility
from rules.core.base_sheets import Character, Sheet
from rules.core.fields import Field, Reading
from rules.core.game import Game, OwnFields, Track
from rules.core.notebook_sheets import Faction, Place, Thread
from rules.core.own_rules import key_of_rule, shown_value, with_values
from rules.dice import RollOutcome
from rules.errors import Missing


class Clock(Struct, omit_defaults=True, forbid_unknown_fields=True):
    name: str
    size: int
    ticks: int = 0
    visibility: Visibility = "public"
    former_names: list[str] = []

    def nicknames(self) -> list[str]:
        return []

    @property
    def full(self) -> bool:
        return self.ticks >= self.size

    @property
    def is_near_full(self) -> bool:
        """Whether the clock has a tick, and a third or less to go."""
        return self.ticks > 0 and self.size - self.ticks <= max(1, self.size // 3)


class LastRoll(Struct, kw_only=True, forbid_unknown_fields=True):
    entry: int
    who: Id | None
    dice: tuple[int, ...]
    outcome: RollOutcome
    pool: int | None = None
    total: int | None = None
    position: str | None = None
    effect: str | None = None


class Due(Struct, frozen=True):
    """Something the table still owes, and the line that settles it."""

    text: str
    line: str
    urgent: bool = False
    who: Id | None = None
    """The character whom the due waits for, or whose roll it is about."""
    is_of_the_moment: bool = False
    """Whether it is part of a roll in progress, which a seat lists apart from the other dues."""


_STATUS_MAX = 3
_NAME, _SECRET = attrgetter("name"), attrgetter("secret")

C = TypeVar("C", bound=Character)
W = TypeVar("W", bound=Sheet)
H = TypeVar("H", bound=Sheet)
T = TypeVar("T")


class State(Struct, Generic[C, W, H], kw_only=True, forbid_unknown_fields=True):
    ENGINE: ClassVar[str]
    OTHER_SHEETS: ClassVar[tuple[type[Sheet], ...]] = (Faction, Place, Thread)
    """The kinds of sheet in the state besides characters, the crew and the house rules."""
    MOVING_LIMITS: ClassVar[tuple[str, ...]] = ()
    """The fields whose contents can raise or lower a limit, such as a sheet's abilities."""

    game: Game
    crew: W
    house: H
    name: str = ""
    line_id: int = 0
    """The id of the line being folded, or of the last one folded."""
    revision: int = REVISION
    """The revision of the rules under which that line was played."""
    recent_rolls: list[int] = []
    """The line ids of the recent rolls, which a consequence can name."""
    secret_rolls: list[int] = []
    """The line ids of the recent secret rolls."""
    scene_start: int = 0
    """The line id at which this scene began, or else this session."""
    session: int = 0
    session_open: bool = False
    session_title: str = ""
    characters: dict[Id, C] = {}
    clocks: dict[Id, Clock] = {}
    factions: dict[Id, Faction] = {}
    places: dict[Id, Place] = {}
    threads: dict[Id, Thread] = {}
    last_roll: LastRoll | None = None
    touched_in_secret: list[Id] = []
    """What secret lines have made or changed. A line on anything else can give nothing away."""

    def new_character(self) -> C:
        raise NotImplementedError

    def play_by(self, game: Game) -> None:
        self.game = game
        for sheet in (self.crew, *self.characters.values()):
            sheet.fit(game)

    def fields_of(self, sheet: Sheet) -> tuple[Field, ...]:
        return self.game.remembered(type(sheet), lambda: sheet.fields_in(self.game))

    def personal_rules(self) -> Mapping[str, Field]:
        """The house rules that one character can have their own value of, by name."""
        return self.game.remembered(
            "personal rules", lambda: {f.name: f for f in self.house.personal_fields_in(self.game)}
        )

    def own_rules_of(self, character: Character) -> dict[str, bool | int | str]:
        """The house rules that are set on this sheet, by name."""
        held = character.own_rules
        keyed = ((name, key_of_rule(rule)) for name, rule in self.personal_rules().items() if held)
        return {name: held[key] for name, key in keyed if held.get(key, "") != ""}

    def house_of(self, character: C) -> H:
        """The house rules as they hold for this character."""
        if not character.own_rules:
            return self.house
        rules, own = self.personal_rules(), self.own_rules_of(character)
        return with_values(self.house, ((rules[name].path, value) for name, value in own.items()))

    def rule_for(self, character: C, rule: Field) -> Reading | None:
        """One of the `personal_rules`, as it holds for this character."""
        return rule.read(self.house_of(character))

    def blank_of(self, sheet: Sheet) -> Sheet:
        """The sheet as it was when it was first added, before any field was set."""
        blank = type(sheet)(name=sheet.name, secret=sheet.secret)
        if isinstance(blank, Character) and isinstance(sheet, Character):
            blank.npc = sheet.npc
        blank.fit(self.game)
        return blank

    def own_fields(self, who: Id) -> OwnFields:
        return self.game.crew if who == CREW else self.game.character

    def track(self, who: Id, name: str) -> Track:
        if (track := self.own_fields(who).track(name)) is None:
            raise Missing("track")
        return track

    def top_of(self, track: Track, sheet: Sheet | None = None) -> int | None:
        """The top of the track on this sheet. With no sheet, it is the usual one."""
        return track.high

    def change_track(self, who: Id, name: str, amount: Amount) -> None:
        sheet, track = self.sheet(who), self.track(who, name)
        top = self.top_of(track, sheet)
        sheet.own[name] = clamp(amount.onto(sheet.number(name)), track.low, top)

    def note_harm(self, who: Id, roll: int | None) -> None:
        """Called when a harm track rises. `roll` is the line id of the roll behind it, if any."""

    def note_xp(self, who: Id) -> None:
        """Called when an XP track changes, which may answer the session's XP questions."""

    def character(self, who: Id) -> C:
        return self.characters.get(who) or lookup(self.characters, who, "character")

    def clock(self, clock: Id) -> Clock:
        return lookup(self.clocks, clock, "clock")

    def cast(self) -> dict[Id, C]:
        return {
            who: sheet for who, sheet in self.characters.items() if not sheet.npc and sheet.in_cast
        }

    def faction(self, faction: Id) -> Faction:
        return lookup(self.factions, faction, "faction")

    @property
    def status_max(self) -> int:
        """The best status that a faction can have. Its negative is war."""
        return _STATUS_MAX

    def cost_of_war(self) -> str:
        """What war means in this game, if anything."""
        return ""

    def open_threads(self) -> dict[Id, Thread]:
        return {key: thread for key, thread in self.threads.items() if not thread.closed}

    def clock_owners(self) -> dict[Id, Id]:
        """Whom each open clock belongs to, if anyone."""
        sheets = self.sheets().items()
        return {
            clock: who for who, sheet in sheets for clock in sheet.clocks if clock in self.clocks
        }

    @property
    def coming_session(self) -> int:
        """The session that is open, or else the next."""
        return self.session + (not self.session_open)

    def is_new(self, character: C) -> bool:
        return character.in_cast and character.new_until >= self.coming_session

    def sheets(self) -> dict[Id, Sheet]:
        sheets: dict[Id, Sheet] = {**self.characters, CREW: self.crew, HOUSE: self.house}
        for table in (self.factions, self.places, self.threads):
            sheets.update(table)
        return sheets

    def secret_sheets(self) -> list[Id]:
        own = {CREW: self.crew, HOUSE: self.house}
        tables = (self.characters, own, self.factions, self.places, self.threads)
        return [key for table in tables for key in compress(table, map(_SECRET, table.values()))]

    def unshared_with(self, other: Self) -> list[Id]:
        """The sheets that may differ from `other`'s. The rest are the very same objects."""

        def unshared(name: str) -> Iterable[Id]:
            now, old = getattr(self, name), getattr(other, name)
            return compress(now, map(is_not, now.values(), map(old.get, now)))

        notebook = (*unshared("factions"), *unshared("places"), *unshared("threads"))
        return [*unshared("characters"), CREW, HOUSE, *notebook]

    def sheet_if_any(self, key: Id) -> Sheet | None:
        for table in (self.characters, self.factions, self.places, self.threads):
            if key in table:
                return table[key]
        return self.crew if key == CREW else self.house if key == HOUSE else None

    def named_sheets(self) -> dict[Id, Sheet]:
        """The characters, factions and places, whose names must all differ."""
        return {**self.characters, **self.factions, **self.places}

    def sheet(self, who: Id) -> Sheet:
        if (sheet := self.characters.get(who) or self.sheet_if_any(who)) is None:
            raise Missing("character")
        return sheet

    def names(self) -> Names:
        sheets = self.sheets()
        names = Names(zip(sheets, map(_NAME, sheets.values()), strict=True))
        names.game = self.game
        names.update({CREW: "crew", HOUSE: "house"})
        names.update({clock: dial.name for clock, dial in self.clocks.items()})
        return names

    def open_session(self, title: str = "") -> None:
        if self.session_open:
            self.close_session()
        self.session += 1
        self.session_open = True
        self.session_title, self.scene_start = title, self.line_id

    def close_session(self) -> None:
        self.session_open = False

    def start_scene(self) -> None:
        """Let go of whatever lasts for one scene."""

    def waiting_entries(self) -> dict[int, Id | None]:
        """The line ids that wait for an answer, each with the character that it is about."""
        return {}

    def let_go(self, line_id: int) -> None:
        """Stop waiting for an answer to this line."""

    def rolls_behind(self, who: Id | None) -> list[int]:
        """The line ids of the rolls that a consequence for `who` may come from, likeliest first."""
        return []

    def roll_behind(self, who: Id | None, amount: int = 0) -> int | None:
        """The likeliest of `rolls_behind`. `amount` is the harm dealt, if the game counts it."""
        return next(iter(self.rolls_behind(who)), None)

    def settle(self, changed: Id) -> None:
        """Bring values back into range, after a number or a status on one sheet has been set."""

    def characters_under(self, changed: Id) -> Iterable[C]:
        """The characters whose tracks a change to this sheet can put out of range."""
        if changed == HOUSE:
            return self.characters.values()
        return [self.characters[changed]] if changed in self.characters else []

    def readings(self, sheet: Sheet, names: Names) -> dict[str, Reading]:
        """Everything that can be read off the sheet, or worked out for it, by its label."""
        fields = {field.label: field.reading(sheet, names) for field in self.fields_of(sheet)}
        if isinstance(sheet, Character) and sheet.own_rules:
            own = self.own_rules_of(sheet).items()
            fields |= {f"own {name}": shown_value(value) for name, value in own}
        return fields | sheet.readings(self.game)

    def drawn_from_the_game(self, sheet: Sheet) -> Iterable[str]:
        """What a sheet holds that the game lists, such as "playbook pilot"."""
        return ()

    def events_on_loading(self, game: Any, ruling: Any) -> Iterable[Any]:
        """The extra events that follow from loading a changed game file."""
        return ()

    def derived(self, sheet: Sheet) -> dict[str, Any]:
        """What `show --json` adds to a sheet's stored fields."""
        return {}

    def extras(self) -> dict[str, Any]:
        """What `show --json` adds for this game, by the key that it goes under."""
        return {}

    def known_values(self, field: str) -> Iterable[str]:
        """What a text field usually holds, such as the playbooks. Tab offers them."""
        return ()

    def standing(self) -> Iterator[str]:
        """Where things stand, in a line for each character and one for the crew."""
        raise NotImplementedError

    def to_json(self) -> bytes:
        return msgspec.json.encode(self)

    @classmethod
    def from_json(cls, text: bytes | str) -> Self:
        state: Self = _decoder(cls).decode(text)
        return state

    def copy(self) -> Self:
        """A deep copy. It shares the game, which never changes and can be large."""
        copy = self.from_json(msgspec.structs.replace(self, game=type(self.game)()).to_json())
        copy.game = self.game
        return copy

    def copy_beside(self, earlier: Self, changed: Collection[Id]) -> Self:
        """A copy that shares `earlier`'s NPCs, places and threads, except those that changed."""
        tables: dict[str, dict[Id, Any]] = {
            "characters": self.characters,
            "places": self.places,
            "threads": self.threads,
        }
        fresh = {
            name: _changed_in(getattr(earlier, name), now, changed) for name, now in tables.items()
        }
        fresh["characters"] |= {who: c for who, c in self.characters.items() if not c.npc}
        copy = msgspec.structs.replace(self, **fresh).copy()
        for name, now in tables.items():
            every = getattr(earlier, name) | getattr(copy, name)
            setattr(
                copy, name, every if len(every) == len(now) else {key: every[key] for key in now}
            )
        return copy


AnyState = State[Any, Any, Any]


def _changed_in(old: dict[Id, T], now: Mapping[Id, T], changed: Iterable[Id]) -> dict[Id, T]:
    keys = [*changed, *(now.keys() - old.keys() if len(now) != len(old) else ())]
    return {key: now[key] for key in keys if key in now}


def lookup(things: Mapping[Id, T], wanted: Id, kind: str) -> T:
    try:
        return things[wanted]
    except KeyError:
        raise Missing(kind) from None


def by_name(things: Mapping[Id, Any]) -> Iterator[tuple[str, Id]]:
    return ((thing.name, key) for key, thing in things.items())


@cache
def _decoder(kind: type) -> msgspec.json.Decoder[Any]:
    return msgspec.json.Decoder(kind)
