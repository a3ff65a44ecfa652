"""A refusal points at one word, and offers a few whole lines that would be accepted."""

import io
import random
from contextlib import suppress

import pytest

from recorder.app.hints import offers as offering
from recorder.app.hints.offers import may_be_secret
from recorder.language.words import from_line
from recorder.terminal.console import Console
from rules import limits
from rules.errors import Problem
from tests.effort import sized
from tests.invented import OPENINGS, some_lines


@pytest.fixture
def crew(table):
    """Kira's roll is entry 11, and the latest."""
    table.play("add Kira pilot hack=2", "add Dex scrap=2", "add Brakk", "add Tam")
    table.play("npc Mara Voss", "npc Mara Quill", "clock new Safe 8", "clock new Alarm 4")
    table.play("job start Go", "kira hack 6 4: Splices the lock")
    return table


def refusal(table, line):
    entry = table.entry
    with pytest.raises(Problem) as raised:
        table.play(line)
    assert table.entry == entry
    return raised.value


OFFERS = {
    "kira hakc 6 4": ["kira hack 6 4"],
    "kria hakc depserate 6 4: Tries agian": ["kira hack desperate 6 4: Tries agian"],
    "hram kira 2 Cut": ["harm kira 2 Cut"],
    "kira takes 2 sterss": ["kira takes 2 stress"],
    "kira hack --psuh 6 4 2": ["kira hack --push 6 4 2"],
    'tick "Alram" 2': ['tick "Alarm" 2'],
    "set kira lok=Tall": ["set kira look=Tall"],
    "sesion end": ["session end"],
    "shwo kira": ["show kira"],
    "show kria": ["show kira"],
    "udno": ["undo"],
    "harm mara 2 Cut": ['harm "Mara Voss" 2 Cut', 'harm "Mara Quill" 2 Cut'],
    "stress +2": ["stress kira +2"],
    "tick 2": ["tick safe 2", "tick alarm 2"],
    "resist dex 5": [f"resist dex {one} 5" for one in ("insight", "prowess", "resolve")],
    "session": ["session start", "session end"],
    "kira hack 6 4 2": ["kira hack +1d 6 4 2"],
    "kira hack 6 4 opens door 3": ["kira hack 6 4: opens door 3"],
    "kira hacks 2 cameras 6 4": ["kira hacks 6 4: 2 cameras"],
    "The guard is asleep at his post": ["note The guard is asleep at his post"],
    "odds kira hakc": ["odds kira hack"],
    "insert 10 kria hack 6 4": ["insert 10 kira hack 6 4"],
    "amend 11 barkk": ["amend 11 brakk"],
    "amend 11 contorlled --dry-run": ["amend 11 controlled --dry-run"],
    "also psuh 3": ["also push 3"],
    "harm kria 2 Cut (secret)": ["harm kira 2 Cut (secret)"],
    "secret tick alram": ["secret tick alarm"],
    "secret the guard is asleep": ["note the guard is asleep --secret"],
}


@pytest.mark.parametrize("line", OFFERS)
def test_what_is_offered_is_what_was_meant_and_is_accepted(crew, line):
    offers = list(refusal(crew, line).offers)
    assert offers == OFFERS[line]
    crew.play(offers[0])


@pytest.mark.parametrize(
    "line",
    [
        *("job failed", "kira hack zzz 6 4", "kira hack 6 4 takes 2 stress", "kira hakc 6 4 2 1 1"),
        *("kira takes a bullet to the leg", "dex punches the guard", "the crew takes a beating"),
        *("someone gets 2 more", "the guard has some stress", "add Kira", "downtime kira project"),
        *("exprot out.json", "protrait kira me.png", "insert 10 protrait kira me.png"),
        *("insert 2 tick alram", "amend 99 barkk", "gambit -5"),
    ],
)
def test_nothing_is_offered_that_is_far_off_or_would_be_refused(crew, line):
    assert list(refusal(crew, line).offers) == []


def test_an_assist_that_waits_is_offered_before_a_bonus_die(crew):
    crew.play("offer dex kira")
    offers = refusal(crew, "kira hack 6 4 2").offers
    assert offers == ["kira hack assist dex 6 4 2", "kira hack +1d 6 4 2"]


