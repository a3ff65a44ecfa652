"""The state of a Scum and Villainy campaign."""

from collections.abc import Iterable, Iterator
from typing import Any, ClassVar, Literal

from msgspec import Struct

from rules.core.base import Id, Names
from rules.core.base_sheets import Sheet
from rules.core.fields import Reading
from rules.core.ruling import Ruling
from rules.core.state import State
from rules.names import key_of
from rules.sv.character import SvCharacter
from rules.sv.crew import Crew
from rules.sv.house import House
from rules.sv.terms import SHIP_SYSTEMS, Effect, Gain, Grade, Position
from rules.wording import titled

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


class Job(Struct, omit_defaults=True, forbid_unknown_fields=True):
    phase: Literal["none", "running", "downtime"] = "none"
    title: str = ""
    plan: str = ""
    detail: str = ""
    opening: Position | None = None
    last_setup: Gain | None = None
    owed: list[Step] = []

    def settle(self, step: Step) -> None:
        self.owed = [owed for owed in self.owed if owed != step]


class SvState(State[SvCharacter, Crew, House], kw_only=True):
    GAME: ClassVar[str] = "sv"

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

    def new_character(self) -> SvCharacter:
        return SvCharacter()

    @property
    def status_max(self) -> int:
        return self.house.status_max

    def cost_of_war(self) -> str:
        return f"free downtime activities are {self.house.activities_at_war}"

    @property
    def current_system(self) -> str:
        return self.crew.system or next(iter(self.house.systems), "Rin")

    def star_systems(self) -> dict[str, str]:
        """Names by key: the house's, and any that has left its list with the crew or heat in it."""
        crew = self.crew
        hot = (key for track in (crew.heat, crew.wanted) for key, value in track.items() if value)
        named = {key_of(name): name for name in (*self.house.systems, self.current_system)}
        return named | {key: titled(key) for key in hot if key not in named}

    def star_label(self, track: str, key: str) -> str:
        return f"{track} in {self.star_systems().get(key) or titled(key)}"

    @property
    def at_war(self) -> bool:
        return any(faction.status <= -self.house.status_max for faction in self.factions.values())

    @property
    def free_activities(self) -> int:
        return self.house.activities_at_war if self.at_war else self.house.activities

    @property
    def upkeep(self) -> int:
        ratings = sum(self.crew.systems[system] for system in SHIP_SYSTEMS) + self.crew.quality
        return ratings // self.house.upkeep_divisor

    @property
    def gambits_per_job(self) -> int:
        if self.crew.gambits_per_job >= 0:
            return self.crew.gambits_per_job
        ship = self.house.ships.get(key_of(self.crew.ship), {})
        scoundrel = any(key_of(sheet.playbook) == "scoundrel" for sheet in self.cast().values())
        from_ship = ship.get("gambits", self.house.gambits_without_ship)
        return from_ship + scoundrel * self.house.scoundrel_gambits

    def trauma_due(self, character: SvCharacter) -> bool:
        return character.stress >= self.house.stress_max and not character.retired

    def open_consequences(self) -> list[Consequence]:
        return [consequence for consequence in self.consequences if consequence.open]

    def open_session(self, title: str = "") -> None:
        super().open_session(title)
        self.crew.xp_reviewed = False
        for character in self.characters.values():
            character.xp_reviewed = False

    def close_session(self) -> None:
        super().close_session()
        self.consequences, self.own_actions = [], {}
        self.last_action = self.flashback = None

    def start_scene(self) -> None:
        self.flashback = None

    def settle(self, changed: Id) -> None:
        house = self.house
        for character in self.characters_under(changed):
            character.stress = min(character.stress, house.stress_max)
            character.healing = min(character.healing, house.healing_clock)
        for track, high in ((self.crew.heat, house.heat_max), (self.crew.wanted, house.wanted_max)):
            track.update({system: high for system, value in track.items() if value > high})

    def readings(self, sheet: Sheet, names: Names) -> dict[str, Reading]:
        readings = sheet.readings(names)
        if isinstance(sheet, Crew):
            for track, values in (("heat", sheet.heat), ("wanted", sheet.wanted)):
                readings.update({self.star_label(track, key): n for key, n in values.items()})
            readings["upkeep"] = self.upkeep
        return readings

    def derived(self, sheet: Sheet) -> dict[str, Any]:
        if isinstance(sheet, SvCharacter):
            return {
                "attributes": sheet.attributes(),
                "armor_left": sheet.armor_left,
                "special_armor_left": sheet.special_left,
                "activities_left": max(0, self.free_activities - sheet.activities_used),
                "waiting": sheet.waiting(),
                "trauma_due": self.trauma_due(sheet),
            }
        if isinstance(sheet, Crew):
            everywhere = dict.fromkeys(self.star_systems(), 0)
            return {
                **self.crew.systems,
                "system": self.current_system,
                "upkeep": self.upkeep,
                "gambits_per_job": self.gambits_per_job,
                "heat": everywhere | self.crew.heat,
                "wanted": everywhere | self.crew.wanted,
            }
        if isinstance(sheet, House):
            return {
                "playbooks": sheet.playbooks,
                "ships": sheet.ships,
                "entanglements": sheet.entanglements,
            }
        return {}

    def known_values(self, field: str) -> Iterable[str]:
        house = self.house
        known: dict[str, Iterable[str]] = {
            "playbook": house.playbooks,
            "ship": house.ships,
            "system": house.systems,
            "traumas": house.traumas,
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
        crew, here = self.crew, key_of(self.current_system)
        job = f', on the job "{self.job.title}"' if self.job.phase == "running" else ""
        heat = f"heat {crew.heat.get(here, 0)}, wanted {crew.wanted.get(here, 0)}"
        yield f"In {self.current_system}{job}: {heat}, cred {crew.cred}, debt {crew.debt}"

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


SvRuling = Ruling[SvState]


def blank_state() -> SvState:
    return SvState(crew=Crew(), house=House(), job=Job())
