"""Session zero: making a character or the crew, step by step."""

from typing import Annotated

from recorder.answers.guiding import StepsLeft
from recorder.app.commands.options import WantsJson
from recorder.app.outcome import Outcome, Request
from recorder.games.guiding import steps_of
from recorder.language.command import command
from recorder.language.kinds import text
from recorder.language.names import sheet_named
from recorder.language.parameters import argument
from recorder.language.suggestions import Suggestion, named
from rules.core.base import CREW
from rules.errors import NotUnderstood, Refusal

_TO_MAKE = text("WHO|crew", "character").suggesting(
    lambda at: [*(named(one.name) for one in at.state.cast().values()), Suggestion(CREW)]
)


@command("guide", "guide kira", "guide crew")
def guide(
    request: Request,
    who: Annotated[str, argument(_TO_MAKE, "At the prompt, a new character if none.")] = "",
    as_json: WantsJson = False,
) -> Outcome:
    """Make a character or the {crew}, step by step. The prompt asks for whatever is lacking."""
    state, asks = request.campaign.state, request.actor.channel == "prompt" and not as_json
    if not who:
        if asks:
            return Outcome(to_make="")
        raise NotUnderstood("Whom is it to make?", "`add NAME`, and then `guide NAME`.")
    key = sheet_named(state, who)
    if key != CREW and key not in state.characters:
        raise Refusal(f"{who} is no character.", state.game.say("Name one, or the {crew}."))
    if asks:
        return Outcome(to_make=key)
    left = [step for step in steps_of(state, key) if not step.is_done]
    return Outcome([StepsLeft(state, key, left).or_json(as_json)])
