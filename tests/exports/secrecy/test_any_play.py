"""Whatever is played and corrected, text typed only in secret lines reaches no player."""

import random
from unittest.mock import patch

import pytest

from exports.secrecy import notices
from exports.secrecy.players import PlayersTimeline
from exports.secrecy.secrets import OPENNESS, secrets_in, visibilities_set_by
from recorder.campaign.disclosure import disclosure_of
from rules.core.timeline import made_in
from tests.effort import one_in, quick_run_takes, sized
from tests.exports.secrecy.outputs import documents, known_to, players
from tests.exports.secrecy.secret_play import SECRET_WORD, SecretPlay
from tests.invented import OPENINGS

SEEDS = range(sized(1, 3))
LINES = sized(60, 110)


@pytest.fixture(params=OPENINGS)
def started(request, open_table):
    def start(seed):
        table = open_table(request.param)
        table.play(*OPENINGS[request.param])
        return table, SecretPlay(table, random.Random(seed))

    return start


def hides(entry):
    return set(visibilities_set_by(entry.events).values()) - {"public"}


def leaks(text):
    return {word.lower() for word in SECRET_WORD.findall(text)}


@quick_run_takes(3)
@pytest.mark.parametrize("seed", SEEDS)
def test_random_play_shows_no_secret_and_each_answer_says_what_is_seen(started, seed, monkeypatch):
    """One campaign serves three checks, since making it takes most of the time."""
    table, play = started(seed)
    compared = compare_with_the_whole_log(monkeypatch)
    partly_secret = 0
    for turn in range(3 * LINES):
        if partly_secret and turn >= LINES:  # A short game may have no line that is partly secret.
            break
        was = table.campaign.history().record
        line = play.line() if turn % 12 else play.retyped_without_secret()
        outcome, answer = play.play(line)
        if outcome:
            assert leaks(known_to(players(table))) == set(), line
            partly_secret += check_what_is_said(table, was, outcome, answer, line)
    assert partly_secret and len(compared) > LINES // 4
    assert len(leaks(table.play("log"))) > LINES // 11
    assert leaks(documents(players(table))) == set()
    for entry in one_in(3, range(1, table.entry)):
        assert leaks(known_to(players(table, entry))) == set(), entry
    assert leaks(documents(players(table, table.entry // 2))) == set()
    assert table.campaign.state_at(cached=False) == table.state


@quick_run_takes(3)
@pytest.mark.parametrize("seed", SEEDS)
def test_a_reveal_shows_its_own_secrets_and_its_undo_hides_them_again(started, seed):
    table, play = started(seed)
    for _ in range(LINES // 2):
        play.play(play.line())
    shown = set()
    story = table.campaign.history().timeline
    for entry in [entry for entry in story if leaks(entry.line)]:
        outcome, answer = play.play(f"reveal {entry.line_id}")
        if outcome is None:
            continue
        others = [e for e in story if e.secret and e.line_id != entry.line_id]
        kept = {word for e in others for word in leaks(e.line)} - leaks(entry.said)
        seen = leaks(known_to(players(table)))
        assert not seen & kept, entry.said
        assert "The players now see" in answer or not seen
        shown |= seen
        table.play("undo")
        assert leaks(known_to(players(table))) == set()
        assert leaks(known_to(players(table, table.entry - 1))) == set()
    assert shown


def check_what_is_said(table, was, outcome, answer, line):
    """Returns whether the line was partly secret."""
    now = table.campaign.history().record
    old, new = secrets_in(was.timeline), secrets_in(now.timeline)
    for thing in made_in(was.timeline) & made_in(now.timeline):
        if OPENNESS[new.visibility(thing)] > OPENNESS[old.visibility(thing)]:
            assert "The players now see" in answer, line
    entry = outcome.entry
    if not entry.is_play:
        return False
    theirs = PlayersTimeline(table.campaign.rules, now, new)
    seen = outcome.reports[0].seen
    assert (seen == "secret") == (entry.line_id in theirs.unseen or entry.secret), line
    assert seen != "public" or entry.line_id not in theirs.kept_back, line
    assert f"({seen})" in answer
    is_partly_secret = entry.line_id in theirs.kept_back and not hides(entry)
    assert "The players see" in answer or not is_partly_secret, line
    return is_partly_secret


def compare_with_the_whole_log(monkeypatch):
    """Reading all of it must add no notice to a new line. Returns the receipts compared."""
    compared = []

    def both_ways(campaign, receipt):
        quick = disclosure_of(campaign, receipt)
        with patch.object(notices, "may_touch_a_secret", lambda happening: True):
            assert disclosure_of(campaign, receipt) == quick, receipt.entry.line
        compared.append(receipt)
        return quick

    monkeypatch.setattr("recorder.app.recording.disclosure_of", both_ways)
    return compared
