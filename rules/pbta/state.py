"""The state of a campaign of a 2d6 game."""

from collections.abc import Iterable, Iterator
from typing import Any, ClassVar

import msgspec
from msgspec import Struct

from rules.amounts import Amount
from rules.core.base import Event, Id, Names
from rules.core.base_sheets import Sheet
from rules.core.fields import Choice, Field, Number, Reading, Text
from rules.core.game import Track
from rules.core.own_fields import own_fields, relabelled
from rules.core.prose import GM_NOTES, NOTES
from rules.core.references import Reference, name_behind, referred_to
from rules.core.ruling import Ruling
from rules.core.state import State, lookup
from rules.names import comparable, key_of
from rules.pbta.character import PbtaCharacter
from rules.pbta.game import FORWARD, Condition, PbtaGame
from rules.pbta.movebook import moves_refiled
from rules.pbta.moves import STORED_STATS, Move, Result
from rules.pbta.tops import top_fields
from rules.wording import count, only_if, titled


class Group(Sheet, kw_only=True):
    leader: str = ""
    notes: str = ""

    @classmethod
    def fields_in(cls, game: PbtaGame) -> tuple[Field, ...]:
        name = Text("name", shown_as=f"{game.group}'s name")
        fields = (name, Reference("leader"), NOTES, GM_NOTES, *own_fields(game.crew))
        return tuple(relabelled(fields, game.crew))

    def fit(self, game: PbtaGame) -> None:
        self.fit_own(game.crew)


_DICE = Choice("dice", options=("strict", "loose"), about="loose takes any count of dice")


class House(Sheet, kw_only=True):
    CLOSED_WORDS = {"moves.*.stat": STORED_STATS}
    SET_BY_EVENTS = ("moves",)
    dice: str = ""
    wounds_max: int = 0
    """The top of the harm track, where the game gives it none."""
    tops: dict[str, int] = {}
    """One character's own tops, by track, with 0 for none. Only `house_of` fills this in."""
    moves: dict[Id, Move] = {}

    @classmethod
    def fields_in(cls, game: PbtaGame) -> tuple[Field, ...]:
        if game.harm is None or game.harm.high is not None:
            return (_DICE,)
        name = f"{game.harm.name}_max"
        top = Number(name, ("wounds_max",), name, about="0 for no maximum", high=100, firm=True)
        return _DICE, top

    @classmethod
    def personal_fields_in(cls, game: PbtaGame) -> tuple[Field, ...]:
        return _DICE, *top_fields(game)

    def readings(self, game: PbtaGame) -> dict[str, Reading]:
        return {"moves": tuple(move.name for move in self.moves.values())}


class Hit(Struct, forbid_unknown_fields=True):
    """Damage that was rolled at someone. Whether it wounds them is the MC's call."""

    line_id: int
    who: Id
    target: Id
    damage: int


