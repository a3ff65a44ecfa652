"""Placing each type of actor. Whatever a reader leaves unread is then listed."""

import re
from collections.abc import Callable, Iterable

from recorder.games.fitd.foundry.characters import carried_items, character_edits
from recorder.games.fitd.foundry.crews import place_crew
from recorder.games.fitd.foundry.recognising import other_game
from recorder.games.fitd.foundry.ships import place_ship
from recorder.games.fitd.foundry.terms import BLADES, SCUM, SHIP_SYSTEMS, System, copied, notes
from recorder.imports.foundry.actors import Actor
from recorder.imports.foundry.documents import Document
from recorder.imports.foundry.leftovers import Unremarkable
from recorder.imports.foundry.reading_actors import read_actor
from recorder.imports.placing import Placer
from rules.core.base import CREW, HOUSE, Visibility
from rules.core.clocks import NewClock
from rules.core.fields import Edit
from rules.core.notebook_sheets import Faction
from rules.fitd.importing import ImportedClock, ImportedLoad, ImportFaction, ImportSector, goal_of
from rules.fitd.state import FitdState
from rules.names import comparable

_CLOCK = "🕛 clock"
_NEUTRAL_STATUS = 4
_USUAL_CLOCK_SIZE = 4
_ROMAN_TIERS = {numeral: str(n) for n, numeral in enumerate(("I", "II", "III", "IV", "V", "VI"), 1)}
_ON_A_NEW_SHEET = {"heat.max": 8, "wanted.max": 4, "status.max": 7, "price": 1}
_MACHINERY = {"logic", "def_abilities", "class", "crew_type", "starting", "recommended"}
_UNREMARKABLE = {
    SCUM.id: Unremarkable(
        _ON_A_NEW_SHEET
        | {"gambits.max": 8, "systems.crew.max": 3, "jobs.max": 3}
        | {f"systems.{system}.max": 4 for system in (*SHIP_SYSTEMS, "upkeep")},
        _MACHINERY
        | {"size_list", "loadout.load_level", "systems.upkeep.value"}
        | {f"flags.{SCUM.id}.ship", f"flags.{SCUM.id}.clocks.theme"},
    ),
    BLADES.id: Unremarkable(
        _ON_A_NEW_SHEET
        | {"edge.max": 1, "healing_clock.max": 4, "coins.max": 4, "turf.max": 6, "hold.max": 2}
        | {"coins_max.hand": 4, "coins_max.stash": 40, "uses": 1, "num_available": 1}
        | {f"attributes.{name}.exp_max": 6 for name in BLADES.attributes}
        | {f"attributes.{its}.skills.{a}.max": 3 for a, its in BLADES.attribute_of.items()},
        _MACHINERY
        | {"trauma.options", "experience_clues", "base_skills.", "turfs.", "hold_types", "max."}
        | {"exp_clock.size", "exp_clock.color", "load_level", "purchased", "class_default", "crew"}
        | {f"{name}_list." for name in ("cohort", "gang_type", "edges", "flaws", "harm")},
    ),
}


