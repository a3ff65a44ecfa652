"""Load, and the items ticked during a job."""

from msgspec import Struct

from rules import names
from rules.core.base import Event, Id, Intent, Names
from rules.core.fields import FieldSet
from rules.errors import Refusal
from rules.fitd.character import ItemOwned, item_as_listed, listed_items
from rules.fitd.state import FitdRuling, FitdState


class ItemCarried(Event, frozen=True, tag="item.carried/1"):
    may_copy = ("name",)

    who: Id
    name: str
    carried: bool = True

    def apply(self, state: FitdState) -> None:
        for item in state.character(self.who).items:
            if item.name == self.name and item.carried != self.carried:
                item.carried = self.carried
                return

    def tell(self, names: Names) -> str:
        return f"{names[self.who]} {'brings out' if self.carried else 'puts away'}: {self.name}"


class Carry(Intent, frozen=True, tag="carry/1"):
    """An item that is not on the sheet yet is added to it."""

    who: Id
    item: str
    carried: bool = True

    def decide(self, ruling: FitdRuling) -> None:
        character = ruling.state.character(self.who)
        named = [(item.name, item.name) for item in character.items]
        if is_new(ruling.state, self):
            item = item_as_listed(ruling.state.game, character, self.item)
            ruling.emit(ItemOwned(self.who, item.name, item.load))
        else:
            name = names.find(self.item, named, "item")
            free = [i for i in character.items if i.name == name and i.carried != self.carried]
            if not free:
                state = "ticked already" if self.carried else "not ticked"
                raise Refusal(f"{name} is {state}.", f"`show` lists what {character.name} carries.")
            item = free[0]
        total, room = (
            character.load_carried + item.load,
            ruling.state.house_of(character).load.get(character.load),
        )
        if self.carried and room is not None and total > room:
            ruling.forbid(
                f"{character.name} would carry {total}, and a {character.load} load is {room}.",
                "Choose a heavier one with `load`.",
            )
        if self.carried:
            ruling.remark(f"Load {total} of {room}." if room is not None else f"Load {total}.")
        ruling.emit(ItemCarried(self.who, item.name, self.carried))


def is_new(state: FitdState, carry: Carry) -> bool:
    """Whether the item must be added to the sheet.

    It must if no item there matches, or if the name is exactly that of a listed item which the
    sheet lacks.
    """
    character = state.character(carry.who)
    held = [item.name for item in character.items]
    listed = (name for table in listed_items(state.game, character) for name in table)
    lacked = {*map(names.comparable, listed)} - {*map(names.comparable, held)}
    is_held = names.matches(carry.item, ((name, name) for name in held))
    return carry.carried and (names.comparable(carry.item) in lacked or not is_held)


class Loadout(Struct, frozen=True, forbid_unknown_fields=True):
    who: Id
    load: str


class ChooseLoads(Intent, frozen=True, tag="load/1"):
    loadouts: tuple[Loadout, ...]

    def one_by_one(self) -> list["ChooseLoads"]:
        return [ChooseLoads((loadout,)) for loadout in self.loadouts]

    def decide(self, ruling: FitdRuling) -> None:
        for loadout in self.loadouts:
            ruling.state.character(loadout.who)
            ruling.emit(FieldSet(loadout.who, ("load",), loadout.load))


KINDS = (ItemCarried, Carry, ChooseLoads)
