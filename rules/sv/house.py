"""The rule table of one campaign, and the fields by which `house` changes it."""

from typing import Any, ClassVar

from rules import limits, names
from rules.core.base import Names
from rules.core.base_sheets import Sheet
from rules.core.fields import Choice, Draft, Field, Items, Number, Reading, Switch
from rules.dice import OUTCOMES
from rules.errors import Refusal
from rules.sv.character import trauma_as_stored
from rules.sv.terms import ACTIONS, SHIP_SYSTEMS
from rules.wording import titled

SHIP_NUMBERS = ("gambits", *SHIP_SYSTEMS, *(f"{system}_max" for system in SHIP_SYSTEMS))


class DistinctNames(Items, frozen=True):
    def add(self, draft: Draft, text: str) -> None:
        name = names.new_name(text, getattr(draft.sheet, self.name), self.name.removesuffix("s"))
        super().add(draft, name)


class Conditions(DistinctNames, frozen=True):
    def add(self, draft: Draft, text: str) -> None:
        super().add(draft, trauma_as_stored(text, draft.ruling))


class EntanglementRow(Field, frozen=True):
    def read(self, sheet: Sheet) -> Reading:
        return ", ".join(getattr(sheet, self.path[0]).get(self.path[1], ()))

    def value_of(self, text: str, draft: Draft) -> tuple[str, ...]:
        row = tuple(cell.strip() for cell in text.split(",") if cell.strip())
        if len(row) != 4:
            raise Refusal(
                f"A row has 4 entanglements, not {len(row)}.",
                "Name those for a 1, a 2, a 3, and a 4 or 5, with commas between.",
            )
        return row


def _rule(
    name: str, about: str, low: int = 0, high: int = limits.CLOCK_SIZE, release: int = 1
) -> Number:
    return Number(name, shown_as=name, about=about, low=low, high=high, firm=True, release=release)


