"""A table to play at, in process: lines go in as typed, and state and answers come out."""

import io
import json
import random
import shutil
from pathlib import Path

import pytest

from recorder.app.execute import Lines
from recorder.app.handle import CampaignHandle
from recorder.imports.game_files import game_named
from recorder.terminal.console import Console
from recorder.terminal.lines import play_line
from recorder.terminal.main import run
from rules.engines import starting_state
from rules.errors import Problem
from rules.gamefiles.reading import shipped
from rules.names import key_of
from rules.titles import TITLES
from rules.wording import quoted

ROOT = Path(__file__).parents[1]
PLAYS = ROOT / "tests" / "plays"
FROZEN = ROOT / "tests" / "frozen"


GAMES = ROOT / "tests" / "games"


def game_word(key):
    """What --game takes for one of crewlog's games, or for one of the tests' files."""
    return key if key in TITLES else quoted((GAMES / f"{key}.toml").as_posix())


def game_of(key):
    return shipped(key) if key in TITLES else game_named(str(GAMES / f"{key}.toml")).game


def starting(key):
    return starting_state(game_of(key))


def copy_the_games():
    """For a play that names its game's file."""
    shutil.copytree(GAMES, Path.cwd(), dirs_exist_ok=True)


class Sheet:
    """A character, with the game's own fields as attributes too."""

    def __init__(self, sheet):
        self.sheet = sheet

    def __getattr__(self, name):
        return self.sheet.own[name] if name in self.sheet.own else getattr(self.sheet, name)

    def __eq__(self, other):
        return self.sheet == other.sheet


class Table:
    def __init__(self, path, game=None, seed=0):
        self.path = path
        self.dice = random.Random(seed)
        self.out, self.err = io.StringIO(), io.StringIO()
        self.console = Console(self.out, self.err)
        self.handle = CampaignHandle(path, self.console.notices, self.roll_die)
        self.outcome = None
        if game:
            self.play(f"new Test --game {game_word(game)}")
            self.hurry()

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        self.close()

    def close(self):
        self.handle.close()

    def hurry(self):
        """Tests of durability use real processes. The others need not wait for the disk."""
        database = self.campaign.store.database
        database.settings.append("PRAGMA synchronous = OFF")
        database.close()

    def roll_die(self, sides):
        return self.dice.randint(1, sides)

    def play(self, *lines):
        """Returns the answer to the last line."""
        for line in lines:
            self.do(line)
        return self.out.getvalue()

    def do(self, line):
        """Returns the line's outcome, and raises its problem."""
        self.out.seek(0)
        self.out.truncate()
        self.outcome = play_line(self.console, self.handle, line, "shell")
        if self.outcome.problem:
            raise self.outcome.problem
        return self.outcome

    def run(self, text):
        return self.play(Lines(text, "the text"))

    def refuse(self, line):
        """The line must be refused and change nothing. Returns the message with its hint."""
        before = self.shown
        with pytest.raises(Problem) as refusal:
            self.play(line)
        assert self.shown == before
        return str(refusal.value)

    def shell(self, *arguments):
        """As `crewlog ARGUMENTS` in a new process would: the exit status, output and errors."""
        out, err = io.StringIO(), io.StringIO()
        status = run(list(map(str, arguments)), Console(out, err), self.path, self.roll_die)
        return status, out.getvalue(), err.getvalue()

    def json(self, line):
        return json.loads(self.play(f"{line} --json"))

    def character(self, name):
        sheets = self.state.characters.values()
        return Sheet(next(sheet for sheet in sheets if key_of(sheet.name) == key_of(name)))

    def ticks(self, name):
        return self.shown["clocks"][key_of(name)]["ticks"]

    @property
    def campaign(self):
        return self.handle.file

    @property
    def state(self):
        return self.campaign.state

    @property
    def crew(self):
        return self.state.crew

    @property
    def last_roll(self):
        return self.state.last_roll

    @property
    def entry(self):
        return self.campaign.present()[0]

    @property
    def shown(self):
        return self.json("show")

    @property
    def findings(self):
        return [finding["entry"] for finding in self.json("audit")["findings"]]
