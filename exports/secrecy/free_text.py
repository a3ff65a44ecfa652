"""Free text is shown as it is typed, so the GM is told when that may not be meant."""

from collections.abc import Iterator

from exports.secrecy.amending import marked_secret
from rules.core.base import CREW
from rules.core.fields import FieldSet
from rules.core.state import AnyState, Character
from rules.core.story import Beat
from rules.names import is_mentioned
from rules.wording import series, some_of

_MOST_LISTED = 6
_PROSE_FIELDS = ("text", "title", "detail", "item", "value", "name")
_COMMON_IN_NAMES = ("The", "Old", "Big", "Mad", "Red", "Sir", "Mrs", "Van", "Von", "One", "Two")


def free_text_notices(seen: Beat, state: AnyState) -> Iterator[str]:
    names, marked = state.names(), marked_secret(state)
    cast = {*(who for who, c in state.characters.items() if not c.npc), CREW}
    noted = [
        names[event.who]
        for event in seen.events
        if isinstance(event, FieldSet) and event.path == ("notes",) and event.value
        if event.who not in cast and event.who not in marked
    ]
    if noted:
        yield (
            f"The players see the notes on {some_of(noted, _MOST_LISTED)}."
            " To hide them, type `set WHO notes=`, and then `set WHO notes=TEXT --secret`."
        )
    fields = (getattr(event, name, "") for event in seen.events for name in _PROSE_FIELDS)
    text = "\n".join([seen.note, *(field for field in fields if isinstance(field, str))])
    secret = (thing for thing, visibility in marked.items() if visibility == "secret")
    if named := [names[t] for t in secret if _is_named(names[t], state.characters.get(t), text)]:
        yield (
            f"The players see this text as it is, and it names {series(named)}."
            " `also --secret` hides the line."
        )


def _is_named(name: str, person: Character | None, text: str) -> bool:
    """A person is also named by a nickname, or by one word of their name."""
    words = [word for word in name.split() if len(word) > 2 and word.istitle()]
    others = (
        [*(w for w in words if w not in _COMMON_IN_NAMES), *person.nicknames()] if person else []
    )
    return any(other in text and is_mentioned(other, text) for other in others) or is_mentioned(
        name, text
    )
