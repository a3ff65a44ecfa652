"""The speed figures, as ratios within one run: python -m tests.benchmarks.speed [--quick] [SIZE...]

It needs the `bench` extra. The campaigns are invented, and are made by `crewlog run` itself.
--quick gives only a roll as a whole process, and a keystroke. --copies gives a merge, and what
the record of acknowledged entries adds to a roll.
"""

import compileall
import io
import json
import os
import random
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from functools import partial
from itertools import product
from pathlib import Path

import typer

from recorder.app.dispatch import carry_out
from recorder.app.execute import Lines
from recorder.app.handle import CampaignHandle
from recorder.app.hints.preview import preview
from recorder.app.outcome import Actor, Request
from recorder.campaign.file import CampaignFile
from recorder.language.words import words_of
from recorder.store.acknowledged import Acknowledged
from recorder.terminal.console import Console
from recorder.terminal.lines import play_line
from rules.core.rolls import throws_in
from rules.errors import Problem
from tests.benchmarks import baselines
from tests.invented import OPENINGS, some_lines
from tests.recorder.store.tampering import forget

SIZES = (100, 3_000, 30_000, 100_000)
SESSION_LENGTH = 80
ROLLS = {"sv": "kira hack desperate push 5 --clock alarm", "squad": "kira medic dex 4 4"}
TYPED = {
    "sv": (
        ROLLS["sv"],
        "dex scrambles with help from kira, devil's bargain: Runs the gantry",
        "tam takes 1 stress",
        "tick vault",
        "note The crate is warm, and it hums (secret)",
    ),
    "squad": (
        ROLLS["squad"],
        "dex parkour: Runs the gantry",
        "tam takes a wound",
        "tick vault",
        "note The crate is warm, and it hums (secret)",
    ),
}
NAMES = 300
ROOT = Path(__file__).parents[2]
CREWLOG = [sys.executable, "-m", "recorder", "--campaign"]


def invent(game, size, path, *, with_secrets=False):
    """A file of lines that are all accepted, in sessions of equal length with one undo in each.

    The campaign that they make is left beside it, with the ending .invented.
    """
    chance = random.Random(size)
    unsaved = CampaignHandle(path.with_suffix(".invented"), roller=partial(chance.randint, 1))
    request = Request(unsaved, Actor("file"))
    lines = []

    def play(*more):
        for line in more:
            with suppress(Problem):
                dice = throws_in(carry_out(request, words_of(line)).entry.events)
                # The dice are written down, so that the file plays the same way again.
                faces = dice[""].faces if "" in dice and dice[""].source == "rolled" else ()
                lines.append(" ".join([line, *map(str, faces)]))

    play(f"new Bench --game {game}", *OPENINGS[game])
    for end in range(size % SESSION_LENGTH + SESSION_LENGTH, size + 1, SESSION_LENGTH):
        fresh = [
            f"set {who} harm.1= harm.2= harm.3= harm.4=" for who in ("kira", "dex", "oré", "tam")
        ]
        play("session start", "job start Another", *fresh, "note A slip", "undo")
        name = invented_name(end)
        play(f"npc {name} Orl", f"place {name}port", f"thread What does {name} want?")
        if with_secrets:
            mole = name.replace("Z", "Q")
            play(f"npc {mole} --secret", f"clock new {mole}plot 4 --secret", f"tick {mole}plot")
            play("note Not all is as it seems --secret", "set dex notes+=Is watched --secret")
            play(f"clock close {mole}plot")
        while len(lines) < end - 4:
            play(*some_lines(game, chance, rare=False))
        play(*["note The night wears on"] * (end - len(lines)))
    unsaved.save()
    path.write_text("\n".join(lines), "utf-8")


def invented_name(number):
    return "Z" + "".join("aeiouy"[n % 6] + "bdfgklmnrs"[n] for n in map(int, str(number)))


def process(command):
    words = [str(word) for word in command]
    return timed(lambda: subprocess.run(words, stdout=subprocess.DEVNULL, check=True, cwd=ROOT))


def peak_megabytes(command):
    """Seconds and peak memory, measured from a small parent: a fork inherits its parent's peak."""
    script = (
        "import resource, subprocess, sys, time; start = time.perf_counter();"
        "subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, check=True);"
        "print([time.perf_counter() - start,"
        " resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / 1024])"
    )
    command = [sys.executable, "-c", script, *map(str, command)]
    return json.loads(subprocess.run(command, capture_output=True, check=True, cwd=ROOT).stdout)


def timed(work):
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def medians(trials, repeats):
    """The trials take turns, so that a noisy moment falls on all of them alike."""
    times = {name: [] for name in trials}
    for _ in range(repeats):
        for name, trial in trials.items():
            times[name].append(trial())
    return {name: statistics.median(seconds) for name, seconds in times.items()}


def say(what, figures):
    print(f"  {what:44}" + "".join(f"{figure:>12}" for figure in figures), flush=True)


