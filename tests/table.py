"""A table to play at, in process: lines go in as typed, and state and answers come out."""

import io
import json
import random
from pathlib import Path

import pytest

from recorder.cli.desk import Desk
from recorder.cli.main import run
from rules.errors import Problem
from rules.names import key_of

PLAYS = Path(__file__).parent / "plays"


class Table:
    def __init__(self, path, game=None, seed=0):
        self.path = path
        self.dice = random.Random(seed)
        self.out, self.err = io.StringIO(), io.StringIO()
        self.desk = Desk(path, out=self.out, err=self.err, roller=self.roll_die)
        if game:
            self.play(f"new Test --game {game}")
            self.hurry()

    def hurry(self):
        """Tests of durability use real processes. The others need not wait for the disk."""
        database = self.desk.campaign.store.database
        database.settings.append("PRAGMA synchronous = OFF")
        database.close()

    def roll_die(self, sides):
        return self.dice.randint(1, sides)

    def play(self, *lines):
        """Returns the answer to the last line."""
        for line in lines:
            self.out.seek(0)
            self.out.truncate()
            self.desk.do(line)
        return self.out.getvalue()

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
        desk = Desk(self.path, out=out, err=err, roller=self.roll_die)
        return run([str(word) for word in arguments], desk), out.getvalue(), err.getvalue()

    def json(self, line):
        return json.loads(self.play(f"{line} --json"))

    def character(self, name):
        return next(c for c in self.state.characters.values() if key_of(c.name) == key_of(name))

    def ticks(self, name):
        return self.shown["clocks"][key_of(name)]["ticks"]

    @property
    def campaign(self):
        return self.desk.campaign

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
