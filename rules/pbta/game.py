"""What the file of a 2d6 game defines. Its moves are among the house rules."""

from collections.abc import Iterable, Mapping
from typing import Literal, get_args

from msgspec.structs import replace

from rules.core.game import Data, Game, Track
from rules.dice import RollOutcome
from rules.names import key_of
from rules.pbta.moves import NO_STAT, Effect, Move
from rules.pbta.scale import Edge, Scale
from rules.wording import series

Subsystem = Literal["weapons", "contacts"]
SUBSYSTEMS: tuple[Subsystem, ...] = get_args(Subsystem)
FORWARD = "forward"
MOST_DICE, MOST_SIDES = 3, 20


class Stat(Data, frozen=True):
    label: str = ""
    about: str = ""
    aliases: tuple[str, ...] = ()


class Condition(Data, frozen=True):
    label: str
    about: str = ""
    modifier: int = 0
    rolls: tuple[str, ...] = ()
    """The stats and short move names that the modifier applies to. Empty means every roll."""
    edge: Edge = ""
    """Advantage or disadvantage on those rolls, in place of a modifier."""
    boxes: int = 1
    """How many times it can be marked. It counts for a roll only once."""


class Ability(Data, frozen=True):
    """One of a character's own moves."""

    name: str
    text: str = ""
    bonus: int = 0
    stat: str = ""
    """A stat that the character may roll instead of a move's own."""
    rolls: tuple[str, ...] = ()
    """The stats and short move names that this ability applies to. Empty means every roll."""
    raises: tuple[tuple[str, int], ...] = ()
    """Each track whose top it raises, and by how much."""

    def benefit(self) -> str:
        gains = series(
            filter(None, (self.bonus and f"{self.bonus:+}", self.stat and f"roll {self.stat}"))
        )
        rolls = gains and f"{gains} for {series(self.rolls) or 'every roll'}"
        tops = (f"{by:+} {track.replace('_', ' ')} max" for track, by in self.raises)
        return ", ".join(filter(None, (rolls, *tops)))

    def __str__(self) -> str:
        name = f"{self.name} ({self.benefit()})" if self.benefit() else self.name
        return f"{name}: {self.text}" if self.text else name


class Playbook(Data, frozen=True):
    about: str = ""
    numbers: dict[str, int] = {}
    """The stats and tracks that a character with this playbook starts with."""
    abilities: tuple[Ability, ...] = ()
    starts_with: tuple[str, ...] = ()
    items: tuple[str, ...] = ()
    xp: tuple[str, ...] = ()


_NO_PLAYBOOK = Playbook()


class PbtaGame(Game, frozen=True, kw_only=True, tag="pbta"):
    gm: str = "MC"
    group: str = "group"
    mate: str = "companion"
    stats: dict[str, Stat] = {}
    bond: str = ""
    """The stat, if any, that a character rates separately for each other character."""
    uses: tuple[Subsystem, ...] = ()
    scale: Scale = Scale()
    """The dice and bands for rolling a bare stat."""
    critical: int = 12
    """The lowest total that is a critical, for a move that has a critical result."""
    verdicts: dict[RollOutcome, str] = {}
    least_modifier: int | None = None
    most_modifier: int | None = None
    most_stat: int | None = None
    """What an advance can raise a stat to."""
    on_failure: tuple[Effect, ...] = ()
    conditions: dict[str, Condition] = {}
    playbooks: dict[str, Playbook] = {}
    xp: tuple[str, ...] = ()
    """The questions at the end of a session."""
    order: tuple[str, ...] = ()
    """The order of the fields in an answer. Fields that are not listed come last."""
    roster: tuple[str, ...] = ()
    """The fields that the roster has after the stats."""
    tell_effects: bool = True
    """Whether a result's text is followed by a note of its effects."""

    def own_terms(self) -> dict[str, str]:
        return {"gm": self.gm, "crew": self.group, "mate": self.mate}

    def has(self, part: str) -> bool:
        others = {
            "conditions": self.conditions,
            "dice fields": self.dice_fields,
            "harm": self.harm,
            "advances": self.character.track_for("xp"),
        }
        return part in self.uses or bool(others.get(part)) or super().has(part)

    def called(self, outcome: RollOutcome) -> str:
        return self.verdicts.get(outcome, outcome).lower()

    def track_names(self) -> Iterable[str]:
        return [FORWARD, *super().track_names()]

    def books(self) -> Mapping[str, Playbook]:
        return self.playbooks

    def is_sound(self) -> bool:
        scale = self.scale
        are_dice = 0 < len(scale.dice) <= MOST_DICE and all(1 < n <= MOST_SIDES for n in scale.dice)
        return are_dice and scale.partial <= scale.success and super().is_sound()

    @property
    def stored_stats(self) -> tuple[str, ...]:
        """What a move can add to its dice: a stat, a track, or nothing."""
        return (*self.stats, *(track.name for track in self.character.tracks), NO_STAT)

    @property
    def dice_fields(self) -> tuple[str, ...]:
        return tuple(box.name for box in self.character.boxes if box.kind == "dice")

    @property
    def harm(self) -> Track | None:
        return self.character.track_for("harm")

    def stat_label(self, name: str) -> str:
        named = self.stats.get(name) or self.character.track(name)
        return (named and named.label) or name.replace("_", " ").title()

    def label(self, name: str) -> str:
        return self.stat_label(name) if name in self.stats else super().label(name)

    def scale_for(self, move: Move | None) -> Scale:
        """The scale for a roll. A move with no critical result reads those totals as a success."""
        if move is None:
            return self.scale
        return replace(self.scale, critical=self.critical if move.critical else None)

    def playbook(self, name: str) -> Playbook:
        return self.playbooks.get(key_of(name), _NO_PLAYBOOK)

    def abilities_for(self, playbook: str) -> Iterable[Iterable[Ability]]:
        """Two lists of abilities: this playbook's, then every playbook's."""
        every = [ability for book in self.playbooks.values() for ability in book.abilities]
        return self.playbook(playbook).abilities, every
