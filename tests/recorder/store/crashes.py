"""Real writer processes that are killed, hung up on, overwritten, or racing each other."""

import os
import random
import shutil
import signal
import time
from collections import Counter
from contextlib import suppress
from itertools import count

from recorder.campaign.audit import audit
from recorder.campaign.file import CampaignFile
from recorder.store.failures import IGNORED_NOTICES
from recorder.terminal.signals import Terminated, unwind_on_termination
from rules.errors import Problem
from tests.recorder.store.tampering import OVERWRITINGS, delete_and_put_back, forget, rename_over
from tests.table import Table

_PLAY = ("harm kira 2 Shot", "resist kira prowess avoid", "stress kira -3", "undo")


def _in_a_child(work):
    """Forking spares each writer the start-up, so that a kill lands among its writes."""
    if pid := os.fork():
        return pid
    status = 1
    try:
        status = work()
    finally:
        os._exit(status)


def _start(path):
    """This also warms the parent, so that its children need not load the commands."""
    with Table(path) as table:
        for line in ("new Kills --game sv", "add Kira", *_PLAY):
            table.do(line)


def _write_for_ever(path, round, pipe, *, exporting=False):
    signal.signal(signal.SIGHUP, signal.SIG_DFL)  # The long run may be under nohup.
    unwind_on_termination()
    with suppress(Terminated), Table(path) as table:
        for n in count():
            for line in _PLAY:
                entry = table.do(f"{line} -m {round}.{n}").entry
                os.write(pipe, f"{entry.number} {entry.line}\n".encode())
                if exporting:
                    table.do(f"export -o {path}.jsonl")
    return 0


def _stop_a_writer(path, round, signal_number, delay):
    """Returns the entries that it acknowledged, and its exit status."""
    reading, writing = os.pipe()
    exporting = signal_number != signal.SIGKILL
    pid = _in_a_child(lambda: _write_for_ever(path, round, writing, exporting=exporting))
    os.close(writing)
    with os.fdopen(reading) as pipe:
        told = [pipe.readline()]
        time.sleep(delay)
        os.kill(pid, signal_number)
        status = os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1])
        return told + pipe.readlines(), status


def _check_kept(path, told):
    warnings = []
    with CampaignFile.open(
        path, notices=IGNORED_NOTICES._replace(changed=warnings.append)
    ) as campaign:
        for number, line in (text.rstrip("\n").split(" ", 1) for text in told):
            assert campaign.log.entry(int(number)).line == line
        assert campaign.present()[0] - int(number) in (0, 1)
        assert audit(campaign).ok
    assert warnings == []


def kill_writers(path, kills, seed=0):
    """Returns how many entries were acknowledged, and how many kills left a journal behind."""
    _start(path)
    chance, acknowledged, journals = random.Random(seed), 0, 0
    for round in range(kills):
        told, status = _stop_a_writer(path, round, signal.SIGKILL, chance.uniform(0, 0.02))
        assert status == -signal.SIGKILL
        journals += path.with_name(f"{path.name}-journal").exists()
        _check_kept(path, told)
        acknowledged += len(told)
    return acknowledged, journals


def hang_up_on_writers(path, times, seed=0):
    """SIGHUP and SIGTERM in turn, as they write and export. Returns the entries acknowledged."""
    _start(path)
    chance, acknowledged = random.Random(seed), 0
    with Table(path) as table:
        table.do(f"export -o {path}.jsonl")
    files = set(path.parent.iterdir())
    for round in range(times):
        signal_number = (signal.SIGHUP, signal.SIGTERM)[round % 2]
        told, status = _stop_a_writer(path, round, signal_number, chance.uniform(0, 0.02))
        assert (status, left := set(path.parent.iterdir()) - files) == (0, set()), (status, left)
        _check_kept(path, told)
        acknowledged += len(told)
    return acknowledged


def _lines_of(path):
    with CampaignFile.open(path) as campaign:
        assert not (findings := audit(campaign).findings), findings
        return [row.line for row in campaign.store.rows()]


def _diverge(table, sibling, chance, round):
    """Give the campaign and a copy lines of their own: often as many, so their counters agree."""
    shutil.copyfile(table.campaign.path, sibling)
    forget(sibling)
    ours = chance.randint(1, 10)
    with Table(sibling) as other:
        for n in range(chance.choice([ours, ours, chance.randint(0, 10)])):
            other.do(f"note theirs {round}.{n} {'x' * chance.randint(0, 300)}")
    for n in range(ours):
        table.do(f"note ours {round}.{n} {'x' * chance.randint(0, 300)}")


def _elsewhere(path):
    (folder := path.parent / "elsewhere").mkdir(exist_ok=True)
    return folder / path.name


def overwrite_between_lines(path, times, seed=0):
    """The next line is refused, and `merge` loses nothing. Returns how many were refused."""
    _start(path)
    chance, sibling, refused = random.Random(seed), _elsewhere(path), 0
    with Table(path) as table:
        for round in range(times):
            _diverge(table, sibling, chance, round)
            wanted = Counter(_lines_of(path)) | Counter(_lines_of(sibling))
            OVERWRITINGS[round % len(OVERWRITINGS)](sibling, path)
            refused += "recorded on this machine" in table.refuse("note Too soon")
            table.do("merge")
            assert Counter(_lines_of(path)) == wanted
    return refused


