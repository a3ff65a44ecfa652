"""The rule table of one campaign, and the fields by which `house` changes it."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping
from typing import Any

from msgspec.structs import replace

from rules import limits, names
from rules.amounts import clamp
from rules.core.base_sheets import Sheet
from rules.core.fields import Choice, Draft, Field, Items, Number, Reading, Switch, value_at
from rules.core.own_rules import key_of_rule, with_values
from rules.dice import OUTCOMES
from rules.errors import Refusal
from rules.fitd.abilities import Ability
from rules.fitd.character import LOADS, trauma_as_stored
from rules.fitd.game import FitdGame
from rules.fitd.terms import FATAL
from rules.wording import only_if, plural, titled, with_article

COUNTED_EXCESSES = ("stash", "debt", "heat")
_RAISED_FOR_A_CREW = ("extra_gambits", "extra_heat", "rep_per_job", "tier_cost", "war_hold")
ENTANGLEMENT_RESULTS = {
    "wanted": ("a 1", "a 2", "a 3", "a 4 or 5"),
    "heat": ("a 1 to 3", "a 4 or 5", "a 6"),
}
"""The die results that each cell of a row covers, keyed by what chooses the row."""


class DistinctNames(Items, frozen=True):
    def add(self, draft: Draft, text: str) -> None:
        name = names.new_name(text, getattr(draft.sheet, self.path[0]), self.name.removesuffix("s"))
        super().add(draft, name)


class Conditions(DistinctNames, frozen=True):
    def add(self, draft: Draft, text: str) -> None:
        super().add(draft, trauma_as_stored(text, draft.ruling))


class EntanglementRow(Field, frozen=True):
    def read(self, sheet: Sheet) -> Reading:
        return ", ".join(getattr(sheet, self.path[0]).get(self.path[1], ()))

    def value_of(self, text: str, draft: Draft) -> tuple[str, ...]:
        row = tuple(cell.strip() for cell in text.split(",") if cell.strip())
        results = ENTANGLEMENT_RESULTS[draft.ruling.state.game.entanglements]
        if len(row) != len(results):
            *lower, highest = results
            raise Refusal(
                f"A row has {len(results)} entanglements, not {len(row)}.",
                f"Name those for {', '.join(lower)}, and {highest}, with commas between.",
            )
        return row


def _rule(
    name: str,
    about: str,
    low: int = 0,
    high: int = limits.CLOCK_SIZE,
    at: str = "",
) -> Number:
    """A numeric house rule. `at` is its attribute, if that differs from the game's name for it."""
    path = (at,) if at else ()
    return Number(name, path, name, about=about, low=low, high=high, firm=True)


def _character_rules(game: FitdGame) -> Iterator[Field]:
    yield _rule("stress_max", "boxes of stress; a trauma is due at the last", 1)
    yield _rule("trauma_max", "the trauma that retires a character", 1)
    yield _rule("action_max", "most dots in an action", 1, 10)
    yield _rule("creation_dots", "action dots of a new character, with the playbook's")
    yield _rule("creation_max", "most dots in an action of a new character", 1, 10)
    yield Choice("dice", options=("strict", "loose"), about="loose takes any count of dice")
    yield Choice("hurt", options=("asked", "always"), about="when harm penalties apply")
    yield _rule("hurt_effect", "steps of effect that level 1 harm takes", 1, 4)
    yield _rule("hurt_dice", "dice that level 2 harm takes", 1, 10)
    yield _rule("harm_relief", "levels by which the penalties of harm are milder", 0, 3)
    yield Switch("one_push", shown_as="one_push", about="allow only one push on a roll")
    yield Conditions("traumas", about="the conditions; add one with +=")
    yield from (_rule(f"harm_slots.{n}", f"slots for level {n} harm", 1, 10) for n in (1, 2, 3))
    yield _rule("xp_attribute", "length of an attribute's XP track", 1)
    yield _rule("xp_playbook", "length of the playbook XP track", 1)
    yield _rule("xp_crew", "length of the crew XP track", 1)
    yield _rule("xp_per_session", "most XP from a session's triggers")
    yield _rule(f"{game.money}_room", f"{game.money} that a character has room for", at="cred_room")
    yield _rule("stash_room", "room in a stash", 0, 200)
    yield from (_rule(f"load.{load}", f"items in a {load} load") for load in LOADS)