def test_a_small_word_is_not_taken_for_a_name_to_add(crew):
    problem = refusal(crew, "the lights go out")
    assert (problem.hint, problem.offers) == ("", ["note the lights go out"])


def test_a_medic_is_not_offered_to_clear_ten_wounds(squad):
    squad.play("add Doc", "add Rook", "wound rook 2")
    problem = refusal(squad, "doc heals rook 10")
    assert "could be a roll" in problem.message and not problem.offers


@pytest.mark.parametrize("start", ["", "insert 10 "])
def test_of_two_readings_the_secret_one_is_first(crew, start):
    hidden, public = refusal(crew, f"{start}note Vex is the traitor secret").offers
    assert hidden.startswith(f"{start}note ") and hidden.endswith(" --secret")
    assert public == f'{start}note "Vex is the traitor secret"'


def test_a_list_of_choices_gives_way_to_the_offer(crew):
    problem = refusal(crew, "harm kria 2 Cut")
    assert problem.hint.startswith("`add kria` adds one")


def test_the_terminal_points_at_the_word(crew):
    assert crew.shell("harm", "mara", "2", "Cut")[2] == (
        '"mara" could be Mara Voss or Mara Quill.\n'
        "  harm mara 2 Cut\n"
        "       ^^^^\n"
        "Nothing was recorded.\n"
        'Did you mean: harm "Mara Voss" 2 Cut\n'
        '          or: harm "Mara Quill" 2 Cut\n'
    )


@pytest.mark.parametrize(
    ("line", "shown"),
    [
        ("amend 11 barkk", "  amend 11 barkk\n           ^^^^^\n"),
        ("kira takes 2 sterss", "  kira takes 2 sterss\n               ^^^^^^\n"),
        ('ability kira "金庫" --zz', '  ability kira "金庫" --zz\n                      ^^^^\n'),
        ('ability kira "\x1b" --zz', '  ability kira "\\x1b" --zz\n                      ^^^^\n'),
        (f"note {'ab ' * 60}--zz {'cd ' * 60}", f"b --zz {'cd ' * 11}c…\n{' ' * 38}^^^^\n"),
    ],
)
def test_the_mark_stands_under_the_word(crew, line, shown):
    Console(io.StringIO(), err := io.StringIO()).complain(refusal(crew, line))
    assert shown in err.getvalue()


@pytest.mark.parametrize("start", ["", "kira hack ", "amend 11 ", "stress "])
@pytest.mark.parametrize("length", [900, limits.LINE_LENGTH - 20])
def test_the_lines_that_are_tried_are_few(crew, monkeypatch, start, length):
    read, best = [], offering.PARSER.best
    monkeypatch.setattr(offering.PARSER, "best", lambda *a: read.append(a) or best(*a))
    refusal(crew, start + "kria 2 hakc " * (length // 12))
    assert len(read) < (200 if length < 1000 else 6)


def mistyped(line, chance):
    words = line.split()
    at, word = chance.choice(list(enumerate(words)))
    cut = chance.randrange(len(word))
    words[at] = chance.choice(["", word[:cut] + word[cut + 1 :], f"{word[:cut]}x{word[cut:]}"])
    return " ".join(words) + chance.choice(["", "", " (secret)", " and the 2 guards"])


@pytest.mark.parametrize("game", OPENINGS)
def test_any_offer_is_recorded_and_keeps_its_secret(open_table, game):
    table, chance, taken = open_table(game), random.Random(7), 0
    table.play(*OPENINGS[game])
    for line in (line for _ in range(sized(25, 80)) for line in some_lines(game, chance)):
        try:
            table.play(typed := mistyped(line, chance))
        except Problem as problem:
            assert len(problem.offers) <= 3
            if problem.offers:
                offer = chance.choice(problem.offers)
                assert "(secret)" not in typed or may_be_secret(from_line(offer), table.state)
                table.play(offer)
                taken += 1
        with suppress(Problem):
            table.play(line)
    assert taken > sized(2, 8)
