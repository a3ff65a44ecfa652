"""What the commands report, as data. `recorder.answers` puts each into words."""

from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Literal, TypeAlias

from msgspec import Struct

from recorder.app.recorded import Recorded
from recorder.language.command import Command
from recorder.language.parameters import Slot
from recorder.text.blocks import Block
from rules.core.base import Id, Names
from rules.core.fields import Reading
from rules.core.state import AnyState, Due

if TYPE_CHECKING:
    from exports.notebook.cards import Card, Kind
    from exports.notebook.finding import SheetHit
    from exports.notebook.passages import Passage
    from exports.notebook.previously import Reminder
    from recorder.campaign.audit import Audit
    from recorder.campaign.listing import Listing
    from recorder.campaign.stats import Stats, Tally
    from recorder.campaign.why import Step
    from recorder.keeping.merging.hiding import LinesAndThings
    from recorder.keeping.merging.merge import Merged
    from recorder.keeping.restoring import Backup, Restored
    from recorder.keeping.salvage import Salvage


class Created(Struct, frozen=True):
    name: str
    game_title: str
    path: Path
    suggests_next: bool
    not_taken: Sequence[str] = ()
    """From its game's file."""


class Games(Struct, frozen=True):
    shipped: Mapping[str, str]
    playing: tuple[str, str] | None
    """The campaign's key and title."""


class GameExported(Struct, frozen=True):
    path: Path | None
    """None for the screen."""
    text: str


class Batch(Struct, frozen=True):
    reports: Iterable["Report"]
    entries: int
    dry_run: bool


class DemoPlayed(Struct, frozen=True):
    name: str
    sessions: int
    entries: int
    path: Path


class DemoReady(Struct, frozen=True):
    folder: Path


class Shown(Struct, frozen=True):
    entry: int
    state: AnyState
    part: Literal["table", "clocks", "house", "sheet"]
    sheet: Id | None = None
    dues: Sequence[Due] = ()
    card: "Card | None" = None
    appearances: Sequence["Passage"] = ()
    everything: bool = False


class CardList(Struct, frozen=True):
    kind: "Kind"
    cards: Sequence["Card"]
    uncarded: Mapping[str, Sequence[str]]
    """The friends, rivals and contacts who have no card, with whose they are."""


class ClockList(Struct, frozen=True):
    state: AnyState


class Found(Struct, frozen=True):
    words: str
    sheets: Sequence["SheetHit"]
    lines: Sequence["Passage"]
    everything: bool


class Previously(Struct, frozen=True):
    told: "Reminder"
    secrets: Sequence[str] | None = None
    """For the GM alone, if they were asked for."""


class VaultWritten(Struct, frozen=True):
    folder: Path
    written: int
    unchanged: int
    removed: int


class Owed(Struct, frozen=True):
    dues: Sequence[Due]
    names: Names


class Fields(Struct, frozen=True):
    sheets: Mapping[str, Mapping[str, Sequence[str]]]
    """For each kind of sheet: its fields' names, by what they hold."""


class Trail(Struct, frozen=True):
    """Every entry behind one number."""

    title: str
    steps: Sequence["Step"]
    now: Reading | None


class Chances(Struct, frozen=True):
    of_outcomes: Mapping[str, float]
    """By the game's word for each, the best first."""
    forecast: Mapping[str, str]


class Odds(Struct, frozen=True):
    heading: str
    makeup: str
    now: Chances
    bonus_name: str
    with_bonus: Chances


class Statistics(Struct, frozen=True):
    stats: "Stats"
    rollers: Mapping[str, "Tally"]
    """By name."""


class Written(Struct, frozen=True):
    what: str
    path: Path
    pages: int = 0
    holds_secrets: bool = False
    """And nothing in its line or its name says so."""


class TemplatesWritten(Struct, frozen=True):
    files: int
    folder: Path
    is_found_unasked: bool


