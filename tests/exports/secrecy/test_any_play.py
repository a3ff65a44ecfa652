"""Whatever is played and corrected, text typed only in secret lines reaches no player."""

import os
import random
from unittest.mock import patch

import pytest

from exports.secrecy import notices
from exports.secrecy.players import PlayersStory
from exports.secrecy.secrets import OPENNESS, secrets_in, visibilities_set_by
from recorder.campaign.disclosure import disclosure_of
from rules.core.story import made_in
from tests.exports.secrecy.outputs import documents, known_to, players
from tests.exports.secrecy.secret_play import SECRET_WORD, SecretPlay
from tests.invented import OPENINGS

SEEDS = range(int(os.environ.get("CREWLOG_SECRECY_SEEDS", "3")))
LINES = 110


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


@pytest.mark.parametrize("seed", SEEDS)
def test_secret_text_reaches_no_output_now_or_at_any_earlier_entry(started, seed):
    table, play = started(seed)
    for turn in range(LINES):
        line = play.line() if turn % 12 else play.retyped_without_secret()
        if play.play(line)[0]:
            assert leaks(known_to(players(table))) == set(), line
    assert len(leaks(table.play("log"))) > 10
    assert leaks(documents(players(table))) == set()
    for entry in range(1, table.entry):
        assert leaks(known_to(players(table, entry))) == set(), entry
    assert leaks(documents(players(table, table.entry // 2))) == set()
    assert table.campaign.state_at(cached=False) == table.state


@pytest.mark.parametrize("seed", SEEDS)
def test_a_reveal_shows_its_own_secrets_and_its_undo_hides_them_again(started, seed):
    table, play = started(seed)
    for _ in range(LINES // 2):
        play.play(play.line())
    shown = set()
    story = table.campaign.history().story
    for entry in [entry for entry in story if leaks(entry.line)]:
        outcome, answer = play.play(f"reveal {entry.place}")
        if outcome is None:
            continue
        others = [e for e in story if e.secret and e.place != entry.place]
        kept = {word for e in others for word in leaks(e.line)} - leaks(entry.said)
        seen = leaks(known_to(players(table)))
        assert not seen & kept, entry.said
        assert "The players now see" in answer or not seen
        shown |= seen
        table.play("undo")
        assert leaks(known_to(players(table))) == set()
        assert leaks(known_to(players(table, table.entry - 1))) == set()
    assert shown


@pytest.mark.parametrize("seed", SEEDS)
def test_an_answer_says_what_went_public_and_what_the_players_see(started, seed):
    table, play = started(seed)
    said = 0
    for count in range(3 * LINES):
        if said and count >= LINES:  # A short game may have no line that is partly secret.
            break
        was = table.campaign.history().record
        line = play.line()
        outcome, answer = play.play(line)
        if outcome is None:
            continue
        now = table.campaign.history().record
        old, new = secrets_in(was.story), secrets_in(now.story)
        for thing in made_in(was.story) & made_in(now.story):
            if OPENNESS[new.visibility(thing)] > OPENNESS[old.visibility(thing)]:
                assert "The players now see" in answer, line
        entry = outcome.entry
        theirs = PlayersStory(table.campaign.rules, now, new)
        kept_back = theirs.kept_back
        if entry.is_play:
            unseen = entry.place in theirs.unseen
            seen = outcome.reports[0].seen
            assert (seen == "secret") == (unseen or entry.secret), line
            assert seen != "public" or entry.place not in kept_back, line
            assert f"({seen})" in answer
        if entry.is_play and entry.place in kept_back and not hides(entry):
            said += 1
            assert "The players see" in answer, line
    assert said


@pytest.mark.parametrize("seed", SEEDS)
def test_reading_the_whole_log_would_add_no_notice_to_a_new_line(started, seed, monkeypatch):
    compared = []

    def both_ways(campaign, receipt):
        quick = disclosure_of(campaign, receipt)
        with patch.object(notices, "may_touch_a_secret", lambda happening: True):
            assert disclosure_of(campaign, receipt) == quick, receipt.entry.line
        compared.append(receipt)
        return quick

    _, play = started(seed)
    monkeypatch.setattr("recorder.app.recording.disclosure_of", both_ways)
    for _ in range(LINES):
        play.play(play.line())
    assert len(compared) > LINES // 4
