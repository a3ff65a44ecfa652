"""Two or three copies of a campaign that play on at random, and are merged in a random order."""

import random
import shutil
from collections import Counter
from contextlib import ExitStack, closing

from exports.secrecy.secrets import OPENNESS, secrets_in
from recorder.app.following import Follower
from recorder.app.seats.keys import GM, seated
from recorder.app.seats.views import seat_view
from recorder.campaign.history import edition_of
from recorder.store.comparing import identity
from rules.core.rolls import Thrown
from tests.exports.secrecy.outputs import documents, known_to, players
from tests.exports.secrecy.secret_play import SECRET_WORD, SecretPlay
from tests.invented import OPENINGS
from tests.table import Table

_ROUNDS, _LINES = 3, 14
_LOOKS = ["show", "next", "log --all", "stats", "find plain", "prep -o -", "npcs"]
_CORRECTIONS = ["hide {0}", "also --on {0} -m Retold", "undo {0}", "amend {0} note Plain"]


def rows(table):
    return list(table.campaign.store.rows())


def played(table):
    """Each entry's time, line and dice, by its identity."""
    entries = table.campaign.history().resolution.entries
    kept = {
        identity(row): (e.time, e.line, [v.dice for v in e.events if isinstance(v, Thrown)])
        for row, e in zip(rows(table), entries, strict=True)
    }
    assert len(kept) == len(entries)
    return kept


def leaks(table):
    return {word.lower() for word in SECRET_WORD.findall(known_to(players(table)))}


def hidden(table):
    """The secret lines and things that stand, by the identity of their entries."""
    story, keys = table.campaign.history().timeline, list(played(table))
    secrets = secrets_in(story)
    seen = {(keys[line.line_id - 1], ""): 0 if line.secret else 2 for line in story}
    for made, _ in filter(None, (event.makes() for line in story for event in line.events)):
        line_id, _, index = made[1:].partition(".")
        seen[keys[int(line_id) - 1], index] = OPENNESS[secrets.visibility(made)]
    return seen


def checked_merge(ours, theirs, tally):
    before = [(played(table), leaks(table), hidden(table)) for table in (ours, theirs)]
    left, dry = theirs.path.read_bytes(), ours.play(f"merge {theirs.path} --dry-run")
    assert played(ours) == before[0][0]
    answer = ours.play(f"merge {theirs.path}")
    assert answer.splitlines()[1:-1] == dry.splitlines()[1:-1]
    assert theirs.path.read_bytes() == left

    now, own, other = played(ours), before[0][0], before[1][0]
    assert all(now[k] == v for k, v in (own | other).items())
    made = [line for key, (_, line, _) in now.items() if key not in own and key not in other]
    assert all(line.startswith(("amend ", "hide ", "clock set ")) for line in made)
    assert leaks(ours) <= before[0][1] | before[1][1]
    for key, seen in hidden(ours).items():
        # Only a copy that has shown something itself can bring it into the open.
        assert seen <= max(one[2].get(key, 0) for one in before) or not any(
            key in one[2] for one in before
        )
    assert ours.campaign.state_at(cached=False) == ours.state
    log = rows(ours)
    ours.play(f"merge {theirs.path}")
    assert rows(ours) == log
    tally.update(merges=1, entries=len(other.keys() - own.keys()), made=len(made))
    tally.update(renumbered="numbers have changed" in answer, clashes=answer.count("both copies"))


def fork_and_merge(folder, game, seed):
    """Counts what was met."""
    chance, tally = random.Random(seed), Counter()
    with ExitStack() as stack:
        paths = [folder / str(n) / "forked.crewlog" for n in range(2 + seed % 2)]
        for path in paths:
            path.parent.mkdir()
        tables = [stack.enter_context(Table(paths[0], game, seed))]
        play, words = SecretPlay(tables[0], chance), set()
        tables[0].play(*OPENINGS[game])
        for _ in range(2 * _LINES):
            play.play(play.line())
        for path in paths[1:]:
            tables.append(stack.enter_context(Table(shutil.copy(paths[0], path), seed=len(tables))))
            tables[-1].hurry()
        for _ in range(_ROUNDS):
            shared = min(table.entry for table in tables)
            disputed = [chance.randint(max(2, shared - _LINES), shared) for _ in range(3)]
            for play.table in tables:
                for _ in range(chance.randint(0, _LINES)):
                    correction = chance.choice(_CORRECTIONS).format(chance.choice(disputed))
                    play.play(correction if chance.random() < 0.25 else play.line())
                if chance.random() < 0.15:  # Another copy may play on with what this strikes.
                    play.play(f"undo {chance.randint(2, len(OPENINGS[game]))} --cascade")
                words.update(leaks(play.table))
            ours, theirs = chance.sample(tables, 2)
            # A sync tool may hand each machine the other's file before either has merged.
            with Table(shutil.copy(ours.path, folder / "sent.crewlog")) as sent:
                checked_merge(ours, theirs, tally)
                if chance.random() < 0.5:
                    checked_merge(theirs, sent, tally)
        first, *others = tables
        for other in others:
            checked_merge(first, other, tally)
        for other in others:
            checked_merge(other, first, tally)
            assert rows(other) == rows(first)
        printed = {word.lower() for word in SECRET_WORD.findall(documents(players(first)))}
        assert printed <= words
        assert documents(edition_of(first.campaign.history(), gm=True))
        first.play(*_LOOKS)
        with closing(Follower(first.path, print)) as follower:
            sight = follower.look()
            assert all(seat_view(sight, seat) for seat in (GM, *seated(sight.players.state)))
        settle(first, tally)
    return tally


def settle(table, tally):
    """The lines that a clash offers must work, and must show the players no secret."""
    for _ in range(20):
        found = [f for f in table.json("audit")["findings"] if "both copies" in f["message"]]
        if not found:
            return
        fix, shown = found[0]["fixes"][0], leaks(table)
        if SecretPlay(table, None).play(f"{fix} --cascade" if "do " in fix else fix)[0] is None:
            tally.update(refused_fixes=1)
            table.play(found[0]["fixes"][-1])
        assert leaks(table) <= shown, fix
        tally.update(settled=1)
    raise AssertionError("A clash cannot be settled.")