class Checkup(Struct, frozen=True, kw_only=True):
    """What `doctor` has found."""

    lost_fonts: Sequence[str] = ()
    browser: Path | None = None
    """The browser that prints, in WeasyPrint's place."""
    can_print: bool = True
    passed_over: Sequence[str] = ()
    """Why the printers that would be tried first cannot be used."""
    faults_of_a_sheet: Sequence[str] = ()
    subsets_slowly: bool = False
    has_font: Mapping[str, bool] = {}
    """By the name of a script. Only WeasyPrint tells this."""

    @property
    def ok(self) -> bool:
        return self.can_print and not (self.lost_fonts or self.faults_of_a_sheet)


class LeftOut(Struct, frozen=True):
    """What an import could not place."""

    unplaced: Sequence[str]


class FormsRead(Struct, frozen=True):
    conflicts: Sequence[str]
    """What was changed both on a sheet and in play."""
    was_changed: bool
    is_news: bool
    """Whether any change could be taken that the campaign did not have."""


class LogImported(Struct, frozen=True):
    name: str
    entries: int
    path: Path
    dry_run: bool


class BackedUp(Struct, frozen=True):
    path: Path


class Backups(Struct, frozen=True):
    folder: Path
    backups: Sequence["Backup"]
    strayed_folders: Sequence[Path]


class RestoredTo(Struct, frozen=True):
    path: Path
    restored: "Restored"
    takes_a_merge_back: bool = False


class MergeDone(Struct, frozen=True):
    merged: "Merged"
    passed_over: Sequence[str] = ()
    record: Path | None = None
    """This machine's, if bare `merge` found nothing."""


class Rebuilt(Struct, frozen=True):
    path: Path
    entries: int
    kept: Path | None
    dry_run: bool


class EntriesLetGo(Struct, frozen=True):
    entries: int
    kept: Path
    kept_hidden: "LinesAndThings"


class Salvaged(Struct, frozen=True):
    damaged: Path
    path: Path
    salvage: "Salvage"


class Seats(Struct, frozen=True):
    address: str
    """Where they were last served, if they have been."""
    gm: str
    players: Mapping[str, str]
    """Each path by its character's name."""
    is_new: bool = False


class AlreadyRecorded(Struct, frozen=True):
    """A retry of a seat's line."""

    number: int


class CommandList(Struct, frozen=True):
    sections: Mapping[str, Mapping[str, str]]
    """Under each heading: the commands' summaries, by name."""


class GameHelp(Struct, frozen=True):
    """The commands of a campaign's game, in one screen."""

    title: str
    samples: Mapping[str, str]
    """Lines, each with what it does."""
    sections: Mapping[str, Sequence[str]]
    """Under each heading: the first words of the commands."""


class CommandsFound(Struct, frozen=True):
    game_title: str
    words: str
    rows: Sequence[tuple[str, Command, Slot | None]]
    """Each with its name, and any slot that the words are for."""


class CommandHelp(Struct, frozen=True):
    game_title: str
    """Empty for a command of every game."""
    name: str
    command: Command


class Reference(Struct, frozen=True):
    """Text that is its own data, such as a move's rules or a shell's script."""

    blocks: Sequence[Block]


class AsJson(Struct, frozen=True):
    """A report that was asked for with --json."""

    report: "JsonReport"


JsonReport: TypeAlias = """
    Shown | Owed | Listing | Trail | Audit | Statistics | CardList | ClockList | Found | Seats
"""
Report: TypeAlias = """
    Recorded | JsonReport | AsJson | Created | Batch | DemoPlayed | DemoReady | Fields | Odds
    | Written | TemplatesWritten | Checkup | LeftOut | FormsRead | LogImported | BackedUp
    | Backups | RestoredTo | MergeDone | Salvaged | CommandList | CommandHelp | Reference
    | Previously | VaultWritten | Games | GameExported | AlreadyRecorded | GameHelp | CommandsFound
    | Rebuilt | EntriesLetGo
"""


def maybe_json(report: JsonReport, as_json: bool) -> Report:
    return AsJson(report) if as_json else report
