"""The state of a campaign of a pool game."""

from collections.abc import Iterable, Iterator
from typing import Any, ClassVar, Literal

from msgspec import Struct, field
from msgspec.structs import replace

from rules.core.base import Id, Names
from rules.core.base_sheets import Sheet
from rules.core.fields import Reading
from rules.core.ruling import Ruling
from rules.core.state import State
from rules.fitd.character import FitdCharacter
from rules.fitd.crew import Crew
from rules.fitd.game import FitdGame, Playbook
from rules.fitd.house import House
from rules.fitd.terms import Effect, Gain, Grade, Position
from rules.names import comparable, key_of
from rules.wording import only_if, titled

Step = Literal["payoff", "upkeep", "heat", "entanglement", "damage"]
STEPS_AFTER_A_JOB: tuple[Step, ...] = ("payoff", "upkeep", "heat", "entanglement")


class Consequence(Struct, omit_defaults=True, forbid_unknown_fields=True):
    """One of this session's consequences. A complication is nobody's own."""

    place: int
    who: Id | None
    kind: Literal["harm", "complication", "reduced effect", "worse position", "lost opportunity"]
    harm: str = ""
    level: int = 0
    """Of harm: after armor, and before a full level passes it up."""
    grade: Grade | None = None
    as_heat: bool = False
    open: bool = True
    resisted: bool = False
    has_lapsed: bool = False
    """An action has been rolled since, so not even armor can answer it."""

    @property
    def label(self) -> str:
        if self.kind == "harm":
            return f"harm ({self.harm})"
        return f"{self.grade} {self.kind}" if self.grade else self.kind


class Bargain(Struct, forbid_unknown_fields=True):
    place: int
    who: Id
    text: str


class LastAction(Struct, forbid_unknown_fields=True):
    place: int
    position: Position
    effect: Effect
    turn: int
    """Higher for a later roll. Places are not in order once a line is inserted."""


class NextStakes(Struct, omit_defaults=True, forbid_unknown_fields=True):
    """Those that the GM has set. With no `who`, they are for any player character."""

    who: Id | None = None
    position: Position | None = None
    effect: Effect | None = None
    clock: Id | None = None


_NO_STAKES = NextStakes()


class Job(Struct, omit_defaults=True, forbid_unknown_fields=True):
    phase: Literal["none", "running", "downtime"] = "none"
    title: str = ""
    plan: str = ""
    detail: str = ""
    opening: Position | None = None
    last_setup: Gain | None = None
    owed: list[Step] = []

    def settle(self, step: Step) -> None:
        if step == "entanglement" and step in self.owed:
            self.owed.remove(step)  # Overindulging can bring a second one.
        else:
            self.owed = [owed for owed in self.owed if owed != step]


