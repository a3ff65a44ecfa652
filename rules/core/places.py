"""Adding a place."""

from rules.core.base import Event, Id, Names
from rules.core.editing import apply_edits
from rules.core.fields import Draft, Edit
from rules.core.naming import free_name
from rules.core.notebook_sheets import Place
from rules.core.ruling import AnyRuling
from rules.core.sheets import AddsSheet
from rules.core.state import AnyState


class PlaceAdded(Event, frozen=True, tag="place.added/1"):
    place: Id
    name: str
    secret: bool = False

    def apply(self, state: AnyState) -> None:
        state.places[self.place] = Place(name=self.name, secret=self.secret)

    def tell(self, names: Names) -> str:
        return f"New place{', secret' if self.secret else ''}: {names[self.place]}"

    def makes(self) -> tuple[Id, str]:
        return self.place, self.name


class AddPlace(AddsSheet, frozen=True, tag="place/1"):
    name: str
    edits: tuple[Edit, ...] = ()
    secret: bool = False

    def decide(self, ruling: AnyRuling) -> None:
        place, name = ruling.new_id("l"), free_name(ruling.state, self.name, kind="place")
        ruling.emit(PlaceAdded(place, name, self.secret))
        apply_edits(Draft(ruling, place, Place(name=name)), self.edits)


KINDS = (PlaceAdded, AddPlace)
