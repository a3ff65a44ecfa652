"""Harm, and the armor that lowers it."""

from rules.core.base import Event, Id, Intent, Names
from rules.fitd.character import FitdCharacter
from rules.fitd.consequences import Setback
from rules.fitd.house import House
from rules.fitd.state import FitdRuling, FitdState
from rules.fitd.terms import COHORT_HARM, FATAL, HARM_LEVELS
from rules.fitd.waiting import Consequence
from rules.wording import count


def level_with_room(character: FitdCharacter, level: int, house: House) -> int:
    """The level at which harm lands. If a level is full, the harm moves up to the next."""
    while level < FATAL and len(character.harm[str(level)]) >= house.harm_slots[str(level)]:
        level += 1
    return level


class HarmTaken(Setback, frozen=True, tag="harm.taken/1"):
    closed_words = {"level": HARM_LEVELS}

    who: Id
    level: int
    text: str
    armor: int = 0

    def apply(self, state: FitdState) -> None:
        character, level = state.character(self.who), self.level - self.armor
        if level > 0:
            landed = level_with_room(character, level, state.house_of(character))
            character.harm[str(landed)].append(self.text)
            character.healing = 0
            state.deal(Consequence(state.line_id, self.who, "harm", self.text, level), self.roll)
            state.end_idle_offers()

    def tell(self, names: Names) -> str:
        told = f"{names[self.who]} · {HARM_LEVELS[self.level]} harm: {self.text}"
        if not self.armor:
            return told
        left = HARM_LEVELS.get(self.level - self.armor)
        return f"{told} · armor " + (f"makes it {left}" if left else "stops it")


class ArmorUsed(Event, frozen=True, tag="armor.used/1"):
    follows = "effect"

    who: Id
    uses: int = 1
    special: bool = False

    def apply(self, state: FitdState) -> None:
        character = state.character(self.who)
        if self.special:
            character.special_used += min(self.uses, character.special_left)
        else:
            character.armor_used += min(self.uses, character.armor_left)

    def tell(self, names: Names) -> str:
        return f"{names[self.who]} uses special armor" if self.special else ""


def use_armor(ruling: FitdRuling, who: Id, uses: int, *, special: bool = False) -> None:
    if not uses:
        return
    character = ruling.state.character(who)
    left = character.special_left if special else character.armor_left
    kind, field = ("special armor", "special_armor") if special else ("armor", "armor")
    if uses > left:
        job = ruling.state.game.job
        ruling.forbid(
            f"{character.name} has {count(left, 'use')} of {kind} left this {job}, not {uses}.",
            f"`{job} start` refills it, and the field {field}=N gives more.",
        )
    ruling.emit(ArmorUsed(who, uses, special))


class Harm(Intent, frozen=True, tag="harm/1"):
    closed_words = {"level": HARM_LEVELS}

    who: Id
    level: int
    text: str
    armor: int = 0
    special_armor: int = 0
    roll: int | None = None

    def decide(self, ruling: FitdRuling) -> None:
        character, uses = ruling.state.character(self.who), self.armor + self.special_armor
        ruling.emit(HarmTaken(self.who, self.level, self.text, uses, roll=self.roll))
        use_armor(ruling, self.who, self.armor)
        use_armor(ruling, self.who, self.special_armor, special=True)
        if (level := self.level - uses) > 0:
            landed = level_with_room(character, level, ruling.state.house_of(character))
            if landed > level:
                ruling.remark(f"There is no room at level {level}, so it is level {landed}.")
            if character.cohort:
                worst = max([landed, *character.harm_levels()])
                ruling.remark(f"The cohort is {COHORT_HARM[worst]}.")
            elif landed == FATAL:
                ruling.remark(f"That is fatal, unless {character.name} resists or is protected.")


class UseArmor(Intent, frozen=True, tag="armor/1"):
    who: Id
    special: bool = False

    def decide(self, ruling: FitdRuling) -> None:
        use_armor(ruling, self.who, 1, special=self.special)


class HarmHealed(Event, frozen=True, tag="harm.healed/1"):
    copies = ("text",)

    who: Id
    text: str

    def apply(self, state: FitdState) -> None:
        for slots in state.character(self.who).harm.values():
            if self.text in slots:
                slots.remove(self.text)
                return

    def tell(self, names: Names) -> str:
        return f"{names[self.who]} is rid of: {self.text}"


class Heal(Intent, frozen=True, tag="heal/1"):
    who: Id
    text: str

    def decide(self, ruling: FitdRuling) -> None:
        character = ruling.state.character(self.who)
        if not any(self.text in slots for slots in character.harm.values()):
            ruling.forbid(f'{character.name} has no harm "{self.text}".', "`show` lists it.")
        ruling.emit(HarmHealed(self.who, self.text))


KINDS = (HarmTaken, ArmorUsed, Harm, UseArmor, HarmHealed, Heal)