class FitdState(State[FitdCharacter, Crew, House], kw_only=True):
    ENGINE: ClassVar[str] = "fitd"

    game: FitdGame
    job: Job
    consequences: list[Consequence] = []
    bargains: list[Bargain] = []
    last_action: LastAction | None = None
    """The table's latest action or group roll of this session, leaving out those made aside."""
    own_actions: dict[Id, LastAction] = {}
    """Each character's latest, alone or in a group."""
    actions_rolled: int = 0
    flashback: Id | None = None
    """Whose roll is in the past, if it comes next."""
    next_stakes: NextStakes = field(default_factory=NextStakes)
    offers: dict[Id, Id] = {}
    """Whom each character has offered to assist."""

    def new_character(self) -> FitdCharacter:
        character = FitdCharacter()
        character.fit(self.game)
        return character

    @property
    def status_max(self) -> int:
        return self.house.status_max

    def stakes_for(self, who: Id) -> NextStakes:
        stakes = self.next_stakes
        if stakes.who != who and (
            stakes.who or who not in self.characters or self.characters[who].npc
        ):
            return NextStakes()
        return stakes if stakes.clock in (None, *self.clocks) else replace(stakes, clock=None)

    def helpers_of(self, who: Id) -> list[Id]:
        return [helper for helper, ally in self.offers.items() if ally == who]

    def use_up_what_was_agreed(self, who: Id) -> None:
        """After their action roll."""
        stakes = self.next_stakes
        if stakes != _NO_STAKES and self.stakes_for(who) != _NO_STAKES:
            self.next_stakes = NextStakes()
        for helper in self.helpers_of(who):
            del self.offers[helper]

    def cost_of_war(self) -> str:
        return f"free downtime activities are {self.house.activities_at_war}"

    @property
    def current_system(self) -> str:
        return self.system_of(self.crew)

    def system_of(self, crew: Crew) -> str:
        """Where the crew is. Empty in a game with one track of heat."""
        if not self.game.place:
            return ""
        return crew.system or next(iter([*self.house.systems, *self.game.rules["systems"]]))

    def star_systems(self) -> dict[str, str]:
        """Names by key: the house's, and any that has left its list with the crew or heat in it."""
        crew = self.crew
        hot = (key for track in (crew.heat, crew.wanted) for key, value in track.items() if value)
        named = {key_of(name): name for name in (*self.house.systems, self.current_system)}
        return named | {key: titled(key) for key in hot if key not in named}

    def star_label(self, track: str, key: str) -> str:
        return f"{track} in {self.star_systems().get(key) or titled(key)}" if key else track

    @property
    def heat(self) -> int:
        """Where the crew is."""
        return self.crew.heat.get(key_of(self.current_system), 0)

    @property
    def wanted(self) -> int:
        return self.crew.wanted.get(key_of(self.current_system), 0)

    @property
    def steps_after_a_job(self) -> list[Step]:
        needs = {"upkeep": "ship", "entanglement": "entanglements"}
        return [s for s in STEPS_AFTER_A_JOB if s not in needs or self.game.has(needs[s])]

    @property
    def action_max(self) -> int:
        held = [*self.crew.upgrades, *(ability.name for ability in self.crew.abilities)]
        has_mastery = self.game.mastery and comparable(self.game.mastery) in map(comparable, held)
        return self.house.action_max + bool(has_mastery)

    @property
    def rep_room(self) -> int:
        return self.crew.rep_room(self.house)

    def attributes(self, character: FitdCharacter) -> dict[str, int]:
        return self.game.ratings(character.actions)

    def cohorts(self) -> dict[Id, FitdCharacter]:
        return {who: sheet for who, sheet in self.characters.items() if sheet.cohort}

    def quality_of(self, cohort: FitdCharacter) -> int:
        return self.crew.quality + (cohort.cohort == "expert")

    @property
    def at_war(self) -> bool:
        return any(faction.status <= -self.house.status_max for faction in self.factions.values())

    @property
    def free_activities(self) -> int:
        return self.house.activities_at_war if self.at_war else self.house.activities

    @property
    def upkeep(self) -> int:
        ratings = sum(self.crew.systems.values()) + self.crew.quality
        return ratings // self.house.upkeep_divisor

    @property
    def gambits_per_job(self) -> int:
        if self.crew.gambits_per_job >= 0:
            return self.crew.gambits_per_job
        ship = self.house.ships.get(key_of(self.crew.ship), {})
        playbooks = (key_of(sheet.playbook) for sheet in self.cast().values() if sheet.playbook)
        is_lucky = self.game.lucky_playbook in playbooks
        from_ship = ship.get("gambits", self.house.gambits_without_ship)
        return from_ship + is_lucky * self.house.scoundrel_gambits

    def trauma_due(self, character: FitdCharacter) -> bool:
        is_due = character.stress >= self.house.stress_max or character.traumas_owed > 0
        return is_due and not character.retired

    def open_consequences(self) -> list[Consequence]:
        return [consequence for consequence in self.consequences if consequence.open]

    def harm_for_armor(self, who: Id) -> list[Consequence]:
        """Theirs that armor can still lower, resisted or not. The latest is last."""
        return [c for c in self.consequences if c.who == who and c.level and not c.has_lapsed]

    def open_session(self, title: str = "") -> None:
        super().open_session(title)
        self.crew.xp_reviewed = False
        for character in self.characters.values():
            character.xp_reviewed = False

    def close_session(self) -> None:
        super().close_session()
        self.consequences, self.own_actions = [], {}
        self.last_action = self.flashback = None
        self.next_stakes, self.offers = NextStakes(), {}

    def start_scene(self) -> None:
        self.flashback = None

    def settle(self, changed: Id) -> None:
        house = self.house
        for character in self.characters_under(changed):
            character.stress = min(character.stress, house.stress_max)
            character.healing = min(character.healing, house.healing_clock)
        self.crew.rep = min(self.crew.rep, self.rep_room)
        for track, high in ((self.crew.heat, house.heat_max), (self.crew.wanted, house.wanted_max)):
            track.update({system: high for system, value in track.items() if value > high})

    def readings(self, sheet: Sheet, names: Names) -> dict[str, Reading]:
        readings = super().readings(sheet, names)
        if isinstance(sheet, Crew):
            for track, values in (("heat", sheet.heat), ("wanted", sheet.wanted)):
                readings.update({self.star_label(track, key): n for key, n in values.items()})
            readings.update(only_if(self.game.has("ship"), ("upkeep", self.upkeep)))
        return readings

    def drawn_from_the_game(self, sheet: Sheet) -> Iterator[str]:
        house = self.house
        if isinstance(sheet, FitdCharacter):
            yield from only_if(sheet.playbook in house.playbooks, f"playbook {sheet.playbook}")
            yield from (f"trauma {name}" for name in sheet.traumas if name in house.traumas)
        elif isinstance(sheet, Crew):
            yield from only_if(sheet.ship in house.ships, f"type {sheet.ship}")
            places = [key_of(name) for name in house.systems] if self.game.place else [""]
            for track, values in (("heat", sheet.heat), ("wanted", sheet.wanted)):
                held = ((key, n) for key, n in values.items() if n and key in places)
                yield from (f"{self.star_label(track, key)} of {n}" for key, n in held)

    def derived(self, sheet: Sheet) -> dict[str, Any]:
        if isinstance(sheet, FitdCharacter):
            return {
                "attributes": self.attributes(sheet),
                "armor_left": sheet.armor_left,
                "special_armor_left": sheet.special_left,
                "activities_left": max(0, self.free_activities - sheet.activities_used),
                "waiting": sheet.waiting(),
                "trauma_due": self.trauma_due(sheet),
                **({"quality": self.quality_of(sheet)} if sheet.cohort else {}),
            }
        if isinstance(sheet, Crew):
            return dict(self._crew_derived())
        if isinstance(sheet, House):
            return {
                "playbooks": sheet.playbooks,
                "ships": sheet.ships,
                "entanglements": sheet.entanglements,
            }
        return {}

    def _crew_derived(self) -> Iterator[tuple[str, Any]]:
        game, crew = self.game, self.crew
        yield from crew.systems.items()
        yield from only_if(game.place, (game.place_field, self.current_system))
        yield from only_if(game.has("ship"), ("upkeep", self.upkeep))
        yield from only_if(game.has("gambits"), (f"gambits_per_{game.job}", self.gambits_per_job))
        yield from only_if(game.has("rep"), ("rep_max", self.rep_room))
        everywhere = dict.fromkeys(self.star_systems(), 0)
        yield "heat", everywhere | crew.heat if game.place else self.heat
        yield "wanted", everywhere | crew.wanted if game.place else self.wanted

    def known_values(self, field: str) -> Iterable[str]:
        house, game = self.house, self.game
        books = (*game.playbooks.values(), *game.crews.values())
        known: dict[str, Iterable[str]] = {
            "playbook": house.playbooks,
            game.type_field: house.ships,
            game.place_field: house.systems,
            "traumas": house.traumas,
            "abilities": (ability.name for book in books for ability in book.abilities),
            "items": (*(game.items if game.listed_loads else ()), *_items_of(game.playbooks)),
            "upgrades": _items_of(game.crews),
        }
        return known.get(field, ())

    def standing(self) -> Iterator[str]:
        for c in self.cast().values():
            harm = [text for slots in c.harm.values() for text in slots]
            burdens = [
                f"stress {c.stress}/{self.house.stress_max}",
                *map(titled, c.traumas),
                *harm,
            ]
            yield f"{c.name}: {', '.join(burdens)}"
        crew, game = self.crew, self.game
        job = f', on the {game.job} "{self.job.title}"' if self.job.phase == "running" else ""
        numbers = [f"heat {self.heat}", f"wanted {self.wanted}", f"{game.money} {crew.cred}"]
        numbers += only_if(game.has("debt"), f"debt {crew.debt}")
        numbers += only_if(game.has("rep"), f"rep {crew.rep}/{self.rep_room}, tier {crew.quality}")
        where = f"In {self.current_system}" if game.place else "The crew"
        yield f"{where}{job}: {', '.join(numbers)}"

    def extras(self) -> dict[str, Any]:
        return {
            "job": {
                key: getattr(self.job, key)
                for key in ("phase", "title", "plan", "detail", "opening")
            },
            "bargains": [
                {"entry": b.place, "who": key_of(self.names()[b.who]), "text": b.text}
                for b in self.bargains
            ],
        }


def _items_of(books: dict[str, Playbook]) -> list[str]:
    return [item for book in books.values() for item in book.items]


FitdRuling = Ruling[FitdState]


def blank_state() -> FitdState:
    return FitdState(game=FitdGame(), crew=Crew(), house=House(), job=Job())
