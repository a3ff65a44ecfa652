"""A state machine that plays and corrects at random, beside a plain model of the story."""

import json
import random
import tempfile
from contextlib import suppress
from pathlib import Path
from unittest.mock import patch

from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule

from recorder.campaign import file as campaign_module
from recorder.campaign.audit import audit
from recorder.campaign.file import CampaignFile
from recorder.keeping.transfer import export_log, import_log
from recorder.store import log
from rules.core.timeline import fold
from rules.errors import Problem
from tests.invented import OPENINGS, some_lines
from tests.table import Table

seeds = st.integers(0, 2**32)
back = st.integers(0, 40)


class Corrections(RuleBasedStateMachine):
    """The model is a list of places, the versions at each, and the set of what is struck."""

    def __init__(self, game, accepted):
        super().__init__()
        self.game, self.accepted = game, accepted

    @initialize(every=st.sampled_from([1, 3, 7]))
    def start(self, every):
        self.patch = patch.object(campaign_module, "SNAPSHOT_EVERY", every)
        self.patch.start()
        self.folder = tempfile.TemporaryDirectory()
        self.table = Table(Path(self.folder.name, "test.crewlog"), self.game)
        self.places, self.struck, self.rows, self.found = [1], set(), [], set()
        self.versions = {1: self.table.campaign.history().timeline}
        for line in OPENINGS[self.game]:
            self.do(line)

    def do(self, line):
        with suppress(Problem):
            outcome = self.table.do(line)
            self.accepted.append(line)
            entry = outcome.entry
            self.struck = (self.struck - set(entry.restores)) | set(entry.strikes)
            if entry.op == "insert":
                self.places.insert(self.places.index(entry.target) + 1, entry.number)
            else:
                self.places.append(entry.number)
            if entry.is_play:
                self.versions.setdefault(entry.line_id, []).append(entry)
            self.check_knock_on(outcome.reports[0])
            return outcome
        return None

    def check_knock_on(self, recorded):
        """What a correction reports, from a snapshot on, is what a full audit newly finds."""
        found = {finding.key for finding in audit(self.table.campaign).findings}
        assert {finding.key for finding in recorded.findings} == found - self.found
        self.found = found

    def earlier(self, steps):
        return max(1, self.table.entry - steps)

    @rule(seed=seeds)
    def play(self, seed):
        for line in some_lines(self.game, random.Random(seed)):
            self.do(line)

    @rule(seed=seeds)
    def play_on(self, seed):
        for offset in range(3):
            self.play(seed + offset)

    @rule(steps=back, seed=seeds, verb=st.sampled_from(["amend --cascade", "insert"]))
    def rewrite(self, steps, seed, verb):
        self.do(f"{verb} {self.earlier(steps)} {some_lines(self.game, random.Random(seed))[-1]}")

    @rule(steps=back, verb=st.sampled_from(["undo", "undo --cascade", "redo", "refit", "accept"]))
    def correct(self, steps, verb):
        self.do(f"{verb} {self.earlier(steps)}")

    @rule(steps=back, words=st.sampled_from(["dex", "kira 6", "2", "vault", "no push", "secret"]))
    def patch_one(self, steps, words):
        self.do(f"amend --cascade {self.earlier(steps)} {words}")

    @rule(line=st.sampled_from(["undo", "redo", "also clock vault", "also -m Story", "also armor"]))
    def correct_the_latest(self, line):
        self.do(line)

    @rule(steps=back, more=st.integers(0, 4), verb=st.sampled_from(["undo", "redo"]))
    def correct_a_range(self, steps, more, verb):
        self.do(f"{verb} --cascade {self.earlier(steps + more)}-{self.earlier(steps)}")

    @rule(steps=back, more=st.integers(0, 3))
    def undo_then_redo_changes_nothing(self, steps, more):
        before, struck = self.table.state, self.struck
        first = f"{self.earlier(steps + more)}-" if more else ""
        if self.do(f"undo --cascade {first}{self.earlier(steps)}"):
            assert self.do("redo --cascade")
            assert (self.table.state, self.struck) == (before, struck)

    @invariant()
    def the_state_is_the_fold_of_what_stands_and_so_is_the_cache(self):
        story = [
            [v for v in self.versions[line_id] if v.number not in self.struck][-1]
            for line_id in self.places
            if line_id in self.versions and line_id not in self.struck
        ]
        expected = fold(self.table.campaign.rules.blank_state(), story)
        with CampaignFile.open(self.table.path) as reopened:
            assert self.table.state == reopened.state == expected
            with patch.object(log, "_SHORT_TAIL", 0):
                assert reopened.state_at(cached=False) == expected

    @invariant()
    def old_rows_keep_their_bytes(self):
        rows = list(self.table.campaign.store.rows())
        assert rows[: len(self.rows)] == self.rows
        self.rows = rows

    def teardown(self):
        if not hasattr(self, "table"):
            return
        try:
            self.check_export_then_import()
            assert json.dumps(self.table.shown)
            assert (
                self.table.play("show") and self.table.play("log --all") and self.table.play("next")
            )
        finally:
            self.table.close()
            self.folder.cleanup()
            self.patch.stop()

    def check_export_then_import(self):
        original, path = self.table.campaign, Path(self.folder.name, "log.jsonl")
        export_log(original, path)
        with import_log(
            path.read_text("utf-8"), "log", lambda name: path.with_name("copy")
        ) as copy:
            assert list(copy.store.rows()) == list(original.store.rows())
            assert copy.state == original.state
