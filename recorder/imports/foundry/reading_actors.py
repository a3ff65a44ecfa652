"""The steps that every game's actor goes through, around the game's own reader."""

from collections.abc import Callable, Mapping

from recorder.imports.foundry.actors import Actor
from recorder.imports.foundry.effects import apply_effects
from recorder.imports.foundry.leftovers import Unremarkable, list_leftovers


def read_actor(
    actor: Actor, readers: Mapping[str, Callable[[Actor], bool]], usual: Unremarkable
) -> None:
    """There is a reader for each type of actor. One returns whether it has placed the actor."""
    if actor.type not in readers:
        actor.report.leave_out(actor.where, f'an actor of type "{actor.type}" has no sheet here.')
        return
    actor.drop_hidden_items()
    apply_effects(actor)
    if readers[actor.type](actor):
        actor.drop_untaken_items()
        list_leftovers(actor, usual)
