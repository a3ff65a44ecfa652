"""A GM and three players, whose lines and taps interleave at random with corrections and secrets.

At each step one of them makes a line ready, another's lands first, and then the first is sent.
Whatever breaks a property is kept in `broken`, by that property's name.

    python -m tests.recorder.app.seats.several_people STEPS [FIRST_SEED]
"""

import json
import random
import sys
import tempfile
from collections import defaultdict
from contextlib import suppress
from pathlib import Path

import msgspec

from recorder.app.following import Follower
from recorder.app.seats.keys import GM, seated
from recorder.app.seats.taps import Tap, carry_out
from recorder.app.seats.views import seat_view
from rules.core.base import CREW
from tests.exports.secrecy.secret_play import SECRET_WORD
from tests.invented import OPENINGS, in_terms_of, of_its_engine, some_lines
from tests.recorder.app.seats.tapping import tap_of
from tests.table import Table

PROPERTIES = ("a pending line", "only its own", "no leak", "no secret lost")
STEPS_OF_A_CAMPAIGN = 50

_BARE = ["undo", "also --secret", "also -m Told", "also 6", "hide"]
_ANSWERS = {
    "sv": ["resist {who} prowess", "armor {who}", "protect {other} {who}", "paid"],
    "squad": ["choose 1", "choose 2"],
}
_SECRETS = {
    "sv": [
        "{who} skulk 4 --secret",
        "ability {who} Mole: {new} --secret",
        "set {who} items+={new} --secret",
        "harm {who} 1 {new} --secret",
    ],
    "squad": [
        "{who} stealth 8 --secret -m {new}",
        "ability {who} Mole: {new} --secret",
        "set {who} gear+={new} --secret",
        "damage sniper 2d6 --target {who} --secret",
    ],
}
_SHARED_SECRETS = ["note {new} --secret", "set {who} notes={new} --secret", "scene {new} --secret"]
_EDITS = {
    "sv": ["set {who} items=Rope", "set {who} notes=Tall", "ability {who} Mole: Digs"],
    "squad": ["set {who} gear=Rope", "set {who} notes=Tall", "ability {who} Mole: Digs"],
}
_TIES = {"sv": "set {who} friends+={old}", "squad": "set {who} contacts+={old}"}
_OVERREACHING = {
    "sv": ["{who} hack great 6 clock alarm", "downtime {who} project hack --clock vault", "undo"],
    "squad": ["wound {other} 1", "choose 1", "undo"],
}
_CORRECTIONS = ["undo {entry}", "redo {entry}", "amend {entry} 6", "also --on {entry} --secret"]
_ITS_MEANING = ("position", "effect", "modifiers", "texts")


class _TakenBack(Exception):
    pass


