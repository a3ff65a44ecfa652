"""The state of a campaign of a pool game."""

from collections.abc import Iterable, Iterator
from typing import Any, ClassVar, Literal

from msgspec import Struct
from msgspec.structs import replace

from rules.core.base import CREW, HOUSE, Id, Names
from rules.core.base_sheets import Sheet
from rules.core.fields import Reading
from rules.core.ruling import Ruling
from rules.core.state import State
from rules.fitd.abilities import Ability
from rules.fitd.character import FitdCharacter
from rules.fitd.crew import Crew
from rules.fitd.game import FitdGame, Playbook
from rules.fitd.house import House
from rules.fitd.terms import FATAL, Effect, Gain, Position
from rules.fitd.waiting import Consequence, NextStakes, WaitingRoll
from rules.names import comparable, key_of
from rules.wording import only_if, series, titled

Step = Literal["payoff", "upkeep", "heat", "entanglement", "damage"]
STEPS_AFTER_A_JOB: tuple[Step, ...] = ("payoff", "upkeep", "heat", "entanglement")


class Bargain(Struct, forbid_unknown_fields=True):
    line_id: int
    who: Id
    text: str


class LastAction(Struct, forbid_unknown_fields=True):
    line_id: int
    position: Position
    effect: Effect
    turn: int
    """Higher for a later roll. Line ids are not in order once a line is inserted."""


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
            self.owed.remove(step)  # Remove only one: overindulging can bring a second.
        else:
            self.owed = [owed for owed in self.owed if owed != step]


