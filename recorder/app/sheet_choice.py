"""Which sheets a `sheet` line means."""

from exports.games import CLOCKS, blanks_of, sheets_of, table_sheets
from exports.notebook.cards import HEADINGS, Card, Kind, Notebook
from exports.sheets.model import SheetView
from recorder.campaign.file import CampaignFile
from recorder.campaign.history import edition_of
from recorder.language.names import sheet_named
from rules import names
from rules.core.base import CREW, Id
from rules.core.state import AnyState, by_name
from rules.errors import Refusal

_ALL = "all"
_LISTS: dict[str, Kind] = {f"{kind}s": kind for kind in ("npc", "faction", "place", "thread")}


def blanks(state: AnyState, typed: str | None) -> tuple[list[SheetView], str]:
    """The blank sheets that `typed` names, and the name of their kind.

    The default is the character sheet.
    """
    views = blanks_of(state)
    kind = names.choose(typed, [*views, _ALL], "blank sheet") if typed else next(iter(views))
    return list(views.values()) if kind == _ALL else [views[kind]], kind


class Choice:
    """The filled sheets or cards that a line names, at one moment and for one reader."""

    def __init__(
        self,
        campaign: CampaignFile,
        who: str | None,
        at: int | None,
        session: int | None,
        *,
        gm: bool,
    ) -> None:
        now = campaign.history()
        then = now if at is None else campaign.history(at)
        self.edition = self._whole = edition_of(then, gm=gm, now=None if then is now else now)
        if session is not None:
            now.check_session(session)
            self.edition = self.edition.through_session(session)
        self._who, self._state = who or "", then.state

    def cards(self) -> tuple[list[Card], str] | None:
        """The cards to print, and a heading if they are a whole list. None for full sheets."""
        state, kind = self._state, _LISTS.get(self._who.lower())
        if kind and not names.matches(self._who, by_name(state.characters)):
            listed = Notebook(self.edition.state, gm=self.edition.gm).of_kind(kind)
            if not (listed := [card for card in listed if "closed" not in card.flags]):
                raise Refusal(f"There are no {self._who} to print.", "--gm includes secret ones.")
            return listed, HEADINGS[kind]
        key = self._key() if self._who else CREW
        is_player = key in state.characters and not state.characters[key].npc
        if key in (CREW, CLOCKS) or is_player:
            return None
        if card := Notebook(self.edition.state, gm=self.edition.gm).cards.get(key):
            return [card], ""
        raise self._absence(key)

    def sheets(self, *, as_a_form: bool) -> list[SheetView]:
        if not self._who:
            return table_sheets(self.edition, as_a_form=as_a_form)
        key = self._key()
        if key in (CREW, CLOCKS, *self.edition.state.characters):
            return sheets_of(self.edition, [key], as_a_form=as_a_form)
        if key not in self._state.characters:
            raise Refusal(
                f"{self._state.names()[key]} has only a card.", "Drop --fillable or --full."
            )
        raise self._absence(key)

    def _key(self) -> Id:
        return Id(CLOCKS) if self._who.lower() == CLOCKS else sheet_named(self._state, self._who)

    def _absence(self, key: Id) -> Refusal:
        name = self._state.names()[key]
        if key in self._whole.state.sheets():
            return Refusal(f"{name} was not in the story then.", "Name a later session.")
        return Refusal(
            f"{name} is secret, and in no players' document.", "Add --gm for your own copy."
        )