class Sector:
    """Places each actor, and keeps the factions, clocks and loads. The placer keeps the sheets."""

    def __init__(self, placer: Placer, system: System) -> None:
        assert isinstance(placer.state, FitdState)
        self.factions: list[ImportFaction] = []
        self.clocks: list[ImportedClock] = []
        self.loads: list[ImportedLoad] = []
        self._placer, self._state, self._report = placer, placer.state, placer.report
        self._system, self._has_a_crew = system, False

    def place(self, actors: Iterable[Actor]) -> None:
        """The crew goes first, since it can raise the limits on the characters' sheets."""
        readers: dict[str, Callable[[Actor], bool]] = {
            self._system.crew: self._crew,
            "character": self._character,
            "npc": self._npc,
            "universe": self._universe,
            "faction-status": self._universe,
            "factions": self._universe,
            "faction": lambda actor: self._faction(actor, actor),
            _CLOCK: self._clock,
            "clock": self._clock,
        }
        for actor in sorted(actors, key=lambda actor: actor.type != self._system.crew):
            if game := other_game(actor, self._system):
                self._leave(actor, f"it is an actor of {game}, not of {self._system.title}.")
            else:
                read_actor(actor, readers, _UNREMARKABLE[self._system.id])

    def intent(self) -> ImportSector:
        extras = tuple(self.factions), tuple(self.clocks), tuple(self.loads)
        return ImportSector(*self._placer.sheets(), *extras)

    def _leave(self, document: Document, why: str) -> bool:
        self._report.leave_out(document.where, why)
        return False

    def _crew(self, actor: Actor) -> bool:
        if actor.is_marked_hidden:
            return self._leave(actor, "players cannot see it, and the crew's sheet is public.")
        if self._has_a_crew:
            return self._leave(actor, f"a campaign has one {actor.type}, and the first is taken.")
        self._has_a_crew = True
        (place_ship if self._system is SCUM else place_crew)(self._placer, actor)
        return True

    def _character(self, actor: Actor) -> bool:
        """Place a character. Its permissions are ignored, since an export drops its player's."""
        edits = character_edits(actor, self._state, self._system)
        secret = bool(actor.is_marked_hidden)
        if not self._placer.add(actor.where, actor.name, edits, npc=False, secret=secret):
            return False
        if items := carried_items(actor):
            self.loads.append(ImportedLoad(len(self._placer.characters) - 1, items))
        return True

    def _npc(self, actor: Actor) -> bool:
        seen = actor.visibility()
        fields = {"look": "look", "role": "description_short"}
        edits = [] if seen == "name-only" else [*notes(actor), *copied(actor, fields)]
        if not self._placer.add(actor.where, actor.name, edits, npc=True, secret=seen == "secret"):
            return False
        if size := actor.number("goal_clock.max"):
            ticks = actor.number("goal_clock") or 0
            seen = "public" if seen == "public" else "secret"
            self._add_clock(actor, ImportedClock(goal_of(actor.name), size, ticks, seen))
        return True

    def _clock(self, actor: Actor) -> bool:
        """Place a clock. Its size and ticks are in its flags, or in its body in older exports."""
        old_size, old_ticks = actor.number("type"), actor.number("value")
        size, ticks = (actor.number(f"flags.{SCUM.id}.clocks.{k}") for k in ("size", "progress"))
        if size is None:
            size, ticks = old_size or _USUAL_CLOCK_SIZE, ticks or old_ticks
        seen: Visibility = actor.visibility()
        return self._add_clock(actor, ImportedClock(actor.name, size, ticks or 0, seen))

    def _add_clock(self, actor: Document, clock: ImportedClock) -> bool:
        if not self._placer.place(actor.where, NewClock(clock.name, clock.size)):
            return False
        self._check_ticks(actor, clock.ticks, clock.size)
        self.clocks.append(clock)
        return True

    def _check_ticks(self, document: Document, ticks: int, size: int) -> None:
        if not 0 <= ticks <= size:
            self._leave(document, f"a clock of {size} cannot hold {ticks} ticks.")

    def _universe(self, actor: Actor) -> bool:
        for item in actor.take("star_system"):
            system = re.sub(r"(?i)\ssystem$", "", item.short_name).strip()
            if comparable(system) not in map(comparable, self._state.house.systems):
                self._placer.change(item.where, HOUSE, [Edit("systems", system, "+=")])
            tracks = {f"heat.{system}": "heat", f"wanted.{system}": "wanted"}
            self._placer.change(item.where, CREW, copied(item, tracks))
        for item in actor.take("faction"):
            self._faction(item, actor)
        return True

    def _faction(self, faction: Document, holder: Actor) -> bool:
        """Place a faction. Without a `visible` of its own, it is as visible as its holder."""
        secret = faction.is_marked_hidden
        if secret is None:
            secret = holder.visibility() != "public"
        status = (faction.number("status") or _NEUTRAL_STATUS) - _NEUTRAL_STATUS
        edits = [Edit("status", str(status))]
        if tier := faction.text("tier"):
            edits.insert(0, Edit("tier", _ROMAN_TIERS.get(tier.upper(), tier)))
        size = faction.number("goal_clock.max") or faction.number("goal_1_clock_max") or 0
        paths = ("goal_1_clock_value", "goal_clock") if size else ()
        ticks = next(filter(None, map(faction.number, paths)), 0)
        self._check_ticks(faction, ticks, size)
        fitting = self._placer.fitting(faction.where, Faction(), edits)
        intent = ImportFaction(faction.short_name, fitting, secret, size, ticks)
        if placed := self._placer.place(faction.where, intent):
            self.factions.append(intent)
        if placed and (size := faction.number("goal_2_clock_max") or 0):
            name, ticks = f"{goal_of(intent.name)} 2", faction.number("goal_2_clock_value") or 0
            self._add_clock(
                faction, ImportedClock(name, size, ticks, "secret" if secret else "public")
            )
        return placed