def bulk(game, sizes, folder):
    rows = {"run": [], "audit": [], "export": []}
    for size in sizes:
        lines, campaign = folder / f"{size}.txt", folder / f"{size}.crewlog"
        invent(game, size, lines)
        for name, rest in (
            ("run", [lines]),
            ("audit", []),
            ("export", ["-o", folder / "log.jsonl"]),
        ):
            rows[name].append(peak_megabytes([*CREWLOG, campaign, name, *rest]))
    for name, results in rows.items():
        say(f"{name}: seconds", (f"{seconds:.2f}" for seconds, _ in results))
        say(f"{name}: peak MB", (f"{megabytes:.0f}" for _, megabytes in results))


def whole_processes(game, sizes, folder):
    def on_each(*words):
        return {
            size: lambda s=size: process([*CREWLOG, folder / f"{s}.crewlog", *words])
            for size in sizes
        }

    for words in (["show"], ["log", "--session", "last"]):
        times = medians(on_each(*words), 21)
        say(
            f"{' '.join(words)} / the smallest",
            (f"{times[s] / times[sizes[0]]:.2f}" for s in sizes),
        )
    for words in (["find", "bad", "feeling", "kira"], ["show", "kira"]):
        trials = {**on_each(*words), **{-s: trial for s, trial in on_each("show").items()}}
        times = medians(trials, 9)
        say(f"{' '.join(words)} / show", (f"{times[s] / times[-s]:.2f}" for s in sizes))
    one_roll(game, sizes, folder)
    times = medians(on_each("undo"), 21)
    say("bare undo / the smallest", (f"{times[s] / times[sizes[0]]:.2f}" for s in sizes))


def one_roll(game, sizes, folder):
    bare = [sys.executable, baselines.ONE_ROW, baselines.bare_database(folder), "a line"]
    rolls = {s: [*CREWLOG, folder / f"{s}.crewlog", *ROLLS[game].split()] for s in sizes}
    trials = {name: partial(process, words) for name, words in {"bare": bare, **rolls}.items()}
    times = medians(trials, 21)
    label = f"one roll / bare Typer commit ({times['bare'] * 1000:.0f} ms)"
    say(label, (f"{times[size] / times['bare']:.2f}" for size in sizes))


def crowded(game, handle, console):
    """The opening, and then people, places, factions and clocks until there are 300 names."""
    sounds = ("bel", "cor", "fen", "gar", "hul", "jor", "lun", "mir", "nev", "pol", "quin", "ros")
    names = (f"{a.title()}{b} {c.title()}{a}o" for a, b, c in product(sounds, repeat=3))
    makers = (*["npc {}"] * 6, *["place {}"] * 2, "faction new {}", "clock new {} 6")
    chosen = random.Random(0).sample(list(names), NAMES)
    made = (makers[number % len(makers)].format(name) for number, name in enumerate(chosen))
    text = "\n".join([f"new Bench --game {game}", *OPENINGS[game], "session start", *made])
    assert not play_line(console, handle, Lines(text, "the names"), "shell").problem


def keystrokes(game, folder):
    """Each line is read back after every key, and then entered, as at the prompt."""
    console, keys, lines = Console(io.StringIO()), [], []

    def enter(line):
        assert play_line(console, handle, line, "prompt").entry, line

    with CampaignHandle(folder / "crowded.crewlog") as handle:
        crowded(game, handle, console)
        for line in TYPED[game] * 11:
            state = handle.file.state
            keys += (timed(partial(preview, line[: n + 1], state)) for n in range(len(line)))
            lines.append(timed(partial(enter, line)))
            enter("undo")
    whole = statistics.median(lines)
    label = f"keystroke / a line, {NAMES} names ({whole * 1000:.1f} ms)"
    say(label, [f"{statistics.median(keys) / whole:.2f}"])
    say("  its 95th percentile / a line", [f"{statistics.quantiles(keys, n=20)[-1] / whole:.2f}"])


def copied_alone(campaign, folder_name):
    """A line reads any campaign beside its own that has changed, in case that is a copy."""
    (folder := campaign.with_name(folder_name)).mkdir(exist_ok=True)
    forget(copy := Path(shutil.copy(campaign, folder)))
    return copy


def at_the_prompt(game, sizes, folder):
    handles = {
        size: CampaignHandle(copied_alone(folder / f"{size}.crewlog", f"prompt-{size}"))
        for size in sizes
    }
    console = Console(io.StringIO())

    def roll(handle):
        assert play_line(console, handle, ROLLS[game], "prompt").entry

    commit, parse = baselines.durable_commit(folder), baselines.prebuilt_parse()
    trials = {size: partial(timed, partial(roll, handle)) for size, handle in handles.items()}
    allowance = {"bare": lambda: timed(commit) + timed(lambda: [parse() for _ in range(5)])}
    times = medians(allowance | trials, 301)
    label = f"one line / commit + 5 parses ({times['bare'] * 1000:.2f} ms)"
    say(label, (f"{times[size] / times['bare']:.2f}" for size in sizes))
    for handle in handles.values():
        handle.close()


