"""Adding playbooks and the like to the campaign's game, from a source other than its file."""

from typing import cast

from rules.core.base import CREW
from rules.core.fields import Edit
from rules.core.game_loading import LoadGame
from rules.core.ruling import AnyRuling
from rules.core.secret_values import secrets_at
from rules.core.sheets import SetFields
from rules.fitd.state import FitdState
from rules.names import key_of


class AddContent(LoadGame, frozen=True, tag="game.add/1"):
    """Its `source` is only what is added, in the keys of a game's file.

    Sheets that have not seen play get what their playbook now brings.
    """

    def decide(self, ruling: AnyRuling) -> None:
        state = cast(FitdState, ruling.state)
        crew = state.crew
        # This entry is public, so it must not repeat a playbook or a type that is secret.
        known = (item for item in state.cast().items() if not secrets_at(item[1], ("playbook",)))
        books = {who: one for who, one in known if one.playbook and not one.secret}
        steps = [
            SetFields(who, (Edit("playbook", sheet.playbook),))
            for who, sheet in books.items()
            if state.is_new(sheet) and key_of(sheet.playbook) in self.house["playbooks"]
        ]
        is_anyone_left = len(steps) < len(books)
        is_listed = key_of(crew.ship) in self.house["ships"] and not secrets_at(crew, ("ship",))
        if is_listed and not state.session:
            steps.append(SetFields(CREW, (Edit(state.game.type_field, crew.ship),)))
        ruling.decide_in_turn([LoadGame(self.house, self.definition, notes=self.notes), *steps])
        if is_anyone_left:
            ruling.remark("`set WHO playbook=NAME` gives someone in play its items and ability.")


KINDS = (AddContent,)