class SeveralPeople:
    def __init__(self, path, game, seed):
        with Table(path, game) as table:
            table.play(*OPENINGS[game], "session start")
        self.game, self.random, self.dice = game, random.Random(seed), random.Random()
        self.follower = Follower(path, print)
        self.campaign = self.follower.handle.file
        self.campaign.store.database.settings.append("PRAGMA synchronous = OFF")
        self.campaign.store.database.close()
        self.campaign.roller = lambda sides: self.dice.randint(1, sides)
        self.players = list(seated(self.campaign.state))[:3]
        self.words, self.recorded = 0, 0
        self.broken = defaultdict(list)

    def step(self):
        first, second = self.random.sample([GM, GM, *self.players], 2)
        if first == second:
            return self.send_in_turn()
        pending, seed = self.pending(first), self.random.random()
        meant = self.tried(first, pending, seed)
        landed = self.send(second, self.anything(second), self.random.random())
        entry = self.send(first, pending, seed)
        if entry and meant and landed:
            by_the_gm = second == GM
            was, now = (self.meaning(one, pending, by_the_gm) for one in (meant, entry))
            # Only the GM may change, by a correction, what a player's line has as its facts.
            if was != now and not (by_the_gm and landed.op != "play"):
                self.broken["a pending line"].append((pending.line, landed.line, was, now))
        return self.check_no_leak()

    def send_in_turn(self):
        """What is public for a moment and then hidden, with a tap landing in between."""
        old, player = self.filled("{new}"), self.random.choice(self.players)
        if self.random.random() < 0.5:
            entry = self.send(GM, Tap(f"note {old}"))
            self.send(player, Tap("note Looks round"))
            self.send(GM, Tap("also --secret")) or self.send(
                GM, Tap(f"also --on {entry.number} --secret")
            )
        else:
            tie = self.filled(of_its_engine(_TIES, self.game), old=old)
            for line in (f"npc {old}", tie, f"set {old} secret=yes", "note Later", "note Still"):
                self.send(GM, Tap(line))
        self.check_no_leak()

    def pending(self, seat):
        if seat == GM and self.random.random() < 0.5:
            lines = [*_BARE, *of_its_engine(_ANSWERS, self.game)]
            return self.safe(self.filled(self.random.choice(lines)))
        return self.control(seat)

    def anything(self, seat):
        kind, choice = self.random.random(), self.random.choice
        if kind < 0.4:
            return self.control(seat)
        if seat != GM:
            forms = [*of_its_engine(_OVERREACHING, self.game), "set {who} notes=Mine"]
            name = self.campaign.state.characters[seat].name
            own = self.filled(choice(forms), who=name)
            return Tap(own if kind < 0.7 else some_lines(self.game, self.random)[0])
        if kind < 0.6:
            return Tap(self.filled(choice([*_SHARED_SECRETS, *of_its_engine(_SECRETS, self.game)])))
        if kind < 0.7:
            return Tap(self.filled(choice(of_its_engine(_EDITS, self.game))))
        if kind < 0.8:
            return self.safe(self.filled(choice(_CORRECTIONS)))
        return Tap(choice(["session end", *some_lines(self.game, self.random) * 9]))

    def safe(self, line):
        """An undo that reaches a line which hides something shows it, and is meant to."""
        words, last = line.split(), self.campaign.present()[0]
        numbers = [int(words[1])] if words[0] in ("undo", "redo") and words[1:] else []
        numbers = numbers or (range(last, 1, -1) if words[0] == "undo" else ())
        for number in numbers[:12]:
            said = self.campaign.log.entry(number).line
            if "secret=yes" in said or "also" in said or said == "hide":
                return Tap("note Never mind")
        return Tap(line)

    def control(self, seat):
        """What waits comes first. The GM's answer to a secret roll has a secret word."""
        sight = self.follower.look()
        if seat != GM and seat not in seated(sight.players.state):
            return Tap("note Still here")
        view = seat_view(sight, seat)
        rows = [row for row in view["questions"] if row["controls"]]
        if not rows or self.random.random() < 0.4:
            panels = view.get("panels") or [{"rows": [{"controls": view["tools"][1:-1]}]}]
            rows = [row for panel in panels for row in panel["rows"] if row["controls"]]
        if not rows:
            return Tap("note Nothing to tap")
        row = self.random.choice(rows)
        tap = tap_of(self.random.choice(row["controls"]), self.random)
        if seat == GM and tap.values and row.get("line_id") in sight.gm.secrets.line_ids:
            return msgspec.structs.replace(tap, values=(self.filled("{new}"),) * len(tap.values))
        return tap

    def filled(self, form, who=None, **more):
        names = [self.campaign.state.characters[one].name for one in self.players]
        first, other = self.random.sample(names, 2)
        self.words += 1
        last = self.campaign.present()[0]
        entry = max(len(OPENINGS[self.game]) + 3, last - self.random.randint(0, 8))
        words = {"who": who or first, "other": other, "new": f"Q{self.words}zz"}
        return in_terms_of(self.game, form.format(entry=min(entry, last), **words, **more))

    def tried(self, seat, tap, seed):
        with suppress(_TakenBack), self.campaign.writing():
            self.dice.seed(seed)
            entry = carry_out(self.follower, seat, tap).entry
            raise _TakenBack
        return entry

    def send(self, seat, tap, seed=0):
        before = self.campaign.state.copy()
        self.dice.seed(seed)
        outcome = carry_out(self.follower, seat, tap)
        if entry := outcome.entry:
            self.recorded += 1
            self.check_no_secret_is_lost(entry, before)
            if seat != GM and entry.op == "play":
                self.check_only_its_own(seat, entry, before)
        if seat != GM and SECRET_WORD.search(f"{outcome.reports} {outcome.problem}"):
            self.broken["no leak"].append(("an answer", tap.line))
        return entry

    def meaning(self, entry, tap, by_the_gm):
        """What it corrects or answers, and for a tap also the terms that its page had shown."""
        named = [getattr(e, "on", None) or getattr(e, "struck_in", None) for e in entry.events]
        headline = entry.events[0] if entry.events and entry.op == "play" else None
        fields = _ITS_MEANING if tap.about and not by_the_gm else ()
        terms = [getattr(headline, name, None) for name in ("who", *fields)]
        return entry.op, entry.target, entry.secret, list(filter(None, named)), terms

    def check_only_its_own(self, seat, entry, before):
        after, kinds = self.campaign.state, {type(event).__name__ for event in entry.events}
        faults = [(before.session, before.session_open) != (after.session, after.session_open)]
        faults.append(getattr(after.sheet(CREW), "cred", 0) < getattr(before.crew, "cred", 0))
        staked = before.stakes_for(seat).clock if hasattr(before, "stakes_for") else None
        allowed = {staked, *before.characters[seat].clocks}
        ticked = (event.clock for event in entry.events if hasattr(event, "clock"))
        faults += (clock not in allowed for clock in ticked)
        # The rules let these reach another's sheet: a move, a setup, an assist, a protection.
        if kinds.isdisjoint(("MoveRolled", "Picked", "SetUp", "Protected", "Resisted")):
            helpers = before.helpers_of(seat) if hasattr(before, "helpers_of") else ()
            others = before.characters.keys() - {seat, *helpers}
            faults += (before.characters[who] != after.characters[who] for who in others)
        if any(faults):
            self.broken["only its own"].append((entry.line, faults))

    def check_no_secret_is_lost(self, entry, before):
        is_an_edit = entry.line.split()[0] in ("set", "ability", "advance")
        if entry.op == "play" and is_an_edit and not entry.secret:
            old, new = (_secrets_in(state.characters) for state in (before, self.campaign.state))
            if old - new:
                self.broken["no secret lost"].append((entry.line, old - new))

    def check_no_leak(self):
        sight = self.follower.look()
        players, seat = sight.players, self.random.choice(self.players)
        view = seat_view(sight, seat) if seat in seated(players.state) else None
        if leaked := _secrets_in([players.timeline, players.state, players.names, view]):
            self.broken["no leak"].append(leaked)


def _secrets_in(value):
    return set(SECRET_WORD.findall(msgspec.json.encode(value).decode()))


def play(folder, game, seed, steps=STEPS_OF_A_CAMPAIGN):
    table = SeveralPeople(Path(folder, f"{game}-{seed}.crewlog"), game, seed)
    try:
        for _ in range(steps):
            table.step()
    finally:
        table.follower.close()
    return table


def main(steps, first_seed=0):
    campaigns, entries = dict.fromkeys(PROPERTIES, 0), 0
    for seed in range(first_seed, first_seed + steps // STEPS_OF_A_CAMPAIGN):
        game = list(OPENINGS)[seed % len(OPENINGS)]
        with tempfile.TemporaryDirectory() as folder:
            table = play(folder, game, seed)
        entries += table.recorded
        for name, cases in table.broken.items():
            campaigns[name] += 1
            print(game, seed, name, cases[0], flush=True)
    print(f"{steps} steps, {entries} entries. Campaigns that broke:", json.dumps(campaigns))
    return any(campaigns.values())


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
