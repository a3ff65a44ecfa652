"""What crewlog is timed against."""

import sqlite3
from pathlib import Path

import typer
from eventsourcing.application import Application
from eventsourcing.domain import Aggregate, event
from typer.main import get_command

ONE_ROW = Path(__file__).with_name("one_row.py")


def bare_database(folder):
    path = folder / "bare.db"
    sqlite3.connect(path).execute("CREATE TABLE IF NOT EXISTS row (line)").connection.close()
    return path


def durable_commit(folder):
    connection = sqlite3.connect(bare_database(folder))
    connection.execute("PRAGMA synchronous = EXTRA")

    def commit():
        with connection:
            connection.execute("INSERT INTO row VALUES ('a line')")

    return commit


def prebuilt_parse():
    """A Typer command with the arguments and flags that the contract gives a roll."""
    app = typer.Typer(add_completion=False)

    @app.command()
    def roll(
        who: str,
        words: list[str],
        push: bool = False,
        push_effect: bool = False,
        push_act: bool = False,
        gambit: bool = False,
        assist: str = "",
        bargain: str = "",
        trade: str = "",
        clock: str = "",
        setup: str = "",
        setup_position: str = "",
        hurt: bool = False,
        withdraw: bool = False,
        past: bool = False,
        message: str = "",
        secret: bool = False,
        force: bool = False,
    ):
        return who

    command = get_command(app)
    words = ["kira", "hack", "desperate", "5", "--push", "--clock", "alarm"]
    return lambda: command.main(list(words), "roll", standalone_mode=False)


class Crew(Aggregate):
    def __init__(self):
        self.stress, self.last_roll = {}, None

    @event("StressChanged")
    def change_stress(self, who, amount):
        self.stress[who] = max(0, min(9, self.stress.get(who, 0) + amount))

    @event("Rolled")
    def roll(self, who, action, dice, outcome, position, effect):
        self.last_roll = (who, action, dice, outcome, position, effect)


def eventsourcing_replay(folder, events):
    """Stores so many like events with the `eventsourcing` library, and returns their replay."""
    settings = {"PERSISTENCE_MODULE": "eventsourcing.sqlite"}
    application = Application(env=settings | {"SQLITE_DBNAME": str(folder / f"es-{events}.db")})
    crew = Crew()
    for number in range(events):
        if number % 3:
            crew.change_stress("kira", 2 - number % 4)
        else:
            crew.roll("kira", "hack", [6, 4, 2], "success", "risky", "standard")
    application.save(crew)
    return lambda: application.repository.get(crew.id)
