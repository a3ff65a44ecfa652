"""Session zero: making a character or the crew, step by step."""

from typing import Annotated

from recorder.answers.guiding import StepsLeft
from recorder.app.commands.options import WantsJson
from recorder.app.guiding import own_answer, own_inheritance, steps_of
from recorder.app.outcome import Outcome, Request
from recorder.language.command import command, play_command
from recorder.language.context import AnyContext
from recorder.language.kinds import CHARACTER, Who, WhoOrCrew, text
from recorder.language.lines.sheets import FIELDS
from recorder.language.names import sheet_named
from recorder.language.parameters import argument
from recorder.language.suggestions import Suggestion, named
from rules.core.base import CREW, Id
from rules.core.fields import Edit
from rules.core.making import Inherit, MakeSheet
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


@play_command("guide set kira pronouns=she/her", players={MakeSheet: own_answer})
def guide_set(
    context: AnyContext, who: WhoOrCrew, edits: Annotated[tuple[Edit, ...], argument(FIELDS)]
) -> MakeSheet:
    """Answer one of the guide's steps. It is `set`, but a player may use it on a new sheet."""
    return MakeSheet(who, edits)


@play_command("inherit sol from kira", players={Inherit: own_inheritance})
def inherit(
    context: AnyContext, who: Who, gone: Annotated[Id, argument(CHARACTER.called("FROM"))]
) -> Inherit:
    """Give a character the gear of one who is dead or retired."""
    return Inherit(who, gone)
