"""Spending a full track of XP."""

from rules.amounts import Amount
from rules.core.base import Event, Id, Intent, Names
from rules.core.tracks import track_changed
from rules.errors import Refusal
from rules.pbta.abilities import give_ability
from rules.pbta.game import Ability
from rules.pbta.moves import STORED_STATS
from rules.pbta.state import PbtaRuling, PbtaState


class Advanced(Event, frozen=True, tag="advance.taken/1"):
    closed_words = {"stat": STORED_STATS}
    who: Id
    stat: str = ""

    def apply(self, state: PbtaState) -> None:
        character = state.character(self.who)
        character.new_until = 0
        if self.stat in character.stats:
            character.stats[self.stat] += 1

    def tell(self, names: Names) -> str:
        gain = f" in {names.game.label(self.stat)}" if self.stat else ""
        return f"{names[self.who]} advances{gain}"


class Advance(Intent, frozen=True, tag="advance/1"):
    """+1 to a stat, or a move. With neither, the line's story says what was gained."""

    closed_words = {"stat": STORED_STATS}
    who: Id
    stat: str = ""
    ability: Ability | None = None

    def decide(self, ruling: PbtaRuling) -> None:
        state, character = ruling.state, ruling.state.character(self.who)
        if (track := state.game.character.track_for("xp")) is None:
            raise Refusal("The game has no track of XP.")
        held, label = character.number(track.name), state.game.label(track.name)
        if (top := state.top_of(track, character)) is None:
            ruling.remark(f"The {label} track has no length, so take its price off with `mark`.")
        elif held < top:
            ruling.forbid(
                f"{character.name} has {held} of {top} {label}, so no advance is due.",
                f"Record it with `mark WHO {track.name} N`.",
            )
        most = state.game.most_stat
        if self.stat and most is not None and character.stats[self.stat] >= most:
            stat = state.game.stat_label(self.stat)
            ruling.forbid(f"{character.name}'s {stat} is at its highest.", "Pick another stat.")
        ruling.emit(Advanced(self.who, self.stat))
        if top is not None:
            ruling.emit(track_changed(state, self.who, track.name, Amount(-top)))
        if self.ability:
            give_ability(ruling, self.who, self.ability)


KINDS = (Advanced, Advance)