def early_undo(sizes, folder):
    ratios = []
    for size in sizes:
        original = folder / f"{size}.crewlog"

        def undo(original=original):
            copy = copied_alone(original, "undone")
            return process([*CREWLOG, copy, "undo", len(OPENINGS["sv"]) + 12])

        times = medians(
            {"undo": undo, "audit": lambda o=original: process([*CREWLOG, o, "audit"])}, 3
        )
        ratios.append(f"{times['undo'] / times['audit']:.2f}")
    say("undo of an early entry / audit", ratios)


def merging(game, sizes, folder):
    """Each copy has an evening of its own, with a secret and a correction of a shared line."""
    ratios, seconds = [], []
    for size in sizes:
        ours, theirs, used = (folder / name / "a.crewlog" for name in ("ours", "theirs", "used"))
        for path in (ours, theirs):
            path.parent.mkdir(exist_ok=True)
            forget(shutil.copy(folder / f"{size}.crewlog", path))
            an_evening(game, path, size)

        def merge(ours=ours, theirs=theirs, used=used):
            shutil.rmtree(used.parent, ignore_errors=True)
            shutil.copytree(ours.parent, used.parent)
            shutil.copy(Acknowledged(ours).path, Acknowledged(used).path)
            return process([*CREWLOG, used, "merge", theirs])

        times = medians({"merge": merge, "audit": partial(process, [*CREWLOG, ours, "audit"])}, 5)
        ratios.append(f"{times['merge'] / times['audit']:.2f}")
        seconds.append(f"{times['merge']:.2f}")
    say("merge / audit", ratios)
    say("merge: seconds", seconds)


def an_evening(game, path, size):
    chance = random.Random(path.parent.name)
    with CampaignHandle(path) as handle:
        request, start = Request(handle, Actor("file")), handle.file.present()[0]
        lines = ["session start", f"clock new {path.parent.name} 6 --secret", "note Hush --secret"]
        lines.append(f"also --on {size - 1} -m Retold by {path.parent.name}")
        with handle.file.writing():
            while handle.file.present()[0] < start + SESSION_LENGTH:
                with suppress(Problem):
                    line = lines.pop(0) if lines else some_lines(game, chance, rare=False)[0]
                    carry_out(request, words_of(line))


def the_record(game, sizes, folder):
    """A home that is no absolute path keeps nothing, so that side has no record."""
    ratios = []
    for size in sizes:
        paths = [folder / name / "a.crewlog" for name in (f"with-{size}", f"without-{size}")]
        trials = {}
        for path, home in zip(paths, (os.environ["XDG_STATE_HOME"], "none"), strict=True):
            path.parent.mkdir()
            shutil.copy(folder / f"{size}.crewlog", path)
            roll = ["env", f"XDG_STATE_HOME={home}", *CREWLOG, path, *ROLLS[game].split()]
            trials[path] = partial(process, roll)
        times = medians(trials, 101)
        ratios.append(f"{times[paths[0]] / times[paths[1]]:.3f}")
    say("one roll / the same with no record", ratios)


def replay(sizes, folder):
    ratios = []
    for size in sizes:
        with CampaignFile.open(folder / f"{size}.crewlog") as campaign:
            events = sum(len(entry.events) for entry in campaign.history().timeline)
            theirs = baselines.eventsourcing_replay(folder, events)
            ours = partial(campaign.state_at, cached=False)
            times = medians({"ours": partial(timed, ours), "theirs": partial(timed, theirs)}, 5)
        ratios.append(f"{times['theirs'] / times['ours']:.1f}")
    each = f"{times['theirs'] / events * 1e6:.0f} µs"
    say(f"eventsourcing ({each} an event) / replay", ratios)


def every_figure(game, sizes, folder):
    bulk(game, sizes, folder)
    replay(sizes, folder)
    early_undo(sizes, folder)
    whole_processes(game, sizes, folder)
    at_the_prompt(game, sizes, folder)


def only_a_roll(game, sizes, folder):
    for size in sizes:
        invent(game, size, lines := folder / f"{size}.txt")
        process([*CREWLOG, folder / f"{size}.crewlog", "run", lines])
    one_roll(game, sizes, folder)


def only_copies(game, sizes, folder):
    for size in sizes:
        invent(game, size, lines := folder / f"{size}.txt")
        process([*CREWLOG, folder / f"{size}.crewlog", "run", lines])
    merging(game, sizes, folder)
    the_record(game, sizes, folder)


def main(sizes: list[int] = typer.Argument(None), quick: bool = False, copies: bool = False):  # noqa: B008
    sizes = sizes or (SIZES[1:3] if copies else SIZES[:1] if quick else SIZES)
    for package in ("recorder", "rules", "exports"):
        compileall.compile_dir(ROOT / package, quiet=1)
    for game in ROLLS:
        print(game)
        say("entries", (f"{size:,}" for size in sizes))
        with tempfile.TemporaryDirectory() as scratch:
            folder = Path(scratch)
            os.environ["XDG_STATE_HOME"] = str(folder / "state")
            (only_copies if copies else only_a_roll if quick else every_figure)(game, sizes, folder)
            if not copies:
                keystrokes(game, folder)


if __name__ == "__main__":
    typer.run(main)