class FitdState(State[FitdCharacter, Crew, House], kw_only=True):
    ENGINE: ClassVar[str] = "fitd"
    MOVING_LIMITS: ClassVar[tuple[str, ...]] = (
        *("abilities", "upgrades", "modules", "claims", "prison_claims", "ship"),
    )

    game: FitdGame
    job: Job
    consequences: list[Consequence] = []
    """The consequences that still wait for an answer. A resisted one waits only for armor."""
    lapsed: list[Consequence] = []
    """This session's consequences that no longer wait. A line can still name them."""
    rolls_waiting: list[WaitingRoll] = []
    """Bad rolls that await consequences, latest last: one public and one aside per roller."""
    bargains: list[Bargain] = []
    last_action: LastAction | None = None
    """The table's latest action or group roll of this session, leaving out those made aside."""
    own_actions: dict[Id, LastAction] = {}
    """Each character's latest action, alone or in a group."""
    actions_rolled: int = 0
    public_turns: int = 0
    """A counter that rises with each action not rolled aside, and with each session's end."""
    flashback: Id | None = None
    """The character in a flashback. If they roll next, that roll is in the past."""
    stakes: list[NextStakes] = []
    """The stakes set: at most one for each character, and one for anyone. The latest is last."""
    offers: dict[Id, Id] = {}
    """Whom each character has offered to assist."""

    def new_character(self) -> FitdCharacter:
        character = FitdCharacter()
        character.fit(self.game)
        return character

    @property
    def benefits(self) -> list[Ability]:
        return self.crew.benefits(self.game)

    def house_of(self, character: FitdCharacter) -> House:
        """What is set on the sheet replaces the house's number, and abilities then add to it."""
        abilities = character.abilities if character.npc else character.abilities + self.benefits
        return super().house_of(character).raised_by(abilities, self.game)

    def house_for(self, who: Id) -> House:
        """The house rules as they hold for a character, or else for the crew."""
        if sheet := self.characters.get(who):
            return self.house_of(sheet)
        return self.house.raised_by(self.benefits, self.game)

    @property
    def status_max(self) -> int:
        return self.house.status_max

    def stakes_for(self, who: Id) -> NextStakes:
        """The character's own stakes, or else those for whichever player character rolls next."""
        if not (found := self._stakes_of(who)):
            return NextStakes()
        return found if found.clock in (None, *self.clocks) else replace(found, clock=None)

    def _stakes_of(self, who: Id) -> NextStakes | None:
        by_whom = {one.who: one for one in self.stakes}
        is_a_players = who in self.characters and not self.characters[who].npc
        return by_whom.get(who) or (by_whom.get(None) if is_a_players else None)

    def projects_of(self, who: Id) -> list[Id]:
        """The character's own clocks, except any whose progress the players do not see."""
        owned = (clock for clock in self.character(who).clocks if clock in self.clocks)
        return [clock for clock in owned if self.clocks[clock].visibility == "public"]

    def helpers_of(self, who: Id) -> list[Id]:
        return [helper for helper, ally in self.offers.items() if ally == who]

    def end_idle_offers(self) -> None:
        """Drop each offer whose helper can no longer assist, or whose ally can no longer act."""
        if self.offers:
            able = {
                who
                for who, sheet in self.characters.items()
                if sheet.status == "present" and not (sheet.retired or sheet.harm[str(FATAL)])
            }
            self.offers = {who: ally for who, ally in self.offers.items() if {who, ally} <= able}

    def use_up_what_was_agreed(self, who: Id) -> None:
        """Remove the stakes and the offers of help that this character's action roll has used."""
        if self.stakes and (used := self._stakes_of(who)):
            self.stakes.remove(used)
        for helper in self.helpers_of(who):
            del self.offers[helper]

    def deal(self, consequence: Consequence, roll: int | None) -> None:
        """Record a consequence. `roll` is the line id of the roll behind it, if one is named."""
        consequence.dealt_at = self.public_turns
        if self.revision < 4 and self.last_action:
            roll = self.last_action.line_id
        consequence.roller = self._count_as_dealt(roll, consequence.who)
        self.consequences.append(consequence)

    def note_harm(self, who: Id, roll: int | None) -> None:
        self._count_as_dealt(roll, who)

    def _count_as_dealt(self, roll: int | None, who: Id | None) -> Id | None:
        for waiting in self.rolls_waiting:
            if waiting.line_id == roll:
                waiting.dealt.append(who)
                return waiting.who
        return None

    def move_on(self, who: Id) -> None:
        """End what waited for this character or on their roll, now that they act again.

        A roll made aside keeps waiting for its first consequence, since they may not know of it.
        """
        self.rolls_waiting = [
            one for one in self.rolls_waiting if one.who != who or (one.is_aside and not one.dealt)
        ]
        for one in [*self.consequences]:
            if one.who is None and who not in one.passed_by:
                one.passed_by.append(who)
            is_passed = one.who is None and self.cast().keys() <= set(one.passed_by)
            if is_passed or who == (one.who or one.roller):
                self.let_go(one.line_id)

    def let_go(self, line_id: int) -> None:
        self.lapsed += [
            replace(one, dealt_at=-1) for one in self.consequences if one.line_id == line_id
        ]
        self.consequences = [one for one in self.consequences if one.line_id != line_id]
        self.rolls_waiting = [one for one in self.rolls_waiting if one.line_id != line_id]

    def stop_all_waiting(self) -> None:
        self.lapsed += self.consequences
        self.consequences, self.rolls_waiting, self.stakes, self.offers = [], [], [], {}

    def waiting_entries(self) -> dict[int, Id | None]:
        dealt = {one.line_id: one.who or one.roller for one in self.unanswered()}
        return {roll.line_id: roll.who for roll in self.rolls_waiting} | dealt

    def roll_just_made(self, who: Id) -> LastAction | None:
        """The table's latest action; or their own, if they have made one aside since."""
        rolls = filter(None, (self.own_actions.get(who), self.last_action))
        return max(rolls, key=lambda roll: roll.turn, default=None)

    def rolls_behind(self, who: Id | None) -> list[int]:
        """This scene's bad rolls by `who`, and the table's latest. Those still due come first."""
        waiting = [one for one in self.rolls_waiting[::-1] if one.line_id >= self.scene_start]
        latest = [one for one in waiting if one.turn == self.actions_rolled]
        if who is None:
            found = [one for one in waiting if not one.dealt or one in latest]
        else:
            own = [one for one in waiting if who in (one.who, *one.members)]
            due = [one for one in own if who not in one.dealt or one in latest]
            found = [*due, *(one for one in latest if not one.dealt), *own, *latest]
        return list(dict.fromkeys(one.line_id for one in found))

    def cost_of_war(self) -> str:
        house = self.house_for(CREW)
        costs = [f"free downtime activities are {house.activities_at_war}"]
        if self.game.has("rep"):
            costs += [f"a {self.game.job} brings {house.war_heat} more heat"]
            costs += only_if(house.war_hold, "the hold slips")
        return series(costs)

    @property
    def current_system(self) -> str:
        return self.system_of(self.crew)

    def system_of(self, crew: Crew) -> str:
        """The crew's current region. Empty in a game with one track of heat."""
        if not self.game.region:
            return ""
        return crew.system or next(iter([*self.house.systems, *self.game.rules["systems"]]))

    def star_systems(self) -> dict[str, str]:
        """Region names by key: the house's, and any dropped one that has the crew or heat in it."""
        crew = self.crew
        hot = (key for track in (crew.heat, crew.wanted) for key, value in track.items() if value)
        named = {key_of(name): name for name in (*self.house.systems, self.current_system)}
        return named | {key: titled(key) for key in hot if key not in named}

    def star_label(self, track: str, key: str) -> str:
        return f"{track} in {self.star_systems().get(key) or titled(key)}" if key else track

    @property
    def heat(self) -> int:
        """The heat in the crew's current region."""
        return self.crew.heat.get(key_of(self.current_system), 0)

    @property
    def wanted(self) -> int:
        return self.crew.wanted.get(key_of(self.current_system), 0)

    @property
    def steps_after_a_job(self) -> list[Step]:
        needs = {"upkeep": "ship", "entanglement": "entanglements"}
        return [s for s in STEPS_AFTER_A_JOB if s not in needs or self.game.has(needs[s])]

    def action_max(self, character: FitdCharacter) -> int:
        held = [*self.crew.upgrades, *(ability.name for ability in self.crew.abilities)]
        has_mastery = self.game.mastery and comparable(self.game.mastery) in map(comparable, held)
        return self.house_of(character).action_max + bool(has_mastery)

    @property
    def cost_of_next_tier(self) -> int:
        return self.house_for(CREW).tier_cost * (self.crew.quality + 1)

    @property
    def rep_room(self) -> int:
        return self.crew.rep_room(self.house)

    def attributes(self, character: FitdCharacter) -> dict[str, int]:
        return self.game.ratings(character.actions)

    def cohorts(self) -> dict[Id, FitdCharacter]:
        return {who: sheet for who, sheet in self.characters.items() if sheet.cohort}

    @property
    def has_cohorts(self) -> bool:
        return any(sheet.cohort for sheet in self.characters.values())

    def quality_of(self, cohort: FitdCharacter) -> int:
        return self.crew.quality + (cohort.cohort == "expert")

    def scale_of(self, cohort: FitdCharacter) -> int:
        return 0 if cohort.cohort == "expert" else self.crew.quality

    @property
    def at_war(self) -> bool:
        return any(faction.status <= -self.house.status_max for faction in self.factions.values())

    def activities_left(self, character: FitdCharacter) -> int:
        house = self.house_of(character)
        free = house.activities_at_war if self.at_war else house.activities
        return max(0, free - character.activities_used)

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
        extra = self.house_for(CREW).extra_gambits
        return from_ship + is_lucky * self.house.scoundrel_gambits + extra

    def trauma_due(self, character: FitdCharacter) -> bool:
        is_due = character.stress >= self.house_of(character).stress_max
        return (is_due or character.traumas_owed > 0) and not character.retired

    def open_consequences(self) -> list[Consequence]:
        """The consequences since the table's latest action. A line need not name these."""
        every = (*self.lapsed, *self.consequences)
        return [one for one in every if one.dealt_at == self.public_turns and not one.resisted]

    def resistible_by(self, who: Id) -> list[Consequence]:
        """The consequences that this character can resist, whatever others have rolled since."""
        return [one for one in self.consequences if one.waits_for(who) and not one.resisted]

    def harm_for_armor(self, who: Id) -> list[Consequence]:
        """The character's harm that armor can still lower, resisted or not. The latest is last."""
        recent = (one for one in self.lapsed if one.dealt_at == self.public_turns)
        return [one for one in (*recent, *self.consequences) if one.who == who and one.level]

    def unanswered(self) -> list[Consequence]:
        """The consequences that can still be resisted, or lowered by their bearer's armor.

        A cohort can do neither.
        """

        def has_armor(one: Consequence) -> bool:
            sheet = self.characters.get(one.who) if one.who and one.level else None
            return bool(sheet and (sheet.armor_left or sheet.special_left))

        theirs = (one for one in self.consequences if one.who not in self.cohorts())
        return [one for one in theirs if not one.resisted or has_armor(one)]

    def open_session(self, title: str = "") -> None:
        super().open_session(title)
        self.crew.xp_reviewed = False
        for character in self.characters.values():
            character.xp_reviewed = False

    def close_session(self) -> None:
        super().close_session()
        # A job that runs on into the next session keeps what waits to be resisted.
        kept = self.consequences if self.job.phase == "running" and self.revision > 3 else []
        self.stop_all_waiting()
        self.consequences, self.lapsed, self.own_actions = kept, [], {}
        self.last_action = self.flashback = None
        self.public_turns += 1

    def start_scene(self) -> None:
        self.flashback = None

    def settle(self, changed: Id) -> None:
        house = self.house
        # What the crew holds can move everyone's limits, as a house rule does.
        under = self.characters_under(HOUSE if changed == CREW else changed)
        for character in (one for one in under if one.stress or one.healing):
            own = self.house_of(character)
            character.stress = min(character.stress, own.stress_max)
            character.healing = min(character.healing, own.healing_clock)
        self.crew.rep = min(self.crew.rep, self.rep_room)
        self.end_idle_offers()
        if self.game.has("rep") and changed not in self.characters:
            weakens = self.revision > 3 and self.house_for(CREW).war_hold > 0
            self.crew.bear_war(self.at_war, weakens=weakens)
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
            places = [key_of(name) for name in house.systems] if self.game.region else [""]
            for track, values in (("heat", sheet.heat), ("wanted", sheet.wanted)):
                held = ((key, n) for key, n in values.items() if n and key in places)
                yield from (f"{self.star_label(track, key)} of {n}" for key, n in held)

    def derived(self, sheet: Sheet) -> dict[str, Any]:
        if isinstance(sheet, FitdCharacter):
            return {
                "attributes": self.attributes(sheet),
                "armor_left": sheet.armor_left,
                "special_armor_left": sheet.special_left,
                "activities_left": self.activities_left(sheet),
                "waiting": sheet.waiting(),
                "trauma_due": self.trauma_due(sheet),
                **({"lifestyle": sheet.lifestyle} if self.game.has("rep") else {}),
                **(self._cohort_derived(sheet) if sheet.cohort else {}),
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

    def _cohort_derived(self, cohort: FitdCharacter) -> dict[str, Any]:
        quality, scale = self.quality_of(cohort), self.scale_of(cohort)
        return {"quality": quality, "scale": scale, "types": cohort.types}

    def _crew_derived(self) -> Iterator[tuple[str, Any]]:
        game, crew = self.game, self.crew
        yield from crew.systems.items()
        yield from only_if(game.region, (game.region_field, self.current_system))
        yield from only_if(game.has("ship"), ("upkeep", self.upkeep))
        yield from only_if(game.has("gambits"), (f"gambits_per_{game.job}", self.gambits_per_job))
        yield from only_if(game.has("rep"), ("rep_max", self.rep_room))
        everywhere = dict.fromkeys(self.star_systems(), 0)
        yield "heat", everywhere | crew.heat if game.region else self.heat
        yield "wanted", everywhere | crew.wanted if game.region else self.wanted

    def known_values(self, field: str) -> Iterable[str]:
        house, game = self.house, self.game
        claims = (*game.claims_for(self.crew.ship), *game.any_crew.claims)
        upgrades = (one.name for one in game.upgrades_for(self.crew.ship))
        known: dict[str, Iterable[str]] = {
            "playbook": house.playbooks,
            game.type_field: house.ships,
            game.region_field: house.systems,
            "traumas": house.traumas,
            "abilities": game.ability_names(),
            "items": (*(game.items if game.listed_loads else ()), *_items_of(game.playbooks)),
            "upgrades": dict.fromkeys((*upgrades, *_items_of(game.crews))),
            "claims": dict.fromkeys(claim.name for claim in claims),
            "prison_claims": [claim.name for claim in game.prison_claims],
            "contacts": game.crew_type(self.crew.ship).friends,
        }
        return known.get(field) or game.choices.get(field, ())

    def standing(self) -> Iterator[str]:
        for c in self.cast().values():
            harm = [text for slots in c.harm.values() for text in slots]
            burdens = [
                f"stress {c.stress}/{self.house_of(c).stress_max}",
                *map(titled, c.traumas),
                *harm,
            ]
            yield f"{c.name}: {', '.join(burdens)}"
        crew, game = self.crew, self.game
        job = f', on the {game.job} "{self.job.title}"' if self.job.phase == "running" else ""
        numbers = [f"heat {self.heat}", f"wanted {self.wanted}", f"{game.money} {crew.cred}"]
        numbers += only_if(game.has("debt"), f"debt {crew.debt}")
        numbers += only_if(game.has("rep"), f"rep {crew.rep}/{self.rep_room}, tier {crew.quality}")
        where = f"In {self.current_system}" if game.region else "The crew"
        yield f"{where}{job}: {', '.join(numbers)}"

    def extras(self) -> dict[str, Any]:
        return {
            "job": {
                key: getattr(self.job, key)
                for key in ("phase", "title", "plan", "detail", "opening")
            },
            "bargains": [
                {"entry": b.line_id, "who": key_of(self.names()[b.who]), "text": b.text}
                for b in self.bargains
            ],
        }


def _items_of(books: dict[str, Playbook]) -> list[str]:
    return [item for book in books.values() for item in book.items]


FitdRuling = Ruling[FitdState]


def blank_state() -> FitdState:
    return FitdState(game=FitdGame(), crew=Crew(), house=House(), job=Job())
