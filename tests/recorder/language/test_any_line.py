"""Any text ends in one reading or in our own refusal, and the work is linear in its length."""

import sys
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from recorder.app.commands_table import PARSER
from recorder.app.hints.preview import preview
from recorder.app.hints.tabbing import tabbed
from recorder.language.intents import parsed_line
from recorder.language.lines import portraits
from recorder.language.scan import MOST_PIECES
from recorder.language.words import from_line
from rules.errors import Problem, Refusal
from tests.effort import quick_run_takes, sized
from tests.recorder.language.mangled_lines import TABLES, generated
from tests.recorder.language.test_lines import CHECK, FILES

# Each is repeated at its {}.
LONG_LINES = [
    "{} |kira ",
    "kira {}|with ",
    "kira {}|vault door ",
    "stress {}1|kira and ",
    "tick {}|alarm 1 ",
    "add {}|Aa ",
    "add Aa {}|look tall ",
    "set kira {}|hack = ",
    "set kira notes {}|the look ",
    "note {}secret|secret ",
    "note {}|(secret) a ",
    'note {}|"a” “b ',
    "kira 4: {}|push: ",
    "kira 4 {}|-m a ",
    "kira hack 4 {}|and then, ",
    "choose {}|gear and ",
    "clock new {}|4 ",
    "also {}|assist ",
    "amend 2 {}|amend 2 ",
    "{}kira 4|secret ",
]


@pytest.fixture(params=TABLES)
def either(request, open_table):
    table = open_table(request.param)
    table.run(TABLES[request.param])
    return table


def meaning(reading, state):
    parsed = parsed_line(reading, state)
    return parsed.intent, parsed.dice, parsed.note, parsed.secret, parsed.forced


def check_reading(line, state):
    """Returns whether it is a line of play."""
    try:
        reading = PARSER.read(from_line(line), lambda: state)
        if not reading.is_play or reading.command.manner.reads_a_file:
            return False
        meant = meaning(reading, state)
    except Problem as problem:
        assert problem.message
        return False
    printed = reading.written(state)
    assert meaning(PARSER.read(from_line(printed), lambda: state), state) == meant, printed
    return True


def fuzz_readings(table, count):
    """Returns how many lines were understood."""
    understood, state = 0, table.state
    for line in generated(state.game.key, count):
        try:
            understood += check_reading(line, state)
            tabbed(line, state)
            preview(line, state)
        except Exception as error:
            raise AssertionError(line) from error
    return understood


def fuzz_offers(table, count):
    """Whatever is offered must be recorded as it is. Returns how many lines were offered."""
    offers = 0
    for line in generated(table.state.game.key, count):
        try:
            for offer in try_and_take_back(table, line):
                assert try_and_take_back(table, offer, must_work=True) == ()
                offers += 1
        except Exception as error:
            raise AssertionError(line) from error
    return offers


def try_and_take_back(table, line, must_work=False):
    last = table.entry
    try:
        table.do(line)
    except Problem as problem:
        assert table.entry == last and not must_work, line
        return problem.offers
    for number in range(table.entry, last, -1):
        table.play(f"undo {number}")
    return ()


def test_a_mangled_line_has_one_reading_which_is_the_same_when_printed_and_read_again(either):
    assert fuzz_readings(either, sized(250, 600)) > sized(40, 100)


@quick_run_takes(1)
def test_the_lines_that_a_refusal_offers_are_accepted(either):
    assert fuzz_offers(either, 200) > 10


@settings(max_examples=300)
@given(text=st.text(max_size=40), start=st.sampled_from(["", "note ", "kira hack 4 ", "add "]))
def test_any_text_is_read_or_refused(either, start, text):
    check_reading(start + text, either.state)


@quick_run_takes(4)
@pytest.mark.parametrize("name", FILES)
def test_the_tables_own_lines_are_the_same_when_printed_and_read_again(open_table, name):
    table, checks = open_table(), [*filter(None, map(CHECK.fullmatch, FILES[name]))]
    table.run("\n".join(line for line in FILES[name] if not CHECK.fullmatch(line)))
    typed = (check[1].split(" ;; ")[-1] for check in checks)
    assert sum(check_reading(line, table.state) for line in typed) > len(checks) / 3


def calls_made(work, pattern, repeats):
    form, repeated = pattern.split("|")
    line, calls = form.format(repeated * repeats), 0

    def count(*event):
        nonlocal calls
        calls += 1

    sys.setprofile(count)
    try:
        with suppress(Problem):
            work(line)
    finally:
        sys.setprofile(None)
    return calls


@quick_run_takes(4)
@pytest.mark.parametrize("pattern", LONG_LINES)
def test_four_times_the_words_are_at_most_five_times_the_work(either, pattern):
    """No limit, such as MOST_NAMES, may fall between the two: a refusal costs more."""

    def work(line):
        either.do(line)
        either.play(f"undo {either.entry}")

    # The first only warms the imports and caches.
    _, short, long = (calls_made(work, pattern, repeats) for repeats in (1, 70, 280))
    assert long < 5 * short


@quick_run_takes(2)
@pytest.mark.parametrize("pattern", LONG_LINES)
def test_the_parser_stays_linear_on_a_line_of_too_many_parts(table, pattern):
    table.run(TABLES["sv"])
    state = table.state

    def work(line):
        PARSER.best(from_line(line), lambda: state)

    _, short, long = (calls_made(work, pattern, n) for n in (1, MOST_PIECES + 1, 2 * MOST_PIECES))
    assert long < 2.2 * short


@pytest.mark.parametrize("file", ["kira.png", "vance.png"])
@pytest.mark.parametrize("name", ["kira", "kira vance"])
def test_a_refused_file_is_read_once(open_table, monkeypatch, name, file):
    table, reads = open_table("sv"), []
    table.run(TABLES["sv"])

    def refuse(path):
        reads.append(path)
        raise Refusal("It is no picture.")

    monkeypatch.setattr(portraits, "read_portrait", refuse)
    assert table.shell("portrait", *name.split(), file)[0] == 1
    assert reads == [file]
