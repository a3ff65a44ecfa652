"""The commands that all games share, and the parser of those and each engine's own."""

from recorder.games.engines import ENGINES
from recorder.language.catalog import Catalog, Listed, always
from recorder.language.parser import Parser

SHARED = {
    "Start": (
        Listed("new", "app.commands.starting"),
        Listed("demo", "app.commands.demo"),
        Listed("games", "app.commands.games"),
        Listed("games export", "app.commands.games"),
        Listed("games load", "language.lines.games"),
        Listed("run", "app.commands.running"),
        Listed("play", "app.commands.live"),
        Listed("serve", "app.commands.live"),
        Listed("seats", "app.commands.seats"),
        Listed("seats renew", "app.commands.seats"),
        Listed("completion", "app.commands.shell_scripts"),
    ),
    "Record": (
        Listed("add", "language.lines.sheets"),
        Listed("set", "language.lines.sheets", needs_no_verb=always),
        Listed("rename", "language.lines.sheets"),
        Listed("house", "language.lines.sheets"),
        Listed("session start", "language.lines.sessions"),
        Listed("session end", "language.lines.sessions"),
        Listed("session summary", "language.lines.sessions"),
        Listed("scene", "language.lines.sessions"),
        Listed("note", "language.lines.sessions"),
        Listed("let go", "language.lines.answers"),
        Listed("clock new", "language.lines.clocks"),
        Listed("tick", "language.lines.clocks", needs_no_verb=always),
        Listed("clock set", "language.lines.clocks"),
        Listed("clock owner", "language.lines.clocks"),
        Listed("clock close", "language.lines.clocks"),
    ),
    "Remember": (
        Listed("npc", "language.lines.notebook"),
        Listed("place", "language.lines.notebook"),
        Listed("thread", "language.lines.notebook"),
        Listed("thread close", "language.lines.notebook"),
        Listed("npcs", "app.commands.notebook"),
        Listed("places", "app.commands.notebook"),
        Listed("factions", "app.commands.notebook"),
        Listed("clocks", "app.commands.notebook"),
        Listed("threads", "app.commands.notebook"),
        Listed("find", "app.commands.finding"),
        Listed("previously", "app.commands.preparing"),
        Listed("prep", "app.commands.preparing"),
        Listed("vault", "app.commands.vault"),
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
        Listed("hide", "app.commands.revealing"),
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
        Listed("restore", "app.commands.keeping"),
        Listed("merge", "app.commands.merging"),
        Listed("salvage", "app.commands.keeping"),
    ),
}

CATALOG = Catalog(SHARED, {key: engine.commands for key, engine in ENGINES.items()})
PARSER = Parser(CATALOG)
