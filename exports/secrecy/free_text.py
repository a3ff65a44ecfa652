"""Free text is shown as it is typed, so the GM is told when that may not be meant."""

from collections.abc import Iterator

from exports.secrecy.amending import marked_secret
from exports.secrecy.secrets import visibilities_set_by
from rules.core.base import CREW
from rules.core.fields import FieldSet
from rules.core.prose import TextAdded
from rules.core.sessions import SceneStarted
from rules.core.state import AnyState
from rules.core.story import Beat
from rules.names import is_mentioned
from rules.wording import series, some_of

_MOST_LISTED = 6
_OFTEN_SECRET = {"notes": "the notes on {}", "wants": "what {} wants"}
_PROSE_FIELDS = ("text", "title", "detail", "item", "value", "name")


def free_text_notices(seen: Beat, state: AnyState) -> Iterator[str]:
    if not seen.events:
        return
    names, marked = state.names(), marked_secret(state)
    cast = {*(who for who, c in state.characters.items() if not c.npc), CREW}
    noted: dict[str, list[str]] = {}
    for event in seen.events:
        if not isinstance(event, FieldSet | TextAdded) or event.who in cast or event.who in marked:
            continue
        if event.path[0] in _OFTEN_SECRET and getattr(event, "value", True):
            noted.setdefault(event.path[0], []).append(names[event.who])
    if noted:
        seen_as = (_OFTEN_SECRET[f].format(some_of(who, _MOST_LISTED)) for f, who in noted.items())
        yield f"The players will see {series(seen_as)}. What is for you alone goes in gm_notes=."
    fields = (getattr(event, name, "") for event in seen.events for name in _PROSE_FIELDS)
    text = "\n".join([seen.note, *(field for field in fields if isinstance(field, str))])
    hidden = [thing for thing, visibility in marked.items() if visibility == "secret"]
    if not (hidden and text.strip()):
        return
    from exports.mentions import Mentions  # Its patterns are slow to compile.

    mentioned = Mentions(state).in_text(text)
    if named := [names[t] for t in hidden if t in mentioned or is_mentioned(names[t], text)]:
        yield (
            f"The players see this text as it is, and it names {series(named)}."
            " `also --secret` hides the line."
        )


def half_hidden_notices(line: Beat, state: AnyState) -> Iterator[str]:
    """For a line that hides less than it may seem to."""
    if line.secret and any(isinstance(event, SceneStarted) for event in line.events):
        yield "Only the scene's title is hidden. Each line in it needs its own --secret."
    settings = visibilities_set_by(line.events).items()
    for who in (who for who, seen in settings if seen == "secret" and who in state.characters):
        name = state.characters[who].name
        ties = [
            f"{relation} of {sheet.name or 'the crew'}"
            for sheet in state.sheets().values()
            for relation, text in sheet.ties()
            if not sheet.secret and is_mentioned(name, text)
        ]
        if ties:
            yield f"The players may still know the name {name}, as a {series(ties)}."
