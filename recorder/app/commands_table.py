"""The commands that all games share, and the grammar that they make with each engine's own."""

from recorder.games.engines import ENGINES
from recorder.language.catalog import Catalog, Listed
from recorder.language.grammar import Grammar

SHARED = {
    "Start": (
        Listed("new", "app.commands.starting"),
        Listed("demo", "app.commands.demo"),
        Listed("games", "app.commands.games", release=2),
        Listed("games export", "app.commands.games", release=2),
        Listed("games load", "language.lines.games", release=2),
        Listed("run", "app.commands.running"),
        Listed("play", "app.commands.live"),
        Listed("serve", "app.commands.live"),
        Listed("seats", "app.commands.seats", release=2),
        Listed("seats renew", "app.commands.seats", release=2),
        Listed("completion", "app.commands.shell_scripts"),
    ),
    "Record": (
        Listed("add", "language.lines.sheets"),
        Listed("set", "language.lines.sheets"),
        Listed("rename", "language.lines.sheets"),
        Listed("house", "language.lines.sheets"),
        Listed("session start", "language.lines.sessions"),
        Listed("session end", "language.lines.sessions"),
        Listed("session summary", "language.lines.sessions"),
        Listed("scene", "language.lines.sessions"),
        Listed("note", "language.lines.sessions"),
        Listed("clock new", "language.lines.clocks"),
        Listed("tick", "language.lines.clocks"),
        Listed("clock set", "language.lines.clocks"),
        Listed("clock owner", "language.lines.clocks", release=2),
        Listed("clock close", "language.lines.clocks"),
    ),
    "Remember": (
        Listed("npc", "language.lines.notebook", release=2),
        Listed("place", "language.lines.notebook", release=2),
        Listed("thread", "language.lines.notebook", release=2),
        Listed("thread close", "language.lines.notebook", release=2),
        Listed("npcs", "app.commands.notebook", release=2),
        Listed("places", "app.commands.notebook", release=2),
        Listed("factions", "app.commands.notebook", release=2),
        Listed("clocks", "app.commands.notebook", release=2),
        Listed("threads", "app.commands.notebook", release=2),
        Listed("find", "app.commands.finding", release=2),
        Listed("previously", "app.commands.preparing", release=2),
        Listed("prep", "app.commands.preparing", release=2),
        Listed("vault", "app.commands.vault", release=2),
    ),
    "Look": (
        Listed("show", "app.commands.showing"),
        Listed("next", "app.commands.showing"),
        Listed("fields", "app.commands.showing"),
        Listed("log", "app.commands.listing"),
        Listed("why", "app.commands.explaining"),
        Listed("odds", "app.commands.explaining"),
        Listed("audit", "app.commands.auditing"),
        Listed("stats", "app.commands.auditing"),
    ),
    "Correct": (
        Listed("undo", "app.commands.correcting"),
        Listed("redo", "app.commands.correcting"),
        Listed("amend", "app.commands.correcting"),
        Listed("insert", "app.commands.correcting"),
        Listed("refit", "app.commands.correcting"),
        Listed("accept", "app.commands.correcting"),
        Listed("reveal", "app.commands.revealing"),
        Listed("also", "app.commands.also"),
    ),
    "Print": (
        Listed("sheet", "app.commands.printing"),
        Listed("recap", "app.commands.printing"),
        Listed("book", "app.commands.printing"),
        Listed("reference", "app.commands.printing"),
        Listed("templates", "app.commands.printing"),
        Listed("doctor", "app.commands.doctor"),
        Listed("portrait", "language.lines.portraits"),
    ),
    "Keep": (
        Listed("import", "app.commands.importing"),
        Listed("export", "app.commands.keeping"),
        Listed("backup", "app.commands.keeping"),
        Listed("restore", "app.commands.keeping", release=2),
        Listed("salvage", "app.commands.keeping"),
    ),
}

CATALOG = Catalog(SHARED, {key: engine.commands for key, engine in ENGINES.items()})
GRAMMAR = Grammar(CATALOG)
