"""Real writer processes that are killed, or that race each other."""

import io
import os
import random
import signal
import time
from itertools import count

from recorder.audit import audit
from recorder.campaign import Campaign
from recorder.cli.desk import Desk
from rules.errors import Problem


def _in_a_child(work):
    """Forking spares each writer the start-up, so that a kill lands among its writes."""
    if pid := os.fork():
        return pid
    status = 1
    try:
        status = work()
    finally:
        os._exit(status)


def _write_for_ever(path, round, pipe):
    desk = Desk(path, out=io.StringIO())
    for n in count():
        for line in ("harm kira 2 Shot", "resist kira prowess avoid", "stress kira -3", "undo"):
            entry = desk.do(f"{line} -m {round}.{n}").entry
            os.write(pipe, f"{entry.number} {entry.line}\n".encode())


def kill_writers(path, kills, seed=0):
    """Returns how many entries were acknowledged, and how many kills left a journal behind."""
    with Desk(path, out=io.StringIO()) as desk:
        for line in (
            "new Kills --game sv",
            "add Kira",
            "harm kira 1 Cut",
            "resist kira prowess",
            "undo",
        ):
            desk.do(line)
    chance, acknowledged, journals = random.Random(seed), 0, 0
    for round in range(kills):
        reading, writing = os.pipe()
        pid = _in_a_child(lambda: _write_for_ever(path, round, writing))  # noqa: B023
        os.close(writing)
        with os.fdopen(reading) as pipe:
            told = [pipe.readline()]
            time.sleep(chance.uniform(0, 0.02))
            os.kill(pid, signal.SIGKILL)
            assert os.waitpid(pid, 0)[1] == signal.SIGKILL
            told += pipe.readlines()
        journals += path.with_name(f"{path.name}-journal").exists()
        with Campaign.open(path) as campaign:
            for number, line in (text.rstrip("\n").split(" ", 1) for text in told):
                assert campaign.log.entry(int(number)).line == line
            assert campaign.present()[0] - int(number) in (0, 1)
            assert audit(campaign).ok
        acknowledged += len(told)
    return acknowledged, journals


def race_writers(path, writers, lines):
    """Each writer notes its lines and tries for the last gambit. Returns how many got it."""
    with Desk(path, out=io.StringIO()) as desk:
        for line in ("new Race --game sv", "add Kira", "gambit 1"):
            desk.do(line)
    (gate, opener), (waiting, arrived) = os.pipe(), os.pipe()

    def write(writer):
        desk = Desk(path, out=io.StringIO())
        os.write(arrived, bytes([desk.campaign.state.crew.gambits]))
        os.read(gate, 1)
        try:
            desk.do("kira hack gambit 1")
            status = 10
        except Problem as problem:
            status = 11 if "no gambits" in problem.message else 1
        for n in range(lines):
            desk.do(f"note {writer}.{n}")
        return status

    pids = [_in_a_child(lambda writer=writer: write(writer)) for writer in range(writers)]
    # Every writer has seen the gambit there before any may spend it.
    assert [os.read(waiting, 1) for _ in pids] == [b"\x01"] * writers
    os.write(opener, bytes(writers))
    statuses = [os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1]) for pid in pids]
    for end in (gate, opener, waiting, arrived):
        os.close(end)
    assert set(statuses) <= {10, 11}
    with Campaign.open(path) as campaign:
        notes = sorted(e.line for e in campaign.history().story if e.line.startswith("note"))
        assert notes == sorted(f"note {w}.{n}" for w in range(writers) for n in range(lines))
        assert audit(campaign).ok
    return statuses.count(10)