class House(Sheet, kw_only=True):
    """Every campaign stores these whole, so the defaults here are never played with.

    A number that a later release adds must default to its real value, and keep it for good.
    """

    FIELDS: ClassVar[tuple[Field, ...]] = (
        _rule("stress_max", "boxes of stress; a trauma is due at the last", 1),
        _rule("trauma_max", "the trauma that retires a character", 1),
        _rule("action_max", "most dots in an action", 1, 10),
        _rule("creation_dots", "action dots of a new character, with the playbook's", release=2),
        _rule("creation_max", "most dots in an action of a new character", 1, 10, release=2),
        Choice("dice", options=("strict", "loose"), about="loose takes any count of dice"),
        Choice("hurt", options=("asked", "always"), about="when harm penalties apply"),
        _rule("hurt_effect", "steps of effect that level 1 harm takes", 1, 4),
        _rule("hurt_dice", "dice that level 2 harm takes", 1, 10),
        Switch("one_push", shown_as="one_push", about="allow only one push on a roll"),
        Conditions("traumas", about="the conditions; add one with +="),
        *(_rule(f"harm_slots.{n}", f"slots for level {n} harm", 1, 10) for n in (1, 2, 3)),
        _rule("xp_attribute", "length of an attribute's XP track", 1),
        _rule("xp_playbook", "length of the playbook XP track", 1),
        _rule("xp_crew", "length of the crew XP track", 1),
        _rule("xp_per_session", "most XP from a session's triggers"),
        _rule("cred_room", "cred that a character has room for"),
        _rule("stash_room", "room in a stash", 0, 200),
        *(
            _rule(f"load.{load}", f"items in a {load} load")
            for load in ("light", "normal", "heavy")
        ),
        _rule("gambits_without_ship", "gambits a job, when the ship sets none"),
        _rule("scoundrel_gambits", "more gambits with a Scoundrel aboard"),
        _rule("quality_max", "highest crew quality", 1, 10),
        DistinctNames("systems", about="the star systems; add one with +="),
        _rule("heat_max", "heat that raises the wanted level", 1),
        _rule("wanted_max", "highest wanted level", 1, 10),
        _rule("status_max", "best faction status; its negative is war", 1, 10),
        _rule("engagement_dice", "dice that an engagement starts with", 0, 10),
        _rule("edge_dice", "dice for each edge or drawback", 1, 10),
        *(
            _rule(f"job_heat.{word}", f"heat for `heat {word}`")
            for word in ("blamed", "quiet", "contained", "loud", "wild")
        ),
        _rule("upkeep_divisor", "upkeep is the systems and quality over this", 1),
        _rule("upkeep_fault_from", "die that is a fault after skipped upkeep", 1, 7),
        _rule("upkeep_damage_from", "die that damages a system", 1, 7),
        _rule("activities", "free downtime activities"),
        _rule("activities_at_war", "free activities while at war"),
        _rule("activity_cost", "cred for a further activity"),
        _rule("contact_dice", "dice for a contact's help", 0, 10),
        _rule("boost_cost", "cred to lift a result one band"),
        *(_rule(f"ticks.{band}", f"ticks for a downtime or fortune {band}") for band in OUTCOMES),
        *(_rule(f"asset.{band}", f"asset quality on a {band}", -10, 10) for band in OUTCOMES),
        _rule("healing_clock", "segments of the healing clock", 1),
        _rule("self_treatment_stress", "stress for treating yourself"),
        _rule("training_xp", "XP for training"),
        _rule("stress_per_trauma", "stress for each trauma when vice is skipped"),
        *(_rule(f"overindulge.{c}", f"{c} for overindulging") for c in ("stash", "debt", "heat")),
    )

    ROW_KEYS = {"playbooks": ACTIONS, "ships": SHIP_NUMBERS}
    SPECIAL_FIELDS: ClassVar[tuple[str, ...]] = (
        "playbook.NAME.ACTION",
        "ship.NAME.NUMBER",
        "entanglements.ROW",
    )

    stress_max: int = 0
    trauma_max: int = 0
    action_max: int = 0
    creation_dots: int = 7
    creation_max: int = 2
    dice: str = ""
    hurt: str = ""
    hurt_effect: int = 0
    hurt_dice: int = 0
    one_push: bool = False
    traumas: list[str] = []
    harm_slots: dict[str, int] = {}
    xp_attribute: int = 0
    xp_playbook: int = 0
    xp_crew: int = 0
    xp_per_session: int = 0
    cred_room: int = 0
    stash_room: int = 0
    load: dict[str, int] = {}
    gambits_without_ship: int = 0
    scoundrel_gambits: int = 0
    quality_max: int = 0
    systems: list[str] = []
    heat_max: int = 0
    wanted_max: int = 0
    status_max: int = 0
    engagement_dice: int = 0
    edge_dice: int = 0
    job_heat: dict[str, int] = {}
    upkeep_divisor: int = 1
    upkeep_fault_from: int = 0
    upkeep_damage_from: int = 0
    activities: int = 0
    activities_at_war: int = 0
    activity_cost: int = 0
    contact_dice: int = 0
    boost_cost: int = 0
    ticks: dict[str, int] = {}
    asset: dict[str, int] = {}
    healing_clock: int = 0
    self_treatment_stress: int = 0
    training_xp: int = 0
    stress_per_trauma: int = 0
    overindulge: dict[str, int] = {}
    entanglements: dict[str, list[str]] = {}
    playbooks: dict[str, dict[str, int]] = {}
    ships: dict[str, dict[str, int]] = {}

    def harm_penalties(self) -> dict[int, str]:
        effect = "less effect" if self.hurt_effect == 1 else f"−{self.hurt_effect} effect"
        return {1: effect, 2: f"−{self.hurt_dice}d", 3: "needs help"}

    def as_shown(self, name: str) -> str:
        """A playbook or a ship of these rules is stored in lower case. Any other is as typed."""
        return titled(name) if name in self.playbooks or name in self.ships else name

    def track_length(self, track: str) -> int:
        return {"playbook": self.xp_playbook, "crew": self.xp_crew}.get(track, self.xp_attribute)

    def special_field(self, name: str, state: Any) -> Field | None:
        match name.lower().split("."):
            case ["playbook" | "playbooks", playbook, action] if playbook:
                path = (
                    "playbooks",
                    names.key_of(playbook),
                    names.choose(action, ACTIONS, "action"),
                )
                return Number(name, path, high=self.action_max)
            case ["ship" | "ships", ship, number] if ship:
                path = ("ships", names.key_of(ship), names.choose(number, SHIP_NUMBERS, "number"))
                return Number(name, path, high=20, firm=True)
            case ["entanglements", row] if row in map(str, range(self.wanted_max + 1)):
                return EntanglementRow(name, ("entanglements", row))
        return None

    def readings(self, names: Names) -> dict[str, Reading]:
        readings = super().readings(names)
        for row, results in self.entanglements.items():
            readings[f"entanglements.{row}"] = ", ".join(results)
        for kind, table in (("playbook", self.playbooks), ("ship", self.ships)):
            for name, numbers in table.items():
                readings.update({f"{kind}.{name}.{key}": n for key, n in numbers.items()})
        return readings
