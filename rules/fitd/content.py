"""Adding playbooks and the like to the campaign's game, from a source other than its file."""

from typing import cast

from rules.core.base import CREW
from rules.core.fields import Edit
from rules.core.game_loading import LoadGame
from rules.core.ruling import AnyRuling
from rules.core.sheets import SetFields
from rules.fitd.state import FitdState


class AddContent(LoadGame, frozen=True, tag="game.add/1"):
    """Its `source` is only what is added, in the keys of a game's file.

    Sheets that have not seen play get what their playbook now brings.
    """

    def decide(self, ruling: AnyRuling) -> None:
        state = cast(FitdState, ruling.state)
        super().decide(ruling)
        books = {who: one for who, one in state.cast().items() if one.playbook and not one.secret}
        steps = [
            SetFields(who, (Edit("playbook", sheet.playbook),))
            for who, sheet in books.items()
            if state.is_new(sheet) and sheet.playbook in self.house["playbooks"]
        ]
        if len(steps) < len(books):
            ruling.remark("`set WHO playbook=NAME` gives someone in play its items and ability.")
        if not state.session and state.crew.ship in self.house["ships"]:
            steps.append(SetFields(CREW, (Edit(state.game.type_field, state.crew.ship),)))
        ruling.decide_in_turn(steps)


KINDS = (AddContent,)
