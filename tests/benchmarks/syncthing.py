"""A two-laptop week through a real Syncthing: python -m tests.benchmarks.syncthing

It needs Debian's `syncthing`. Two instances talk to each other on loopback and to nothing else:
discovery, relays, NAT traversal, upgrades and reporting are off. The play is invented.
"""

import os
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack, contextmanager
from pathlib import Path

PATIENCE = 120
_CONFIGURATION = """<configuration version="35">
<folder id="games" path="{folder}" rescanIntervalS="1" fsWatcherEnabled="false">
  <device id="{own}"/><device id="{other}"/><maxConflicts>10</maxConflicts>
</folder>
<device id="{own}"><address>tcp://127.0.0.1:{port}</address></device>
<device id="{other}"><address>tcp://127.0.0.1:{other_port}</address></device>
<gui enabled="false"/>
<options>
  <listenAddress>tcp://127.0.0.1:{port}</listenAddress>
  <globalAnnounceEnabled>false</globalAnnounceEnabled>
  <localAnnounceEnabled>false</localAnnounceEnabled>
  <relaysEnabled>false</relaysEnabled><natEnabled>false</natEnabled>
  <stunKeepaliveStartS>0</stunKeepaliveStartS>
  <autoUpgradeIntervalH>0</autoUpgradeIntervalH><urAccepted>-1</urAccepted>
  <crashReportingEnabled>false</crashReportingEnabled><startBrowser>false</startBrowser>
  <reconnectionIntervalS>5</reconnectionIntervalS>
</options>
</configuration>"""


class Machine:
    def __init__(self, root, name):
        self.name, self.home, self.folder = name, root / name, root / name / "games"
        (self.folder / ".stfolder").mkdir(parents=True)
        self.environment = os.environ | {"HOME": str(self.home), "XDG_STATE_HOME": str(self.home)}
        self._syncthing("generate", "--no-default-folder", "--skip-port-probing")
        self.id = self._syncthing("serve", "--device-id").strip()
        with socket.create_server(("127.0.0.1", 0)) as free:
            self.port = free.getsockname()[1]

    def _command(self, verb, *flags):
        return ["syncthing", verb, f"--home={self.home / 'syncthing'}", *flags]

    def _syncthing(self, *words):
        return subprocess.check_output(self._command(*words), env=self.environment, text=True)

    @contextmanager
    def online(self, other):
        text = _CONFIGURATION.format(
            folder=self.folder, own=self.id, other=other.id, port=self.port, other_port=other.port
        )
        (self.home / "syncthing" / "config.xml").write_text(text)
        command = self._command("serve", "--no-browser", "--no-restart", "--no-upgrade")
        with subprocess.Popen(command, env=self.environment, stdout=subprocess.DEVNULL) as running:
            try:
                yield
            finally:
                running.terminate()

    def crewlog(self, *words, lines=None, status=0):
        done = subprocess.run(
            [sys.executable, "-m", "recorder", *words],
            input=lines,
            cwd=self.folder,
            env=self.environment,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
        )
        assert done.returncode == status, done.stdout
        return done.stdout

    def play(self, *lines):
        self.crewlog("run", "-", lines="\n".join(lines))

    def say(self, *words, status=0):
        print(f"{self.name}$ crewlog {' '.join(words)}")
        print(answer := self.crewlog(*words, status=status))
        return answer

    def files(self):
        try:
            found = (p for p in self.folder.rglob("*") if p.is_file())
            return {p.relative_to(self.folder): p.read_bytes() for p in found}
        except FileNotFoundError:  # Syncthing has just renamed it.
            return None


def sync(one, other):
    with ExitStack() as both:
        both.enter_context(one.online(other))
        both.enter_context(other.online(one))
        deadline = time.monotonic() + PATIENCE
        while not (one.files() and one.files() == other.files()):
            assert time.monotonic() < deadline, "The folders did not come to be the same."
            time.sleep(0.5)


def evening(machine, number):
    machine.play(
        f"session start Night {number}",
        f'kira hack -m "Opens vault-{number}"',
        "stress dex +1",
        "undo",
        "stress kira +1",
        "session end",
    )


def week(desktop, laptop):
    desktop.play("new Drift --game sv", "add Kira hack=2", "add Dex", "note The fixr is a mole")
    sync(desktop, laptop)
    evening(laptop, 1)
    sync(desktop, laptop)

    # The laptop plays with no network, and the desktop's later prep wins the conflict.
    laptop.play("amend 4 note The fixer is a mole")
    evening(laptop, 2)
    time.sleep(2)
    desktop.play("hide 4", "npc Vex --secret", "clock new Betrayal 6 --secret")
    sync(desktop, laptop)
    refusal = laptop.say("session", "start", status=1)
    assert "lacks 7 entries" in refusal and "sync-conflict" in refusal
    assert "sync-conflict" in desktop.say("note", "More", "prep")

    # Both merge before the next sync, which makes a second conflict.
    laptop.say("merge")
    laptop.play("note After the merge")
    time.sleep(2)
    desktop.say("merge")
    sync(desktop, laptop)
    laptop.say("merge")
    sync(desktop, laptop)
    assert "Nothing to merge" in desktop.say("merge")
    evening(desktop, 3)
    sync(desktop, laptop)

    for machine in (desktop, laptop):
        log = machine.crewlog("log")
        for text in ("vault-1", "vault-2", "vault-3", "More prep", "After the merge", "npc Vex"):
            assert log.count(text) == 1, text
        assert "mole" not in machine.crewlog("recap", "1", "-o", "-")
        assert machine.say("audit").startswith("OK")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        week(Machine(Path(scratch), "desktop"), Machine(Path(scratch), "laptop"))
