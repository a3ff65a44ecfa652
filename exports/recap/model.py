"""What a recap holds. Templates get these as plain dicts, under the same names."""

from typing import Literal

from msgspec import Struct, field

from exports.views import View
from rules.dice import RollOutcome

Kind = Literal["roll", "consequence", "event", "note", "job"]


class Dice(Struct, kw_only=True):
    faces: tuple[int, ...]
    verdict: str
    kept: tuple[int, ...] = ()
    outcome: str = ""
    plain: bool = False
    """Some are not d6, so all are drawn with numbers."""
    who: str = ""
    """In a group, whose they are."""


class Moment(Struct, kw_only=True):
    """It reads as `lead`, `who`, `text` and the table's `note`. The `facts` are small print."""

    kind: Kind
    lead: str = ""
    """The rest is a whole sentence without it."""
    who: str = ""
    about: str = ""
    """The id of `who`, if that is a character."""
    text: str = ""
    note: str = ""
    untold: str = ""
    """A roll in our words, where the `note` has taken their place."""
    verdict: str = ""
    """How it went, for prose in which the `note` tells what was done."""
    progress: list[str] = []
    """What it did to the clocks, in words."""
    own_prose: str = ""
    prose: str = ""
    """All of it as plain sentences, with what follows from it."""
    gist: str = ""
    """The prose, less any part that did not matter."""
    weight: int = 0
    """How much it mattered."""
    result: str = ""
    """What came of a roll at once, that no number tells."""
    facts: list[str] = []
    dice: Dice | None = None
    group: list[Dice] = []
    follows: list["Moment"] = []
    """Under a roll: its consequences, and how they were resisted."""
    past: bool = False
    secret: bool = False
    phase: str = ""
    """The heading that it calls for, such as Downtime."""
    by_character: bool = False
    """A run of such moments is sorted by `who`."""
    is_set_aside: bool = False
    """A later line took it back, so prose leaves it out."""
    is_plan: bool = False
    """It belongs under the heading of the next job."""
    label: str = "The job"
    """What a job is called."""
    is_housekeeping: bool = False
    """It is no way to open a session, so there it is told with `since`."""
    line_id: int = field(default=0, name="place")
    answers: int | None = None
    """The place of the roll or the consequence that it answers."""
    anchor: str = ""
    """Its `id` in the HTML, if the book refers to it."""


class Scene(Struct, kw_only=True):
    title: str = ""
    number: int = 0
    """0 for a stretch that the table gave no scene."""
    note: str = ""
    secret: bool = False
    phase: str = ""
    moments: list[Moment] = []
    bookkeeping: list[str] = []
    paragraphs: list[str] = []
    """Its note and its moments, as prose."""


class Highlight(Struct, frozen=True):
    label: str
    text: str
    weight: int
    """When there are too many, the heaviest are kept."""
    secret: bool = False
    who: str = ""
    """The id of the character or the crew that it is about."""
    scene: str = ""
    is_of_the_dice: bool = False
    """It is a roll's own result, and no turn in the story."""


class Member(Struct, kw_only=True):
    """One of the cast, before and after."""

    id: str
    name: str
    role: str
    player: str
    secret: bool
    start: str
    changes: list[View]
    strain: list[int]
    """Their stress or wounds at the start, and after each line of the session."""


class Recap(Struct, kw_only=True):
    campaign: str
    game: str
    gm: bool
    number: int
    entry: int
    title: str
    date: str
    note: str
    summary: str
    secret_title: bool
    secret_summary: bool
    cast: list[Member]
    start: str
    """Where the crew stood."""
    since: list[str]
    """What the bookkeeping between the sessions came to."""
    highlights: list[Highlight]
    scenes: list[Scene]
    strain_name: str
    crew_word: str
    """What the crew is called while it has no name."""
    strain_top: int
    scene_marks: list[tuple[int, int]]
    """Where in `strain` each scene starts, and its number."""
    crew_name: str
    crew_changes: list[View]
    clocks: list[View]
    next_time: list[View]
    rolls: list[tuple[str, RollOutcome]]
    """Each roll in order: the id of whoever made it, and its outcome."""
    corrections: list[View]