def overwrite_during_lines(path, times, seed=0, ways=OVERWRITINGS):
    """Against a writer that never pauses. Every line that it acknowledged must come back.

    Counts, for each way, whether the file was whole before `merge`; and the lines.
    """
    _start(path)
    chance, sibling, outcomes = random.Random(seed), _elsewhere(path), Counter()

    def write(pipe, round):
        unwind_on_termination()
        with suppress(Terminated), Table(path) as table:
            for n in count():
                with suppress(Problem):
                    os.write(pipe, f"{table.do(f'note busy {round}.{n}').entry.line}\n".encode())
        return 0

    for round in range(times):
        with Table(path) as table:
            _diverge(table, sibling, chance, round)
        earlier, overwrite = _lines_of(path), ways[round % len(ways)]
        reading, writing = os.pipe()
        pid = _in_a_child(lambda writing=writing, round=round: write(writing, round))
        os.close(writing)
        with os.fdopen(reading) as pipe:
            told = [pipe.readline()]
            time.sleep(chance.uniform(0, 0.01))
            overwrite(sibling, path)
            time.sleep(0.01)
            os.kill(pid, signal.SIGTERM)
            assert os.waitpid(pid, 0)[1] == 0
            told = [line.rstrip("\n") for line in (*told, *pipe)]
        with Table(path) as table:
            was_damaged = "is rebuilt" in table.play("merge")
        assert not (was_damaged and overwrite in (rename_over, delete_and_put_back))
        outcomes[overwrite.__name__, "damaged" if was_damaged else "whole"] += 1
        outcomes["lines", "acknowledged"] += len(told)
        now = Counter(_lines_of(path))
        assert {line: now[line] for line in (*earlier, *told)} == Counter([*earlier, *told])
    return outcomes


def kill_merges(path, kills, seed=0):
    """Every second one is of a copy whose order is adopted. Counts where the kills landed."""
    _start(path)
    chance, sibling, outcomes = random.Random(seed), _elsewhere(path), Counter()

    def merge(pipe):
        with Table(path) as table:
            os.write(pipe, b".")
            table.do(f"merge {sibling}")
        return 0

    longest = 0.05
    for round in range(kills):
        with Table(path) as table, Table(sibling) as other:
            _diverge(table, sibling, chance, round)
            other.do(f"note theirs {round}")
            if round % 2:
                other.do(f"merge {path}")
        before, theirs = _lines_of(path), _lines_of(sibling)
        reading, writing = os.pipe()
        pid = _in_a_child(lambda writing=writing: merge(writing))
        os.read(reading, 1)
        time.sleep(chance.uniform(0, longest))
        os.kill(pid, signal.SIGKILL)
        has_ended = os.waitpid(pid, 0)[1] == 0
        os.close(reading), os.close(writing)
        # The kills must be spread over the time that a merge takes, however fast the machine is.
        longest *= 0.7 if has_ended else 1.03
        was_writing = path.with_name(f"{path.name}-journal").exists()
        after, wanted = _lines_of(path), Counter(before) | Counter(theirs)
        assert after == before or Counter(after) == wanted
        moment = "in its write" if was_writing else "before it" if after == before else "after it"
        outcomes["too late" if has_ended else moment] += 1
        with Table(path) as table:
            table.do(f"merge {sibling}")
        assert Counter(_lines_of(path)) == wanted
    return outcomes


def race_writers(path, writers, lines):
    """Each writer notes its lines and tries for the last gambit. Returns how many got it."""
    with Table(path) as table:
        for line in ("new Race --game sv", "add Kira", "gambit 1"):
            table.do(line)
    (gate, opener), (waiting, arrived) = os.pipe(), os.pipe()

    def write(writer):
        table = Table(path)
        os.write(arrived, bytes([table.campaign.state.crew.gambits]))
        os.read(gate, 1)
        try:
            table.do("kira hack gambit 1")
            status = 10
        except Problem as problem:
            status = 11 if "no gambits" in problem.message else 1
        for n in range(lines):
            table.do(f"note {writer}.{n}")
        return status

    pids = [_in_a_child(lambda writer=writer: write(writer)) for writer in range(writers)]
    # Every writer has seen the gambit there before any may spend it.
    assert [os.read(waiting, 1) for _ in pids] == [b"\x01"] * writers
    os.write(opener, bytes(writers))
    statuses = [os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1]) for pid in pids]
    for end in (gate, opener, waiting, arrived):
        os.close(end)
    assert set(statuses) <= {10, 11}
    with CampaignFile.open(path) as campaign:
        notes = sorted(e.line for e in campaign.history().timeline if e.line.startswith("note"))
        assert notes == sorted(f"note {w}.{n}" for w in range(writers) for n in range(lines))
        assert audit(campaign).ok
    return statuses.count(10)