def _crew_rules(game: FitdGame) -> Iterator[Field]:
    if game.has("gambits"):
        name = f"gambits_without_{game.vehicle}" if game.has("ship") else "gambits"
        about = f"gambits {game.terms['a_job']}, when the {game.type_field} sets none"
        yield _rule(name, about, at="gambits_without_ship")
        yield _rule("extra_gambits", f"more gambits {game.terms['a_job']}")
    if lucky := game.lucky_playbook:
        about = f"more gambits with {with_article(titled(lucky))} aboard"
        yield _rule(f"{lucky}_gambits", about, at="scoundrel_gambits")
    yield _rule(f"{game.quality}_max", f"highest crew {game.quality}", 1, 10, at="quality_max")
    if game.has("rep"):
        yield _rule("rep_max", "rep that lets a crew with no turf develop", 1)
        yield _rule("turf_max", "most turf")
        yield _rule(f"rep_per_{game.job}", "rep for a target of the crew's tier", at="rep_per_job")
        yield _rule("tier_cost", f"{game.money} for a new tier, times that tier")
        yield _rule("advance_stash", "stash for each, beyond the tier, at a crew advance")
        about = f"stash that comes out as 1 {game.money}"
        yield _rule(f"stash_per_{game.money}", about, 1, at="stash_per_cred")
        yield _rule("war_heat", game.say("more heat from {a_job} while at war"))
        yield _rule("war_hold", "steps of hold that war takes", 0, 1)
    yield _rule("extra_heat", "added to heat that is given by a word", -10, 10)
    about = f"let a player's seat spend the crew's {game.money}"
    yield Switch("seats_spend", shown_as="seats_spend", about=about)
    yield from only_if(game.has("prison"), _rule("prison_rep", "rep for a critical in prison"))
    if game.region:
        about = f"the {plural(game.region)}; add one with +="
        yield DistinctNames(game.regions_field, ("systems",), about=about)
    yield _rule("heat_max", "heat that raises the wanted level", 1)
    yield _rule("wanted_max", "highest wanted level", 1, 10)
    yield _rule("status_max", "best faction status; its negative is war", 1, 10)
    yield _rule("engagement_dice", "dice that an engagement starts with", 0, 10)
    yield _rule("edge_dice", "dice for each edge or drawback", 1, 10)
    for word in game.rules.get("job_heat", ()):
        rule = _rule(f"{game.job}_heat.{word}", f"heat for `heat {word}`")
        yield replace(rule, at=("job_heat", word))
    if game.has("ship"):
        yield _rule("upkeep_divisor", f"upkeep is the systems and {game.quality} over this", 1)
        yield _rule("upkeep_fault_from", "die that is a fault after skipped upkeep", 1, 7)
        yield _rule("upkeep_damage_from", "die that damages a system", 1, 7)


def _downtime_rules(game: FitdGame) -> Iterator[Field]:
    yield _rule("activities", "free downtime activities")
    yield _rule("activities_at_war", "free activities while at war")
    yield _rule("activity_cost", f"{game.money} for a further activity")
    yield _rule("contact_dice", "dice for a contact's help", 0, 10)
    yield _rule("boost_cost", f"{game.money} to lift a result one band")
    for band in OUTCOMES:
        yield _rule(f"ticks.{band}", f"ticks for a downtime or fortune {band}")
    yield from (_rule(f"asset.{band}", f"asset quality on a {band}", -10, 10) for band in OUTCOMES)
    yield _rule("asset_again", "more dice for an asset that the crew has had before", 0, 10)
    about = f"{game.money} for each step of an asset past a critical; 0 allows none"
    yield _rule("asset_step_cost", about)
    yield from only_if(game.has("prison"), _rule("prison_traumas", "for a 1–3 in prison", 0, 1))
    yield _rule("healing_clock", "segments of the healing clock", 1)
    yield _rule("self_treatment_stress", "stress for treating yourself")
    yield from only_if(game.has("healers"), _rule("untreated_stress", "stress for going without"))
    yield _rule("training_xp", "XP for training")
    if game.has("rep"):
        yield _rule("upgrade_xp", "more XP with an upgrade such as Insight Training")
    yield _rule("stress_per_trauma", "stress for each trauma when vice is skipped")
    for price in game.excesses:
        if price in COUNTED_EXCESSES:
            yield _rule(f"overindulge.{price}", f"{price} for overindulging")


def raisable_rules(game: FitdGame) -> dict[str, Number]:
    """The numbers that an ability, an upgrade or a claim can change, by name."""

    def every() -> dict[str, Number]:
        of_the_crew = (rule for rule in _crew_rules(game) if rule.path[0] in _RAISED_FOR_A_CREW)
        rules = (*House.personal_fields_in(game), *of_the_crew)
        return {rule.name: rule for rule in rules if isinstance(rule, Number)}

    return game.remembered("raisable rules", every)


def _raised(house: "House", rule: Number, by: int) -> int:
    assert isinstance(rule.high, int)
    return clamp(value_at(house, rule.path) + by, rule.low, rule.high)


