"""What a recap holds. Templates get these as plain dicts, under the same names."""

from typing import Literal

from msgspec import Struct, field

from exports.views import View
from rules.dice import RollOutcome

Kind = Literal["roll", "consequence", "event", "note", "job"]
Standing = Literal["news", "routine", "bookkeeping"]
"""When prose has our own sentence: always, only if the line has no story, or never."""


class Dice(Struct, kw_only=True):
    faces: tuple[int, ...]
    verdict: str
    kept: tuple[int, ...] = ()
    outcome: str = ""
    plain: bool = False
    """Whether any die is not a d6, in which case all are drawn with numbers."""
    who: str = ""
    """In a group roll, whose dice these are."""


class Moment(Struct, kw_only=True):
    """One thing that happened.

    It reads as `lead`, `who`, `text` and `note`, with the `facts` as small print.
    """

    kind: Kind
    lead: str = ""
    """Optional opening words. `who` and `text` make a whole sentence without them."""
    who: str = ""
    about: str = ""
    """The id of `who`, if that is a character."""
    text: str = ""
    note: str = ""
    untold: str = ""
    """Our own sentence for a roll, kept here when the `note` is shown instead."""
    verdict: str = ""
    """For one of several jobs: how it went."""
    progress: list[str] = []
    """A sentence for each clock that the moment filled, and for a new wanted level."""
    odds: str = ""
    """A few words on how unlikely the roll was, if that is worth them."""
    own_prose: str = ""
    prose: str = ""
    """The whole moment as plain sentences, including the moments that follow from it."""
    gist: str = ""
    """The prose, less any part that did not matter."""
    weight: int = 0
    """How much the moment mattered."""
    result: str = ""
    """The immediate results of a roll that no number shows."""
    facts: list[str] = []
    dice: Dice | None = None
    group: list[Dice] = []
    follows: list["Moment"] = []
    """Under a roll: its consequences, and how they were resisted."""
    past: bool = False
    secret: bool = False
    phase: str = ""
    """The heading that the moment belongs under, such as Downtime."""
    by_character: bool = False
    """A run of such moments is sorted by `who`."""
    is_set_aside: bool = False
    """Whether a later line took the moment back, so that prose leaves it out."""
    is_plan: bool = False
    """Whether the moment is a plan that belongs under the heading of the next job."""
    label: str = "The job"
    """What a job is called."""
    is_housekeeping: bool = False
    """Whether the moment is too routine to open a session. There it goes in `Recap.since`."""
    line_id: int = field(default=0, name="place")
    answers: int | None = None
    """The line id of the roll or the consequence that this moment answers."""
    anchor: str = ""
    """The moment's `id` in the HTML, if the book refers to it."""
    is_revealed: bool = False
    """Whether it was recorded earlier, as a secret, and the players learn of it here."""
    is_featured: bool = False
    """Whether it is some character's best moment of the session."""
    standing: Standing = "news"
    link: Literal["and", "setback", "relief"] = "and"
    """How a follower joins the sentence before it."""
    outcome: str = ""
    """A roll's final outcome; or "harm", "trauma", "dead" or "closed"."""
    deed: str = ""
    """What a roll was for, in our words, as it follows "tries to"."""
    has_the_note: bool = False
    """Whether `deed` has the table's words in it, as "sway the guard" has."""
    says_more: bool = False
    """Whether our sentence for a roll has a fact besides its outcome, such as a target."""
    plainly: str = ""
    """What prose has in place of `text`, where that speaks of the rules."""
    effort: str = ""
    """What went into a roll, such as "hacking"."""
    is_only_its_words: bool = False
    """Whether prose has the table's words alone, since our sentence is only about the rules."""
    is_a_pick: bool = False
    reveals: str = ""
    """The id of what the line shows to the players."""
    is_implied: bool = False
    """Whether the story of the roll that it follows has told it well enough."""
    fills: str = ""
    """The id of a clock whose filling its own sentence tells."""
    needs: int = 0
    """The id of an earlier line without which this one makes no sense."""
    is_always_done: bool = False
    """Whether even a failure does what the table says, as when a contact helps one last time."""
    chance: float = 0
    """The chance of the roll's outcome, or 0 if the reader does not know all that went into it."""
    words: str = ""
    """What the table typed or picked in the line besides its story, such as a harm."""
    filled: list[str] = []
    """The names of the clocks that it filled."""
    wants_words: bool = False
    """Whether `retell` asks for its story, though it is no roll."""
    mark: Literal["", "scar", "bond", "advance"] = ""
    """What it leaves its character with."""
    others: list[str] = []
    """The ids of the other characters who had a part in it."""
    help: list[tuple[str, str]] = []
    """The id of each helper, with that of whom they helped."""

    def parties(self) -> set[str]:
        parts = (one for one in (self, *self.follows) if one is self or one.prose)
        return {who for part in parts for who in (part.about, *part.others) if who}


class Scene(Struct, kw_only=True):
    title: str = ""
    number: int = 0
    """The scene's number, or 0 for a stretch of play outside any named scene."""
    note: str = ""
    secret: bool = False
    phase: str = ""
    moments: list[Moment] = []
    bookkeeping: list[str] = []
    paragraphs: list[str] = []
    """The scene's note and its moments, as prose."""
    heading: str = ""
    """The title, as prose has it."""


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
    """Whether the highlight is a roll's own result, as opposed to a turning point."""
    is_a_cost: bool = False
    place: int = 0
    """For a roll's: its line id."""


class Person(Struct, frozen=True):
    called: str
    introduced: str
    """Their whole name, with any callsign."""
    pronoun: str = ""
    possessive: str = ""


class LooseEnd(Struct, frozen=True):
    kind: str
    text: str
    is_story: bool = False
    """Whether it belongs in a telling, which has no bookkeeping."""
    words: str = ""
    """The same in the table's words alone, if it has any."""


class Job(Struct, kw_only=True):
    title: str
    arc: str
    """One of those in `arcs.py`, or empty if too little was rolled."""
    headline: str
    weight: int
    deaths: int
    line_id: int


class Member(Struct, kw_only=True):
    """One of the cast, before and after."""

    id: str
    name: str
    called: str
    role: str
    player: str
    secret: bool
    start: str
    end: str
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
    day: str
    """The date as YYYY-MM-DD."""
    note: str
    summary: str
    headline: str
    jobs: list[Job]
    """The jobs that ended in this session."""
    people: dict[str, Person]
    newcomers: list[View]
    """The NPCs, places and factions that play first touched, each with a `name` and a `role`."""
    is_own_words: bool
    secret_title: bool
    secret_summary: bool
    cast: list[Member]
    start: str
    """The crew's situation at the start of the session."""
    since: list[str]
    """What the bookkeeping between the sessions came to."""
    gains: list[Moment]
    """The advances that were taken before play began."""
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
    next_time: list[LooseEnd]
    rolls: list[tuple[str, RollOutcome]]
    """Each roll in order: the id of whoever made it, and its outcome."""
    corrections: list[View]
