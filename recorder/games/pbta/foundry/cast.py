"""Placing each type of actor. Whatever a reader leaves unread is then listed."""

from collections.abc import Iterable

from recorder.games.pbta.foundry.attributes import Attributes
from recorder.games.pbta.foundry.items import gear, playbook_of, tags_of
from recorder.games.pbta.foundry.moves import Moves
from recorder.games.pbta.foundry.recognising import SYSTEM, other_game
from recorder.imports.foundry.actors import Actor
from recorder.imports.foundry.leftovers import Unremarkable
from recorder.imports.foundry.reading_actors import read_actor
from recorder.imports.placing import Placer
from rules.core.base import CREW, Id
from rules.core.fields import Edit
from rules.gamefiles.foundry import WORDS_FOR_THE_GROUP
from rules.pbta.importing import Extras, ImportCast
from rules.pbta.state import PbtaState
from rules.wording import only_if

_A_CHARACTER = Id("")
_UNREMARKABLE = Unremarkable(
    {f"flags.{SYSTEM}.rollMode": "def", "quantity": 1},
    {"customType", "playbook", "playbook.", "moveType", "equipmentType", "itemType", "actorType"},
)


class Cast:
    """Places each actor, and keeps the moves and the hold. The placer keeps the sheets."""

    def __init__(self, placer: Placer) -> None:
        assert isinstance(placer.state, PbtaState)
        self._placer, self._state, self._report = placer, placer.state, placer.report
        self._moves = Moves(placer.state)
        self._extras: list[Extras] = []
        self._has_group = False

    def place(self, actors: Iterable[Actor]) -> None:
        readers = {"character": self._character, "npc": self._npc, "other": self._other}
        game = self._state.game
        for actor in actors:
            if other := other_game(actor, game):
                self._leave(actor, f"it is an actor of {other}, not of {game.title}.")
            else:
                read_actor(actor, readers, _UNREMARKABLE)

    def intent(self) -> ImportCast:
        return ImportCast(*self._placer.sheets(), tuple(self._moves.added), tuple(self._extras))

    def _leave(self, actor: Actor, why: str) -> bool:
        self._report.leave_out(actor.where, why)
        return False

    def _character(self, actor: Actor) -> bool:
        """Place a character. Its permissions are ignored, since an export drops its player's."""
        return self._add(actor, npc=False, secret=bool(actor.is_marked_hidden))

    def _npc(self, actor: Actor) -> bool:
        if (seen := actor.visibility()) != "name-only":
            return self._add(actor, npc=True, secret=seen == "secret")
        if self._placer.add(actor.where, actor.name, (), npc=True, secret=False):
            self._leave(actor, "players have only a limited view of it, so only its name is taken.")
        return False

    def _other(self, actor: Actor) -> bool:
        """Place an actor of one of the table's own types: as the group, or else as an NPC."""
        group = self._state.game.group
        if actor.peek("customType").lower() not in (*WORDS_FOR_THE_GROUP, group.lower()):
            self._leave(actor, f"its type is not the {group}'s, so it is read as an NPC.")
            return self._npc(actor)
        if actor.is_marked_hidden:
            return self._leave(actor, f"players cannot see it, and the {group}'s sheet is public.")
        if self._has_group:
            return self._leave(actor, f"there is one {group}, and the first is taken.")
        self._has_group = True
        edits = Attributes(actor, self._state, CREW).edits()
        self._placer.change(
            actor.where, CREW, [*only_if(actor.name, Edit("name", actor.name)), *edits]
        )
        return True

    def _add(self, actor: Actor, *, npc: bool, secret: bool) -> bool:
        playbook, attributes = playbook_of(actor), Attributes(actor, self._state, _A_CHARACTER)
        moves, new, bonuses = self._moves.read(actor, playbook, may_share=not (npc or secret))
        # The moves go before the tracks, since one may raise a track's top.
        edits = [*only_if(playbook, Edit("playbook", playbook)), *moves, *attributes.edits()]
        edits += gear(actor, self._state.game.playbook(playbook))
        if tags := tags_of(actor):
            edits.append(Edit("notes", f"Tags: {', '.join(tags)}", "+="))
        counts = {
            name: count + (actor.number(f"resources.{name}") or 0)
            for name, count in attributes.counts.items()
        }
        if (hold := counts.pop("hold")) < 0:
            self._leave(actor, f"hold cannot be {hold}.")
        edits += (Edit(name, str(count)) for name, count in counts.items() if count)
        if not self._placer.add(actor.where, actor.name, edits, npc=npc, secret=secret):
            return False
        self._moves.added += new
        if hold > 0 or bonuses:
            index = len(self._placer.characters) - 1
            self._extras.append(Extras(index, max(hold, 0), tuple(bonuses)))
        return True