class House(Sheet, kw_only=True):
    """The house rules. Every campaign stores them whole, so most defaults here are never used.

    A number that a later release adds must default to its real value, and keep it for good.
    """

    stress_max: int = 0
    trauma_max: int = 0
    action_max: int = 0
    creation_dots: int = 7
    creation_max: int = 2
    dice: str = ""
    hurt: str = ""
    hurt_effect: int = 0
    hurt_dice: int = 0
    harm_relief: int = 0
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
    rep_max: int = 12
    turf_max: int = 6
    rep_per_job: int = 2
    tier_cost: int = 8
    advance_stash: int = 2
    prison_rep: int = 3
    stash_per_cred: int = 2
    war_heat: int = 1
    war_hold: int = 1
    extra_heat: int = 0
    extra_gambits: int = 0
    prison_traumas: int = 1
    asset_again: int = 0
    asset_step_cost: int = 0
    seats_spend: bool = False
    upgrade_xp: int = 1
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
    untreated_stress: int = 1
    training_xp: int = 0
    stress_per_trauma: int = 0
    overindulge: dict[str, int] = {}
    entanglements: dict[str, list[str]] = {}
    playbooks: dict[str, dict[str, int]] = {}
    ships: dict[str, dict[str, int]] = {}

    @classmethod
    def fields_in(cls, game: FitdGame) -> tuple[Field, ...]:
        return (*_character_rules(game), *_crew_rules(game), *_downtime_rules(game))

    @classmethod
    def personal_fields_in(cls, game: FitdGame) -> tuple[Field, ...]:
        rules = (*_character_rules(game), *_downtime_rules(game))
        return tuple(rule for rule in rules if rule.name not in ("traumas", "xp_crew"))

    @classmethod
    def special_fields_in(cls, game: FitdGame) -> tuple[str, ...]:
        return (
            "playbook.NAME.ACTION",
            *only_if(game.ship_numbers, f"{game.type_field}.NAME.NUMBER"),
            *only_if(game.entanglements, "entanglements.ROW"),
        )

    @classmethod
    def row_keys_in(cls, game: FitdGame) -> Mapping[str, Collection[str]]:
        return {"playbooks": game.actions, "ships": game.ship_numbers}

    def harm_penalties(self) -> dict[int, str]:
        effect = "less effect" if self.hurt_effect == 1 else f"−{self.hurt_effect} effect"
        usual = {1: effect, 2: f"−{self.hurt_dice}d", 3: "needs help"}
        return {level: usual.get(level - self.harm_relief, "no penalty") for level in usual}

    def as_felt(self, levels: Iterable[int]) -> list[int]:
        """The levels of harm whose penalties these levels bring."""
        felt = (level if level == FATAL else level - self.harm_relief for level in levels)
        return [level for level in felt if level > 0]

    def raised_by(self, abilities: Iterable[Ability], game: FitdGame) -> "House":
        """These rules, with what the abilities add. Each stays within its rule's range."""
        more: Counter[str] = Counter()
        for ability in abilities:
            more.update(dict(ability.raises))
        if not more:
            return self
        rules = (rule for rule in raisable_rules(game).values() if key_of_rule(rule) in more)
        return with_values(self, ((r.path, _raised(self, r, more[key_of_rule(r)])) for r in rules))

    def as_shown(self, name: str) -> str:
        """Capitalise a listed playbook or ship, which is stored in lower case. Leave any other."""
        is_known = name in self.playbooks or name in self.ships
        return titled(name.replace("-", " ")) if is_known else name

    def track_length(self, track: str) -> int:
        return {"playbook": self.xp_playbook, "crew": self.xp_crew}.get(track, self.xp_attribute)

    def special_field(self, name: str, state: Any) -> Field | None:
        game: FitdGame = state.game
        rows = range(1 + (self.heat_max if game.entanglements == "heat" else self.wanted_max))
        types = (game.type_field, plural(game.type_field)) if game.ship_numbers else ()
        match name.lower().split("."):
            case ["playbook" | "playbooks", playbook, action] if playbook:
                path = (
                    "playbooks",
                    names.key_of(playbook),
                    names.choose(action, game.actions, "action"),
                )
                return Number(name, path, high=self.action_max)
            case [kind, ship, number] if kind in types and ship:
                number = names.choose(number, game.ship_numbers, "number")
                path = ("ships", names.key_of(ship), number)
                return Number(name, path, high=20, firm=True)
            case ["entanglements", row] if game.entanglements and row in map(str, rows):
                return EntanglementRow(name, ("entanglements", row))
        return None

    def readings(self, game: FitdGame) -> dict[str, Reading]:
        readings: dict[str, Reading] = {}
        for row, results in self.entanglements.items():
            readings[f"entanglements.{row}"] = ", ".join(results)
        for kind, table in (("playbook", self.playbooks), (game.type_field, self.ships)):
            for name, numbers in table.items():
                readings.update({f"{kind}.{name}.{key}": n for key, n in numbers.items()})
        return readings
