"""An actor's moves. A sheet file has none, so those that are rolled join the campaign's."""

from collections.abc import Iterator

from recorder.games.pbta.foundry.terms import named
from recorder.imports.foundry.actors import Actor
from recorder.imports.foundry.documents import Document, as_number
from rules import limits
from rules.core.fields import Edit
from rules.dice import RollOutcome
from rules.names import comparable, key_of
from rules.pbta.abilities import MOST_BONUS
from rules.pbta.game import Ability
from rules.pbta.movefile import MOST_MOVES
from rules.pbta.moves import NO_STAT, RESULTS, Move, Result
from rules.pbta.state import PbtaState
from rules.wording import ended, shortened

_ASKED = ("ask", "prompt")
"""Foundry asks for the stat or the modifier at each roll. Here the line gives it."""
_LONGEST_TRIGGER = 600


class Moves:
    """Reads the moves of one import's actors."""

    def __init__(self, state: PbtaState) -> None:
        self.added: list[Move] = []
        self._game, self._held = state.game, list(state.house.moves.values())

    def read(
        self, actor: Actor, playbook: str, *, may_share: bool
    ) -> tuple[list[Edit], list[Move], list[Ability]]:
        """The sheet's moves, those that are new to the campaign, and those with a bonus.

        The campaign's moves are public, so without `may_share` each is only text on the sheet.
        """
        edits, bonuses, new = [], [], list[Move]()
        listed = {comparable(name): name for name in self._game.ability_names()}
        for item in (*actor.take("move"), *actor.take("npcmove")):
            name = " ".join(item.name.replace(":", " ").split())
            known = [*self._held, *self.added, *new]
            move = next((m for m in known if comparable(m.name) == comparable(name)), None)
            text, choices = _prose(item, "description"), _prose(item, "choices")
            results = {key: _prose(item, f"moveResults.{key}") for key in RESULTS}
            item.pass_over(*(f"moveResults.{r}.{key}" for r in RESULTS for key in ("key", "label")))
            if not move and may_share and (stat := self._stat(item)):
                is_basic = item.peek("moveType") == "basic"
                made = Move(
                    name,
                    stat,
                    key_of(name),
                    shortened(text, _LONGEST_TRIGGER),
                    reminder=choices,
                    success=Result(results["success"]),
                    partial=Result(results["partial"]),
                    failure=Result(results["failure"]),
                    critical=Result(results["critical"]) if results["critical"] else None,
                    playbook="" if is_basic else key_of(playbook) or "own",
                )
                if move := self._if_it_fits(made, known, item):
                    new.append(move)
            if move:
                item.pass_over("rollType")
            else:
                text = " ".join(filter(None, (text, *self._in_words(item, results), choices)))
            bonus = as_number(item.peek("rollMod")) or 0
            if move and 0 < abs(bonus) <= MOST_BONUS and comparable(name) not in listed:
                item.pass_over("rollMod")
                bonuses.append(Ability(name, text, bonus, rolls=(move.short,)))
            elif comparable(name) in listed:
                edits.append(Edit("moves", listed[comparable(name)], "+="))
            elif not move or move.playbook or len(text) > _LONGEST_TRIGGER:
                edits.append(Edit("moves", f"{name}: {text}" if text else name, "+="))
        return edits, new, bonuses

    def _stat(self, item: Document) -> str:
        given = item.peek("rollType")
        if given.lower() in _ASKED:
            return NO_STAT
        return named(self._game.stats.items(), given)

    def _if_it_fits(self, move: Move, known: list[Move], item: Document) -> Move | None:
        taken = {*self._game.stats, *(word for one in known for word in (one.name, one.short))}
        if len(known) >= MOST_MOVES:
            why = f"a campaign has {MOST_MOVES} moves at most"
        elif not move.short or len(move.name) > limits.NAME_LENGTH:
            why = "its name cannot be typed"
        elif comparable(move.short) in map(comparable, taken):
            why = "a stat or another move has its name"
        else:
            return move
        item.report.leave_out(item.where, f"it is only text on the sheet, since {why}.")
        return None

    def _in_words(self, item: Document, results: dict[RollOutcome, str]) -> Iterator[str]:
        """What a move's card would have said."""
        if (stat := self._stat(item)) in self._game.stats:
            item.pass_over("rollType")
            yield f"Roll {self._game.stat_label(stat)}."
        yield from (f"On a {key}: {ended(text)}" for key, text in results.items() if text)


def _prose(item: Document, path: str) -> str:
    return " ".join(item.text(path, is_html=True).split())