class PbtaState(State[PbtaCharacter, Group, House], kw_only=True):
    ENGINE: ClassVar[str] = "pbta"

    game: PbtaGame
    dropped_moves: dict[Id, str] = {}
    """The names of the moves that a changed game file has left out."""
    choosing: list[Id] = []
    """Who has a list open, the latest last."""
    hits: list[Hit] = []
    """Damage not yet dealt. It lapses if let go, if its roller rolls a move, or at scene's end."""
    wounds_spared: int = 0
    """Picks of "take one wound fewer" that no wound to the squad has used yet, in this scene."""

    def new_character(self) -> PbtaCharacter:
        character = PbtaCharacter()
        character.fit(self.game)
        return character

    def top_of(self, track: Track, sheet: Sheet | None = None) -> int | None:
        top = track.high or (self.house.wounds_max if track.kind == "harm" else 0)
        if isinstance(sheet, PbtaCharacter):
            top = self.house_of(sheet).tops.get(track.name, top)
            top = top and top + sheet.raise_of(track)
        return top or None

    def rule_for(self, character: PbtaCharacter, rule: Field) -> Reading | None:
        track = self.game.character.track(rule.path[-1]) if rule.path[0] == "tops" else None
        return self.top_of(track, character) if track else super().rule_for(character, rule)

    def is_full(self, character: PbtaCharacter, track: Track | None) -> bool:
        top = track and self.top_of(track, character)
        return bool(track and top and character.number(track.name) >= top)

    def change_track(self, who: Id, name: str, amount: Amount) -> None:
        if name == FORWARD:
            self.character(who).forward = amount.onto(self.character(who).forward)
            return
        super().change_track(who, name, amount)

    def note_harm(self, who: Id, roll: int | None) -> None:
        if not (character := self.characters.get(who)):
            return
        self.wounds_spared *= character.npc
        if character.latest:
            character.latest.has_hurt = True
        self.hits = [hit for hit in self.hits if hit.line_id != roll]
        if self.revision < 4:  # Before revision 4, a wound did not name its damage roll.
            self.hits = [hit for hit in self.hits if hit.target != who]

    def note_xp(self, who: Id) -> None:
        """Mark the session's XP questions as answered, unless the XP came from a roll."""
        if (character := self.characters.get(who)) and not self.session_open:
            character.xp_reviewed |= not (
                character.latest and character.latest.line_id == self.line_id
            )

    def waiting_entries(self) -> dict[int, Id | None]:
        lists = ((self.characters[who].latest, who) for who in self.choosing)
        picks: dict[int, Id | None] = {latest.line_id: who for latest, who in lists if latest}
        return picks | {hit.line_id: hit.target for hit in self.hits}

    def let_go(self, line_id: int) -> None:
        self.hits = [hit for hit in self.hits if hit.line_id != line_id]
        for who, sheet in self.characters.items():
            if who in self.choosing and sheet.latest and sheet.latest.line_id == line_id:
                self.stop_choosing(who)

    def rolls_behind(self, who: Id | None) -> list[int]:
        """The hits on `who`, then their own roll of this scene if it went badly."""
        hits = [hit.line_id for hit in reversed(self.hits) if hit.target == who]
        latest = self.characters[who].latest if who in self.characters else None
        if not (latest and latest.outcome in ("partial", "failure")):
            return hits
        is_the_tables = self.last_roll is not None and self.last_roll.entry == latest.line_id
        is_fresh = latest.session == self.coming_session and latest.line_id >= self.scene_start
        return [
            *hits,
            *only_if(is_fresh and (is_the_tables or not latest.has_hurt), latest.line_id),
        ]

    def roll_behind(self, who: Id | None, amount: int = 0) -> int | None:
        return self.hit_for(who, amount) or super().roll_behind(who)

    def hit_for(self, who: Id | None, amount: int) -> int | None:
        """The line id of the latest hit on `who` for exactly this much damage."""
        fitting = (h.line_id for h in reversed(self.hits) if (h.target, h.damage) == (who, amount))
        return next(fitting, None)

    def harm_of(self, character: PbtaCharacter) -> int:
        return character.number(self.game.harm.name) if self.game.harm else 0

    def counted(self, number: int, track: Track | None = None) -> str:
        """An amount with its unit, as in "1 wound" or "2 harm". The default track is harm."""
        track = track or self.game.harm
        label = self.game.label(track.name) if track else "harm"
        is_plural = label.endswith("s") and not label.endswith(("ss", "us"))
        return count(number, label[:-1] if is_plural else label, label)

    def role_of(self, character: PbtaCharacter) -> str:
        """The character's playbook, or else the text of the game's role box."""
        boxes = (box.name for box in self.game.character.boxes if box.kind == "role")
        return self.playbook_of(character) or next((str(character.own[box]) for box in boxes), "")

    def playbook_of(self, character: PbtaCharacter) -> str:
        known = character.playbook in self.game.playbooks
        return titled(character.playbook.replace("-", " ")) if known else character.playbook

    def ongoing_for(self, character: PbtaCharacter) -> dict[str, int]:
        """The character's ongoing modifiers, keyed by the name of the move or the stat."""
        moves = self.house.moves
        return {
            moves[Id(key)].name if key in moves else self.game.stat_label(key): modifier
            for key, modifier in character.ongoing_for.items()
            if key in moves or key in self.game.stats
        }

    def waiting(self, character: PbtaCharacter) -> list[str]:
        """What the character carries into their next rolls, other than forward."""
        return [
            *only_if(character.ongoing, f"{character.ongoing:+} ongoing"),
            *(f"{n:+} ongoing for {roll}" for roll, n in self.ongoing_for(character).items()),
            *only_if(character.hold, f"hold {character.hold}"),
            *(
                one.label + f" ×{marks}" * (marks > 1)
                for name, one in self.conditions_of(character).items()
                for marks in [character.conditions.count(name)]
            ),
        ]

    def conditions_of(self, character: PbtaCharacter) -> dict[str, Condition]:
        """The conditions that are marked, each once however many of its boxes are."""
        return {name: self.game.conditions[name] for name in character.conditions}

    @property
    def leader(self) -> str:
        return name_behind(self, self.crew.leader)

    def readings(self, sheet: Sheet, names: Names) -> dict[str, Reading]:
        readings = super().readings(sheet, names)
        if isinstance(sheet, PbtaCharacter):
            bonds = sheet.named_bonds(self, names)
            stat = self.game.stat_label(self.game.bond)
            readings |= {f"{stat} with {name}": bond for name, bond in bonds.items()}
            readings |= {f"ongoing for {roll}": n for roll, n in self.ongoing_for(sheet).items()}
        if isinstance(sheet, Group):
            leader = referred_to(self, sheet.leader)
            readings["leader"] = names[leader] if leader else self.leader
        return readings

    def drawn_from_the_game(self, sheet: Sheet) -> Iterator[str]:
        if not isinstance(sheet, PbtaCharacter):
            return
        game, moves = self.game, self.house.moves
        yield from only_if(sheet.playbook in game.playbooks, f"playbook {sheet.playbook}")
        yield from (f"own {name}" for name in self.own_rules_of(sheet))
        yield from only_if(game.bond and any(sheet.bonds.values()), "bonds")
        yield from (f"ongoing for {roll}" for roll in self.ongoing_for(sheet))
        yield from (f"hold from {moves[Id(key)].name}" for key in sheet.holds if key in moves)
        if (
            sheet.latest
            and sheet.latest.move
            and any(self.characters[w] is sheet for w in self.choosing)
        ):
            yield f"open pick from {moves[sheet.latest.move].name}"
        rollable = {
            *map(comparable, game.stats),
            *(comparable(move.short) for move in moves.values()),
        }
        for ability in sheet.abilities():
            words = filter(None, (ability.stat, *ability.rolls))
            if rollable.issuperset(map(comparable, words)):
                yield f"{ability.name}, with the rolls that it is for"

    def events_on_loading(self, game: PbtaGame, ruling: Any) -> Iterable[Event]:
        old, new = (msgspec.convert(one.rules, House).moves for one in (self.game, game))
        return moves_refiled(ruling, list(old.values()), list(new.values()))

    def move(self, move: Id) -> Move:
        return lookup(self.house.moves, move, "move")

    def open_result(self, who: Id) -> Result | None:
        """The result of the character's latest roll, if its picks are still to be made."""
        latest = self.character(who).latest
        if who not in self.choosing or not (latest and latest.move):
            return None
        return self.move(latest.move).result(latest.outcome)

    def stop_choosing(self, who: Id) -> None:
        if who in self.choosing:
            self.choosing.remove(who)

    def close_list_from_before(self, who: Id, line_id: int) -> None:
        sheet = self.characters.get(who)
        if sheet and sheet.latest and sheet.latest.line_id < line_id:
            self.stop_choosing(who)

    def offer_list(self, who: Id) -> None:
        """Make this character's list the latest one, if their latest roll gives any picks."""
        self.stop_choosing(who)
        latest = self.character(who).latest
        if latest and latest.move and self.move(latest.move).result(latest.outcome).picks:
            self.choosing.append(who)

    def names(self) -> Names:
        names = super().names()
        names.update(self.dropped_moves)
        names.update({key: move.name for key, move in self.house.moves.items()})
        for character in self.characters.values():
            names.update({key: contact.name for key, contact in character.contacts.items()})
        return names

    def open_session(self, title: str = "") -> None:
        super().open_session(title)
        for character in self.characters.values():
            character.xp_reviewed = False
            for contact in character.contacts.values():
                contact.pass_session()

    def close_session(self) -> None:
        super().close_session()
        self.start_scene()

    def start_scene(self) -> None:
        self.wounds_spared, self.hits = 0, []

    def settle(self, changed: Id) -> None:
        for character in self.characters_under(changed):
            for track in self.game.character.tracks:
                # Where only the game's file sets the top, a lower one is refused on loading.
                can_move = track.high is None or character.own_rules
                if can_move and (top := self.top_of(track, character)):
                    character.own[track.name] = min(character.number(track.name), top)

    def known_values(self, field: str) -> Iterable[str]:
        books = self.game.playbooks
        known: dict[str, Iterable[str]] = {
            "leader": [sheet.name for sheet in self.cast().values()],
            "playbook": books,
            "conditions": self.game.conditions,
            "moves": (ability.name for book in books.values() for ability in book.abilities),
            "gear": (item for book in books.values() for item in book.items),
        }
        return known.get(field, ())

    def standing(self) -> Iterator[str]:
        for c in self.cast().values():
            told = [
                *only_if(self.game.harm, self.counted(self.harm_of(c))),
                *only_if(c.forward, f"{c.forward:+} forward"),
                *self.waiting(c),
                *(f"{k.name} is {k.status}" for k in c.contacts.values() if k.status == "away"),
            ]
            yield f"{c.name}: {', '.join(told) or 'nothing waits'}"

    def derived(self, sheet: Sheet) -> dict[str, Any]:
        if isinstance(sheet, House):
            return {"moves": {move.short: move for move in sheet.moves.values()}}
        if isinstance(sheet, Group):
            return {"leader": self.leader}
        if not isinstance(sheet, PbtaCharacter):
            return {}
        derived: dict[str, Any] = {"moves": list(map(str, sheet.moves)), "hold": sheet.hold}
        derived["ongoing_for"] = {key_of(roll): n for roll, n in self.ongoing_for(sheet).items()}
        if self.game.has("contacts"):
            derived["contacts"] = {key_of(one.name): one for one in sheet.contacts.values()}
        if self.game.has("weapons"):
            derived["weapon_trouble"] = sheet.troubles()
        if self.game.bond:
            derived["bonds"] = {key_of(name): n for name, n in sheet.named_bonds(self).items()}
        return derived


PbtaRuling = Ruling[PbtaState]


def blank_state() -> PbtaState:
    return PbtaState(game=PbtaGame(), crew=Group(), house=House())
